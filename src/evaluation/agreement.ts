/** How well one measure's scores agree with people's ratings. */

import {
  type Correlation,
  type Interval,
  pearson,
  percentileInterval,
  quantile,
  spearman,
} from "../numeric/correlation.js";
import { bootstrap } from "./bootstrap.js";

/** What becomes of a pair without a score. */
export type Missing = "median" | "zero" | "drop";

export const MISSING: readonly Missing[] = ["median", "zero", "drop"];

export const MISSING_NOTES: Readonly<Record<Missing, string>> = {
  median: "gets the median of the others",
  zero: "gets 0",
  drop: "is left out",
};

export type CorrelationName = "pearson" | "spearman";

export const CORRELATION_NAMES: readonly CorrelationName[] = ["pearson", "spearman"];

export const CORRELATIONS: Readonly<Record<CorrelationName, Correlation>> = { pearson, spearman };

export const CORRELATION_LABELS: Readonly<Record<CorrelationName, string>> = {
  pearson: "Pearson's r",
  spearman: "Spearman's ρ",
};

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

export function agreement(
  scores: readonly (number | null)[],
  ratings: readonly number[],
  missing: Missing,
  resamples?: number,
): Agreement {
  const [x, y] = fillMissing(scores, ratings, missing);
  return {
    pairs: scores.length,
    scored: scores.filter((score) => score !== null).length,
    pearson: orNull(pearson(x, y)),
    spearman: orNull(spearman(x, y)),
    pearsonInterval: percentileInterval(bootstrap(x, y, pearson, undefined, resamples)),
    spearmanInterval: percentileInterval(bootstrap(x, y, spearman, undefined, resamples)),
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

/** JSON has no NaN. */
export function orNull(value: number): number | null {
  return Number.isNaN(value) ? null : value;
}

export function formatFigure(value: number | null | undefined, digits: number = 3): string {
  return value?.toFixed(digits).replace(/^-(?=[0.]+$)/, "") ?? "-";
}

export function formatInterval(interval: Interval | null | undefined, digits: number = 2): string {
  return interval?.map((end) => formatFigure(end, digits)).join(" to ") ?? "-";
}
