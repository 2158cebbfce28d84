/** Chooses among candidate scorings of the same pairs, and tells how the choice does on pairs that it has not seen. */

import { mean, pearson, ranks } from "../numeric/correlation.js";
import { compareText } from "../numeric/order.js";
import { sample, seededRandom } from "../numeric/random.js";
import type { CorrelationName } from "./agreement.js";

export interface CrossValidation {
  /** The candidate that does best on all the pairs. */
  best: number;
  /** Each pair's score by the candidate that did best without its fold. */
  heldOut: number[];
  /** The first candidate's scores, on the scale of `heldOut`. */
  baseline: number[];
  folds: number;
}

const FOLDS = 10;
/** A later candidate must win by more than rounding. */
const MARGIN = 1e-9;

/** Pairs with the same key stay in one fold, and the folds owe nothing to the pairs' order. */
export function crossValidate(
  candidates: readonly (readonly number[])[],
  ratings: readonly number[],
  keys: readonly string[],
  correlation: CorrelationName,
): CrossValidation {
  // Folds may choose candidates of different scales. Putting them on one looks at no rating.
  const scaled = candidates.map(correlation === "spearman" ? ranks : standardise);
  const bestOn = (positions: readonly number[]): number => {
    const some = (values: readonly number[]): number[] => positions.map((at) => values[at]);
    const own = (values: readonly number[]): number[] =>
      correlation === "spearman" ? ranks(some(values)) : some(values);
    const target = own(ratings);
    const fits = scaled
      .map((scores) => pearson(own(scores), target))
      .map((fit) => (Number.isNaN(fit) ? -Infinity : fit));
    const top = Math.max(...fits);
    return fits.findIndex((fit) => fit >= top - MARGIN);
  };
  const distinct = [...new Set(keys)].sort(compareText);
  const folds = Math.min(FOLDS, distinct.length);
  const foldOf = new Map(
    sample(distinct, distinct.length, seededRandom("folds")).map((key, at) => [key, at % folds]),
  );
  const all = [...keys.keys()];
  const chosen = Array.from({ length: folds }, (_, fold) =>
    bestOn(all.filter((at) => foldOf.get(keys[at]) !== fold)),
  );
  const heldOut = keys.map((key, at) => scaled[chosen[foldOf.get(key) as number]][at]);
  return { best: bestOn(all), heldOut, baseline: scaled[0], folds };
}

function standardise(values: readonly number[]): number[] {
  const centre = mean(values);
  const spread = Math.sqrt(mean(values.map((value) => (value - centre) ** 2))) || 1;
  return values.map((value) => (value - centre) / spread);
}
