/** Concept combination: a pattern's distribution is the product of its words', normalised again. */

import type { Sides } from "../contexts.js";
import type { HalSpace } from "./space.js";

/** Combines words on one side. Patterns that differ only in their last word are cheapest in a row. */
export class Combiner {
  /** The contexts of the latest product, and their probabilities, up to the count that `combine` gave. */
  readonly ids: Uint32Array;
  readonly values: Float64Array;
  readonly #space: HalSpace;
  readonly #side: keyof Sides<unknown>;
  /** The product of `#leading`, for every context. */
  readonly #product: Float64Array;
  #leading: readonly number[] = [];

  constructor(space: HalSpace, side: keyof Sides<unknown>) {
    this.ids = new Uint32Array(space.size);
    this.values = new Float64Array(space.size);
    this.#space = space;
    this.#side = side;
    this.#product = new Float64Array(space.size).fill(1);
  }

  /** Returns the number of contexts that all the words share. */
  combine(words: readonly number[]): number {
    const last = words.length - 1;
    if (this.#leading.length !== last || this.#leading.some((word, at) => word !== words[at]))
      this.#lead(words.slice(0, last));
    const { ids: contexts, values: weights } = this.#space.distribution(words[last], this.#side);
    const { ids, values } = this;
    const product = this.#product;
    let count = 0;
    let sum = 0;
    for (let at = 0; at < contexts.length; at++) {
      const value = product[contexts[at]] * weights[at];
      ids[count] = contexts[at];
      values[count] = value;
      // Half the products are 0, at random, so a branch would cost more than the work.
      count += Number(value > 0);
      sum += value;
    }
    for (let at = 0; at < count; at++) values[at] /= sum;
    return count;
  }

  /** Adds a pattern's distribution to sums that have a cell for every context. */
  addTo(sums: Float64Array, words: readonly number[]): Float64Array {
    for (let at = 0, count = this.combine(words); at < count; at++) sums[this.ids[at]] += this.values[at];
    return sums;
  }

  #lead(words: readonly number[]): void {
    this.#leading = words;
    this.#product.fill(1);
    for (const word of words) {
      const { ids, values } = this.#space.distribution(word, this.#side);
      let from = 0;
      for (let at = 0; at < ids.length; from = ids[at++] + 1) {
        while (from < ids[at]) this.#product[from++] = 0;
        this.#product[from] *= values[at];
      }
      this.#product.fill(0, from);
    }
  }
}
