/** How well one measure's scores agree with people's ratings. */

import {
  type Correlation,
  type Interval,
  pearson,
  percentileInterval,
  quantile,
  resample,
  spearman,
} from "../numeric/correlation.js";
import { seededRandom } from "../numeric/random.js";

/** What becomes of a pair without a score. */
export type Missing = "median" | "zero" | "drop";

export const MISSING: readonly Missing[] = ["median", "zero", "drop"];

export interface Agreement {
  pairs: number;
  /** The pairs that have a score of their own. */
  scored: number;
  /** Null when the scores, or the ratings, are all the same. */
  pearson: number | null;
  spearman: number | null;
  /** 95% bootstrap intervals. */
  pearsonInterval: Interval | null;
  spearmanInterval: Interval | null;
}

const RESAMPLES = 1000;
/** With many pairs the intervals are narrow, and fewer resamples keep the work in bounds. */
const RESAMPLED_PAIRS = 10_000_000;

export function agreement(
  scores: readonly (number | null)[],
  ratings: readonly number[],
  missing: Missing,
): Agreement {
  const [x, y] = fillMissing(scores, ratings, missing);
  const random = seededRandom("bootstrap");
  const count = Math.max(100, Math.min(RESAMPLES, Math.floor(RESAMPLED_PAIRS / x.length)));
  const draws = Array.from({ length: count }, () => {
    const positions = resample(x.length, random);
    const [someX, someY] = [x, y].map((values) => positions.map((at) => values[at]));
    return [pearson(someX, someY), spearman(someX, someY)];
  });
  const overAll = (correlate: Correlation): number | null =>
    Number.isNaN(correlate(x, y)) ? null : correlate(x, y);
  return {
    pairs: scores.length,
    scored: scores.filter((score) => score !== null).length,
    pearson: overAll(pearson),
    spearman: overAll(spearman),
    pearsonInterval: percentileInterval(draws.map(([value]) => value)),
    spearmanInterval: percentileInterval(draws.map(([, value]) => value)),
  };
}

export function fillMissing(
  scores: readonly (number | null)[],
  ratings: readonly number[],
  missing: Missing,
): [scores: number[], ratings: number[]] {
  const present = scores.filter((score) => score !== null);
  if (missing === "drop") return [present, ratings.filter((_, at) => scores[at] !== null)];
  const filler = missing === "zero" || present.length === 0 ? 0 : quantile(present, 0.5);
  return [scores.map((score) => score ?? filler), [...ratings]];
}
