/** Terms that can stand in for a query's: those that have the same neighbours. */

import { contribution } from "../measures/para.js";
import type { Bm25 } from "./bm25.js";
import type { FeedbackDocument } from "./feedback.js";
import type { SearchTerm } from "./terms.js";
import { Weights } from "./weights.js";

const NO_NEIGHBOURS = new Weights();

/** How often each term has each other within `reach` content words. */
function neighboursIn(documents: readonly FeedbackDocument[], reach: number): (term: SearchTerm) => Weights {
  const rows = new Map<string, Weights>();
  for (const { sequence } of documents) {
    for (const [at, term] of sequence.entries()) {
      const row = rows.get(term.key) ?? new Weights();
      rows.set(term.key, row);
      for (const other of sequence.slice(Math.max(0, at - reach), at + reach + 1))
        if (other.key !== term.key) row.add(other, 1);
    }
  }
  return (term): Weights => rows.get(term.key) ?? NO_NEIGHBOURS;
}

/** The authors' side: `para` on adjacent words of the best documents, summed over the query's terms. */
export function adjacentPara(query: Weights, documents: readonly FeedbackDocument[]): Weights {
  const neighbours = neighboursIn(documents, 1);
  const weights = new Weights();
  for (const [term] of query) {
    for (const [context, besideTerm] of neighbours(term)) {
      for (const [other, besideOther] of neighbours(context))
        weights.add(other, contribution(besideTerm, besideOther, neighbours(term).of(other)));
    }
  }
  return weights;
}

const REACH = 5;

/** The candidates, each weighed again by how like the query's its neighbours in the best documents are. */
export function alikeTerms(
  bm25: Bm25,
  query: Weights,
  documents: readonly FeedbackDocument[],
  candidates: Weights,
): Weights {
  const neighbours = neighboursIn(documents, REACH);
  const profile = (term: SearchTerm): Weights => {
    const row = neighbours(term).map(
      (context, count) => Math.log1p(count) * bm25.idf(context.roughDocuments),
    );
    const norm = Math.sqrt(row.map((_, value) => value ** 2).sum());
    return row.map((_, value) => value / norm);
  };
  const wanted = new Weights();
  for (const [term, weight] of query)
    for (const [context, value] of profile(term))
      wanted.add(context, value * weight * bm25.idf(term.roughDocuments));
  return candidates.map(
    (term, weight) =>
      weight *
      profile(term)
        .map((context, value) => value * wanted.of(context))
        .sum(),
  );
}
