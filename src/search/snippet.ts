import type { StoredDocument } from "../model/counts.js";
import { type Example, exampleOf } from "../model/examples.js";
import type { Model } from "../model/model.js";
import type { Analysis, Span } from "../text/analyser.js";
import { bm25Of } from "./bm25.js";
import { labelOf, type SearchTerm } from "./terms.js";
import type { Weights } from "./weights.js";

type Found = Span & { term: SearchTerm };

/** The document's sentence that matches the query best, and the ids of the query's terms that the document has. */
export function snippetOf(
  model: Model,
  document: StoredDocument,
  query: Weights,
): Example & { terms: string[] } {
  const bm25 = bm25Of(model);
  const analysis = model.analyser.analyse(document);
  const found = findTerms(model, analysis, query);
  const worth = query.map((term, weight) => weight * bm25.idf(bm25.documentsWith(term)));
  let best = { sentence: { start: 0, end: 0 }, spans: [] as Span[], score: -1 };
  let next = 0;
  for (const sentence of analysis.sentences) {
    const first = next;
    while (found[next]?.start < sentence.end) next++;
    const spans = found.slice(first, next);
    const score = [...new Set(spans.map(({ term }) => term))].reduce((sum, term) => sum + worth.of(term), 0);
    if (score > best.score) best = { sentence, spans, score };
  }
  const held = new Set(found.map(({ term }) => term));
  return {
    ...exampleOf(document.id, document.text, best.sentence, best.spans),
    terms: [...query].filter(([term]) => held.has(term)).map(([term]) => labelOf(model, term).id),
  };
}

/** By rising start. */
function findTerms(model: Model, { tokens, mentions }: Analysis, query: Weights): Found[] {
  const byKey = { words: new Map<string, SearchTerm>(), concepts: new Map<string, SearchTerm>() };
  for (const [term] of query)
    for (const id of term.ids) byKey[term.field].set(model[term.field].keys.at(id), term);
  const at = ({ start, end }: Span, term: SearchTerm | undefined): Found[] =>
    term ? [{ start, end, term }] : [];
  return [
    ...tokens.flatMap((token) => at(token, byKey.words.get(token.form.word))),
    ...mentions.flatMap((mention) => at(mention, byKey.concepts.get(mention.concept.id))),
  ].sort((a, b) => a.start - b.start);
}
