import { MedsemError } from "../errors.js";
import type { Model } from "../model/model.js";
import { wholeNumber } from "../options.js";
import { quoted } from "../wording.js";
import { bm25Of } from "./bm25.js";
import { readFeedback } from "./feedback.js";
import { MOST_HITS } from "./search.js";
import { distinctiveTerms } from "./syntagmatic.js";
import { labelOf } from "./terms.js";

export interface SimilarDocumentsOptions {
  /** How many documents. 10 by default. */
  top?: number;
}

export interface SimilarDocuments {
  document: string;
  /** The words and concepts of the document that were searched for, heaviest first. Their weights add up to 1. */
  terms: { id: string; name: string; weight: number }[];
  /** The best first. The score is BM25's, as in `search`. */
  documents: { document: string; score: number }[];
}

const TERMS = 50;

/**
 * The other documents most like one of the model's: those that best match its most distinctive words and concepts.
 *
 * @example
 * const { documents } = await similarDocuments(model, "note-17", { top: 5 });
 */
export async function similarDocuments(
  model: Model,
  id: string,
  options: SimilarDocumentsOptions = {},
): Promise<SimilarDocuments> {
  const top = wholeNumber("top", options.top ?? 10, 1, MOST_HITS);
  const [own] = await model.text.numbersOf([id]);
  if (own < 0) throw new MedsemError("not-found", `The model has no document ${quoted(id)}. Check the id.`);
  const bm25 = await bm25Of(model);
  const query = distinctiveTerms(bm25, await readFeedback(model, [{ document: own, score: 1 }]))
    // A term that no other document has would take a place and find nothing.
    .map((term, weight) => (term.roughDocuments > 1 ? weight : 0))
    .top(TERMS)
    .scaledTo(1);
  const others = (await bm25.rank(query, top + 1)).ranking
    .filter(({ document }) => document !== own)
    .slice(0, top);
  const ids = await model.text.ids(others.map(({ document }) => document));
  return {
    document: id,
    terms: [...query].map(([term, weight]) => ({ ...labelOf(model, term), weight })),
    documents: others.map(({ score }, at) => ({ document: ids[at], score })),
  };
}
