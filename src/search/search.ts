import type { Example } from "../model/examples.js";
import type { Model } from "../model/model.js";
import { wholeNumber } from "../options.js";
import { bm25Of } from "./bm25.js";
import { type ExpansionOptions, type WeightedQuery, weighQuery } from "./expansion.js";
import { snippetOf } from "./snippet.js";

export interface SearchOptions extends ExpansionOptions {
  /** How many documents. 10 by default. */
  top?: number;
}

/** A document, with its sentence that matches best. */
export interface Hit extends Example {
  score: number;
  /** The ids of the query's terms that the document has, heaviest first. */
  terms: string[];
  /** The columns that `keepColumns` carried through. */
  columns?: Record<string, string>;
}

export interface SearchResults extends WeightedQuery {
  /** How many documents have any of the terms. */
  matching: number;
  hits: Hit[];
}

export const MOST_HITS: number = 10_000;

/** The documents that match a query best, by BM25 over words and concepts. It adds terms only if `expand` says so. */
export async function search(
  model: Model,
  query: string,
  options: SearchOptions = {},
): Promise<SearchResults> {
  const top = wholeNumber("top", options.top ?? 10, 1, MOST_HITS);
  const bm25 = bm25Of(model);
  const { weights, shown } = await weighQuery(model, query, options);
  const { ranking, matching } = bm25.rank(weights, top);
  const hits = ranking.map(({ document, score }): Hit => {
    const stored = bm25.corpus.document(document);
    return {
      ...snippetOf(model, stored, weights),
      score,
      ...(stored.columns && { columns: stored.columns }),
    };
  });
  return { ...shown, matching, hits };
}
