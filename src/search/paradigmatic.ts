/** Terms that can stand in for a query's: those that are used alike. */

import { contribution } from "../measures/para.js";
import { zeroVector } from "../measures/vectors/parts.js";
import { termVectors } from "../measures/vectors/term-vectors.js";
import type { Model } from "../model/model.js";
import { resolveUnits } from "../model/terms.js";
import { addScaled, dot } from "../numeric/dense.js";
import { bm25Of } from "./bm25.js";
import type { FeedbackDocument } from "./feedback.js";
import type { SearchTerm } from "./terms.js";
import { Weights } from "./weights.js";

const NO_NEIGHBOURS = new Weights();

/** How often each term has each other as the next content word, on either side. */
function neighboursIn(documents: readonly FeedbackDocument[]): (term: SearchTerm) => Weights {
  const rows = new Map<string, Weights>();
  for (const { sequence } of documents) {
    for (const [at, term] of sequence.entries()) {
      const row = rows.get(term.key) ?? new Weights();
      rows.set(term.key, row);
      for (const other of sequence.slice(Math.max(0, at - 1), at + 2))
        if (other.key !== term.key) row.add(other, 1);
    }
  }
  return (term): Weights => rows.get(term.key) ?? NO_NEIGHBOURS;
}

/** The authors' side: `para` on adjacent words of the best documents, summed over the query's terms. */
export function adjacentPara(query: Weights, documents: readonly FeedbackDocument[]): Weights {
  const neighbours = neighboursIn(documents);
  const weights = new Weights();
  for (const [term] of query) {
    for (const [context, besideTerm] of neighbours(term)) {
      for (const [other, besideOther] of neighbours(context))
        weights.add(other, contribution(besideTerm, besideOther, neighbours(term).of(other)));
    }
  }
  return weights;
}

/** Vectors are compared for this many candidates for each term that is wanted. */
const CANDIDATES_PER_TERM = 4;

/**
 * Our side: the best candidates, each weighed again by the squared cosine between its vector and the query's.
 * The cosine alone would bring in words that are like the query's but off its topic.
 */
export async function alikeTerms(
  model: Model,
  query: Weights,
  candidates: Weights,
  wanted: number,
): Promise<Weights> {
  const bm25 = await bm25Of(model);
  const typed = query.map((term, weight) =>
    !term.phrase && model[term.field].content.at(term.ids[0]) ? weight : 0,
  );
  const shortlist = candidates.top(CANDIDATES_PER_TERM * wanted);
  const terms = typed.plus(shortlist).terms();
  const units = terms.map(({ field, ids }) => model[field].unit(ids[0]));
  const found = await termVectors(model, await resolveUnits(model, units));
  const vectors = new Map(terms.map(({ key }, at) => [key, found[at]]));
  const vectorOf = ({ key }: SearchTerm): Float32Array => vectors.get(key) ?? zeroVector();
  const centre = zeroVector();
  for (const [term, weight] of typed)
    addScaled(centre, weight * bm25.idf(term.roughDocuments), vectorOf(term));
  return shortlist.map((term, weight) => weight * Math.max(0, dot(centre, vectorOf(term))) ** 2);
}
