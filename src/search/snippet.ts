/** What a document that was found says of the query's terms. */

import { notesOf } from "../documents/notes.js";
import type { StoredDocument } from "../model/counts.js";
import { type Example, exampleOf, occurrences } from "../model/examples.js";
import type { Model } from "../model/model.js";
import { type Analysis, type Span, type TokenRange, tokensIn } from "../text/analyser.js";
import { type Context, ContextReader, type MentionContext } from "../text/context/context.js";
import { hasRules } from "../text/context/options.js";
import { labelOf, type SearchTerm, unitsOf } from "./terms.js";
import type { Weights } from "./weights.js";

export interface Snippet extends Example {
  /** The ids of the query's terms that the document has, heaviest first. */
  terms: string[];
  /** For each of those, `affirmed` if any mention is, and else the context of the first. */
  contexts: Record<string, Context>;
  /** Of the sentence's weightiest term. Null in a language without rules. */
  context: Context | null;
  cue: string | null;
}

type Found = Span & TokenRange & { term: SearchTerm; reading?: MentionContext };

/** Of two sentences with the same terms, the one that affirms them is shown. */
const NOT_AFFIRMED = 0.6;

/** The sentence that matches best. `worth` is each term's weight times its idf. */
export function snippetOf(model: Model, document: StoredDocument, worth: Weights): Snippet {
  let best = {
    example: exampleOf(document.id, "", { start: 0, end: 0 }, []),
    spans: [] as Found[],
    score: -1,
  };
  const contexts = new Map<string, Context | undefined>();
  for (const { text } of notesOf(document)) {
    const analysis = model.analyser.analyse(document.notes ? { text } : document);
    const found = findTerms(model, analysis, worth);
    for (const { term, reading } of found)
      if (!contexts.has(term.key) || reading?.context === "affirmed")
        contexts.set(term.key, reading?.context);
    let next = 0;
    for (const sentence of analysis.sentences) {
      const first = next;
      while (found[next]?.start < sentence.end) next++;
      const spans = found.slice(first, next);
      const shares = new Map<SearchTerm, number>();
      for (const span of spans) shares.set(span.term, Math.max(shares.get(span.term) ?? 0, shareOf(span)));
      const score = [...shares].reduce((sum, [term, share]) => sum + share * worth.of(term), 0);
      if (score > best.score) best = { example: exampleOf(document.id, text, sentence, spans), spans, score };
    }
  }
  const [weightiest] = best.spans.toSorted(
    (a, b) => worth.of(b.term) - worth.of(a.term) || shareOf(b) - shareOf(a),
  );
  const held = worth.terms().filter(({ key }) => contexts.has(key));
  return {
    ...best.example,
    terms: held.map((term) => labelOf(model, term).id),
    contexts: Object.fromEntries(
      held.flatMap((term) => {
        const context = contexts.get(term.key);
        return context ? [[labelOf(model, term).id, context]] : [];
      }),
    ),
    context: weightiest?.reading?.context ?? null,
    cue: weightiest?.reading?.cue ?? null,
  };
}

function shareOf({ reading }: Found): number {
  return !reading || reading.context === "affirmed" ? 1 : NOT_AFFIRMED;
}

export function readsContext(model: Model): boolean {
  const { language, usualLanguage = "en", cues = [] } = model.context;
  return hasRules(language ?? usualLanguage) || cues.length > 0;
}

/** By rising start. */
function findTerms(model: Model, analysis: Analysis, query: Weights): Found[] {
  const words = new Set(analysis.tokens.map(({ form }) => form.word));
  const found: Found[] = query.terms().flatMap((term) =>
    unitsOf(model, term)
      .filter(({ field, ids }) => field === "concepts" || words.has(model.words.keys.at(ids[0])))
      .flatMap((unit) => occurrences(analysis, unit))
      .filter(({ firstToken }) => !term.written || analysis.tokens[firstToken].form.text === term.written)
      .map(({ start, end, firstToken, endToken }) => ({ start, end, firstToken, endToken, term })),
  );
  found.sort((a, b) => a.start - b.start);
  if (found.length > 0 && readsContext(model)) {
    const reader = new ContextReader(analysis, { ...model.context, all: true });
    for (const span of found) span.reading = reader.read(tokensIn(span));
  }
  return found;
}
