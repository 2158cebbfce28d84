/** Bootstrap intervals and tests. Every list of scores meets the same resamples, so differences are paired. */

import type { TermPair } from "../measures/measure.js";
import {
  type Correlation,
  type Interval,
  mean,
  percentileInterval,
  resample,
} from "../numeric/correlation.js";
import { type Random, seededRandom } from "../numeric/random.js";

/** Draws the positions of one resample. */
export type Resampler = (random: Random) => number[];

export interface PairedTest {
  /** 95%, of the difference. */
  interval: Interval | null;
  /** Two-sided. */
  p: number | null;
  /** In an experiment: `p` after Holm's correction for all the tests in its column of its table. */
  pHolm?: number | null;
}

export const MOST_RESAMPLES = 100_000;
const USUAL_RESAMPLES = 1000;
export const LEAST_RESAMPLES = 100;
/** With many pairs the intervals are narrow, and fewer resamples keep the work in bounds. */
const RESAMPLED_PAIRS = 10_000_000;

/** How many resamples of so many pairs are drawn, unless the user says. */
export function usualResamples(pairs: number): number {
  return Math.floor(Math.max(LEAST_RESAMPLES, Math.min(USUAL_RESAMPLES, RESAMPLED_PAIRS / pairs)));
}

/** The correlation in each resample, NaN where there is none. */
export function bootstrap(
  scores: readonly number[],
  ratings: readonly number[],
  correlate: Correlation,
  draw: Resampler = (random) => resample(ratings.length, random),
  resamples: number = usualResamples(ratings.length),
): number[] {
  const random = seededRandom("bootstrap");
  return Array.from({ length: resamples }, () => {
    const positions = draw(random);
    return correlate(
      positions.map((at) => scores[at]),
      positions.map((at) => ratings[at]),
    );
  });
}

/** The mean in each resample. */
export function bootstrapMean(values: readonly number[], resamples?: number): number[] {
  return bootstrap(values, values, mean, undefined, resamples);
}

/** Compares two results of `bootstrap` on the same ratings. */
export function pairedTest(first: readonly number[], second: readonly number[]): PairedTest {
  const differences = first.map((value, at) => value - second[at]).filter(Number.isFinite);
  if (differences.length === 0) return { interval: null, p: null };
  const tail = Math.min(
    differences.filter((difference) => difference <= 0).length,
    differences.filter((difference) => difference >= 0).length,
  );
  return {
    interval: percentileInterval(differences),
    p: Math.min(1, (2 * (tail + 1)) / (differences.length + 1)),
  };
}

/**
 * Pairs that share a concept are not independent. This draws the shared concepts, and takes a pair
 * as often as the product of its concepts' draws; a pair that shares none is drawn as itself.
 * Undefined if no concept is in two pairs.
 */
export function conceptResampler(pairs: readonly TermPair[]): Resampler | undefined {
  const concepts = pairs.map(([a, b]) => [...new Set([a.key, b.key])]);
  const uses = new Map<string, number>();
  for (const key of concepts.flat()) uses.set(key, (uses.get(key) ?? 0) + 1);
  const shared = [...uses.keys()].filter((key) => uses.get(key) !== 1);
  if (shared.length === 0) return undefined;
  const numbers = new Map(shared.map((key, number) => [key, number]));
  let size = shared.length;
  const owners = concepts.map((keys) => {
    const own = keys.flatMap((key) => numbers.get(key) ?? []);
    return own.length > 0 ? own : [size++];
  });
  return (random) => {
    const draws = new Uint32Array(size);
    for (const number of resample(size, random)) draws[number]++;
    const positions: number[] = [];
    for (const [at, own] of owners.entries()) {
      for (let left = own.reduce((times, number) => times * draws[number], 1); left > 0; left--)
        positions.push(at);
    }
    return positions;
  };
}
