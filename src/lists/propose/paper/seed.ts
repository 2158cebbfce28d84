/** A seed as a point of the HAL space: its distance to patterns, and how verdicts move it. */

import type { Sides } from "../contexts.js";
import type { Verdicts } from "../ranker.js";
import { Combiner, type Target } from "./combination.js";
import type { HalSpace } from "./space.js";

/** What a zero denominator is taken as. */
export const SMALL_PROBABILITY = 1e-6;
const LOG_SMALL = Math.log(SMALL_PROBABILITY);

/** The seed's distribution on one side. */
class SeedSide implements Target {
  readonly probabilities: Float64Array;
  readonly #combiner: Combiner;
  readonly logs: Float64Array;
  /** KL(seed, p) for a p that shares no context with the seed. */
  readonly #farthest: number;

  constructor(combiner: Combiner, weights: Float64Array) {
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    this.probabilities = weights.map((weight) => (weight > 0 ? weight / total : 0));
    this.#combiner = combiner;
    this.logs = this.probabilities.map((q) => (q > 0 ? Math.log(q) : LOG_SMALL));
    this.#farthest = this.probabilities.reduce((sum, q, at) => sum + q * (this.logs[at] - LOG_SMALL), 0);
  }

  /** KL(p, seed) + KL(seed, p), from p's own cells alone. */
  divergence(words: readonly number[]): number {
    return this.#farthest + this.#combiner.compare(words, this, LOG_SMALL);
  }

  /** seed(t) + R(t) / (R(t) + N(t)), normalised again. */
  refined({ accepted, rejected }: Verdicts): SeedSide {
    const summed = (patterns: number[][]): Float64Array =>
      patterns.reduce<Float64Array>(
        (sums, words) => this.#combiner.addTo(sums, words),
        new Float64Array(this.probabilities.length),
      );
    const [relevant, other] = [summed(accepted), summed(rejected)];
    const significance = relevant.map((weight, at) => (weight > 0 ? weight / (weight + other[at]) : 0));
    return new SeedSide(
      this.#combiner,
      this.probabilities.map((weight, at) => weight + significance[at]),
    );
  }
}

export class SeedPoint implements Sides<SeedSide> {
  readonly left: SeedSide;
  readonly right: SeedSide;

  private constructor(left: SeedSide, right: SeedSide) {
    this.left = left;
    this.right = right;
  }

  static of(space: HalSpace, words: readonly number[]): SeedPoint {
    const [left, right] = (["left", "right"] as const).map((side) => {
      const combiner = new Combiner(space, side);
      return new SeedSide(combiner, combiner.addTo(new Float64Array(space.size), words));
    });
    return new SeedPoint(left, right);
  }

  /** The divergence on the left plus that on the right; NaN if the words share no context on a side. */
  distance(words: readonly number[]): number {
    return this.left.divergence(words) + this.right.divergence(words);
  }

  /** The seed after a round of relevance feedback. */
  refined(verdicts: Verdicts): SeedPoint {
    if (verdicts.accepted.length === 0) return this;
    return new SeedPoint(this.left.refined(verdicts), this.right.refined(verdicts));
  }
}
