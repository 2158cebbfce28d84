import type { MeasureOptions, PairScore, SharedContext, TermPair } from "../measures/measure.js";
import { countPairs, expectedTogether } from "../measures/pair-counts.js";
import { paraContexts } from "../measures/para.js";
import { createMeasure } from "../measures/registry.js";
import { type Example, findExamples } from "../model/examples.js";
import type { Model } from "../model/model.js";
import { withSuggestions } from "../model/suggestions.js";
import { notesOn, TRUSTED_DOCUMENTS } from "../model/term-notes.js";
import { type ResolvedTerm, resolveTerms, type Term } from "../model/terms.js";
import { wholeNumber } from "../options.js";

export interface CompareOptions extends MeasureOptions {
  /** How many shared contexts to give. 10 by default. */
  contexts?: number;
  /** How many sentences to give of each kind. 2 by default. */
  examples?: number;
}

/**
 * How far a score can be taken. `unknown`: there is none. `estimated`: a term is in no document, and was
 * scored from its words. `rare`: a term is in too few documents to trust. `unrelated`: the score is 0
 * although both terms are common enough.
 */
export type ScoreStatus = "unknown" | "estimated" | "rare" | "unrelated" | "scored";

export interface Comparison extends PairScore {
  measure: string;
  status: ScoreStatus;
  a: Term;
  b: Term;
  /** Documents that hold both terms. */
  together: number;
  /** Documents that would hold both by chance. */
  expected: number;
  /** Documents in the corpus. */
  documents: number;
  contexts: SharedContext[];
  examples: { together: Example[]; a: Example[]; b: Example[] };
}

/**
 * Scores two terms, and gives the evidence. A term is a concept's id, any synonym, or any phrase.
 *
 * @example
 * const { score, together, examples } = await compare(model, "heart attack", "aspirin");
 */
export async function compare(
  model: Model,
  first: string,
  second: string,
  options: CompareOptions = {},
): Promise<Comparison> {
  const contextLimit = wholeNumber("contexts", options.contexts ?? 10, 0, 1000);
  const exampleLimit = wholeNumber("examples", options.examples ?? 2, 0, 100);
  const measure = await createMeasure(model, options);
  const [a, b] = await resolveTerms(model, [first, second]);
  const pair: TermPair = [a, b];
  const [scored, aAlone, bAlone] = await measure.score([
    pair,
    ...pair.map((term): TermPair => (term.unit ? pair : [term, term])),
  ]);
  const [counted] = await countPairs(model, [pair]);
  const terms = pair.map(({ term }) => withSuggestions(model, term));
  const notes = [...notesOn(terms[0], aAlone.score !== null), ...notesOn(terms[1], bAlone.score !== null)];
  for (const note of new Set(notes)) options.onWarning?.(note);

  const examplesOf = async (...wanted: ResolvedTerm[]): Promise<Example[]> => {
    const units = wanted.flatMap(({ unit }) => unit ?? []);
    return units.length === wanted.length && exampleLimit > 0 ? findExamples(model, units, exampleLimit) : [];
  };
  return {
    measure: measure.name,
    ...scored,
    status: statusOf(scored.score, a.term, b.term),
    a: terms[0],
    b: terms[1],
    together: counted.together,
    expected: expectedTogether(counted),
    documents: counted.documents,
    contexts:
      contextLimit === 0
        ? []
        : await (measure.contexts?.(pair, contextLimit) ?? paraContexts(model, pair, contextLimit)),
    examples: {
      together: a.key === b.key ? [] : await examplesOf(a, b),
      a: await examplesOf(a),
      b: await examplesOf(b),
    },
  };
}

export function statusOf(score: number | null, a: Term, b: Term): ScoreStatus {
  const documents = Math.min(a.documents, b.documents);
  if (score === null) return "unknown";
  if (documents < TRUSTED_DOCUMENTS) return documents === 0 ? "estimated" : "rare";
  return score === 0 ? "unrelated" : "scored";
}
