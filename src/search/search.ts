import { MedsemError } from "../errors.js";
import type { Model } from "../model/model.js";
import { oneOf, wholeNumber } from "../options.js";
import type { Context } from "../text/context/context.js";
import { formatCount } from "../wording.js";
import { bm25Of } from "./bm25.js";
import { type ExpansionOptions, type WeightedQuery, weighQuery } from "./expansion.js";
import { readsContext, type Snippet, snippetOf } from "./snippet.js";
import { Weights } from "./weights.js";

export interface SearchOptions extends ExpansionOptions {
  /** How many documents. 10 by default. */
  top?: number;
  /** Only hits of these contexts. By default all. */
  context?: readonly Context[];
}

/** A document, with its sentence that matches best. */
export interface Hit extends Snippet {
  score: number;
  /** The columns that `keepColumns` carried through. */
  columns?: Record<string, string>;
}

export interface SearchResults extends WeightedQuery {
  /** How many documents have any of the terms, in any context. */
  matching: number;
  hits: Hit[];
}

export const MOST_HITS: number = 10_000;

const CONTEXTS: readonly Context[] = ["affirmed", "negated", "hypothetical", "other"];
/** Context is read from a document's text, so a filter reads at least this many of the best documents before it gives up. */
const LEAST_READ = 2000;
const READ_AT_ONCE = 100;

/**
 * The documents that match a query best, by BM25 over words and concepts. It adds terms only if `expand` says so.
 *
 * @example
 * const { hits } = await search(model, "heart attack", { context: ["affirmed"], top: 5 });
 */
export async function search(
  model: Model,
  query: string,
  options: SearchOptions = {},
): Promise<SearchResults> {
  const top = wholeNumber("top", options.top ?? 10, 1, MOST_HITS);
  const wanted = options.context?.map((name) => oneOf("context", name, CONTEXTS));
  if (wanted && !readsContext(model))
    throw new MedsemError(
      "unsupported",
      "This model's language has no context rules. Leave --context out, or index with --cues.",
    );
  const bm25 = await bm25Of(model);
  const { weights, shown } = await weighQuery(model, query, options);
  const { ranking, matching } = await bm25.rank(weights, wanted ? Math.max(LEAST_READ, 2 * top) : top);
  const frequencies = await bm25.documentsWith(weights.terms());
  const worth = new Weights(
    [...weights].map(([term, weight], at) => [term, weight * bm25.idf(frequencies[at])]),
  );
  const hits: Hit[] = [];
  for (let first = 0; first < ranking.length && hits.length < top; first += READ_AT_ONCE) {
    const ranked = ranking.slice(first, first + READ_AT_ONCE);
    for (const [at, stored] of (await model.text.read(ranked.map(({ document }) => document))).entries()) {
      const snippet = snippetOf(model, stored, worth);
      if (wanted && !wanted.includes(snippet.context as Context)) continue;
      const hit = { ...snippet, score: ranked[at].score, ...(stored.columns && { columns: stored.columns }) };
      if (hits.push(hit) === top) break;
    }
  }
  if (hits.length < top && ranking.length < matching)
    options.onWarning?.(
      `Only the best ${formatCount(ranking.length)} documents were read for their context.`,
    );
  return { ...shown, matching, hits };
}
