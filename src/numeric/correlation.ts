/** Correlations and their bootstrap intervals. */

import type { Random } from "./random.js";

/** NaN when either list is constant. */
export type Correlation = (x: readonly number[], y: readonly number[]) => number;

export type Interval = [low: number, high: number];

export function pearson(x: readonly number[], y: readonly number[]): number {
  if (isConstant(x) || isConstant(y)) return Number.NaN;
  const [meanX, meanY] = [mean(x), mean(y)];
  let [xy, xx, yy] = [0, 0, 0];
  for (let at = 0; at < x.length; at++) {
    xy += (x[at] - meanX) * (y[at] - meanY);
    xx += (x[at] - meanX) ** 2;
    yy += (y[at] - meanY) ** 2;
  }
  return Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy)));
}

export function spearman(x: readonly number[], y: readonly number[]): number {
  return pearson(ranks(x), ranks(y));
}

/** From 1; equal values share the mean of their ranks. */
export function ranks(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const byValue = new Map<number, number>();
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    while (sorted[end] === sorted[first]) end++;
    byValue.set(sorted[first], (first + end + 1) / 2);
  }
  return values.map((value) => byValue.get(value) as number);
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Interpolates between the two nearest values, as R and NumPy do by default. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

/** Positions drawn with replacement. */
export function resample(size: number, random: Random): number[] {
  return Array.from({ length: size }, () => Math.floor(random() * size));
}

/** The middle 95% of a bootstrap's draws, leaving out those for which the statistic is undefined. */
export function percentileInterval(draws: readonly number[]): Interval | null {
  const defined = draws.filter(Number.isFinite);
  return defined.length === 0 ? null : [quantile(defined, 0.025), quantile(defined, 0.975)];
}

function isConstant(values: readonly number[]): boolean {
  return values.every((value) => value === values[0]);
}
