/** Terms that go with a query: those that its best documents use. */

import type { Bm25 } from "./bm25.js";
import type { FeedbackDocument } from "./feedback.js";
import { Weights } from "./weights.js";

/** Σ score(D) · tf(w, D) / |D|, over content words. */
export function relevanceModel(documents: readonly FeedbackDocument[]): Weights {
  const weights = new Weights();
  for (const { score, sequence } of documents)
    for (const term of sequence) weights.add(term, score / sequence.length);
  return weights;
}

/** The best documents weigh much more than the rest, or the weaker ones would change a precise query's topic. */
const SHARPNESS = 4;
/** A concept's words are candidates too, so in full it would count twice. */
const CONCEPT_SHARE = 0.5;
/** Among this many documents, a term that only one of them has says nothing of the query. */
const ENOUGH_TO_AGREE = 5;

/**
 * Σ score(D)⁴ · BM25(w, D), over content words and concepts. Unlike the relevance model, it passes over
 * words that every document has, and one document cannot win a place for a word by repeating it.
 */
export function distinctiveTerms(bm25: Bm25, documents: readonly FeedbackDocument[]): Weights {
  const weights = new Weights();
  const holders = new Weights();
  for (const { document, score, counts } of documents) {
    for (const [term, count] of counts) {
      weights.add(term, score ** SHARPNESS * bm25.saturation(count, document));
      holders.add(term, 1);
    }
  }
  const fewest = documents.length < ENOUGH_TO_AGREE ? 1 : 2;
  return weights.map((term, weight) =>
    holders.of(term) < fewest
      ? 0
      : weight * bm25.idf(term.roughDocuments) * (term.field === "concepts" ? CONCEPT_SHARE : 1),
  );
}
