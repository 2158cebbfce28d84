/** Concept combination: a pattern's distribution is the product of its words', normalised again. */

import { IntList } from "../../../numeric/int-list.js";
import type { Sides } from "../contexts.js";
import type { HalSpace } from "./space.js";

/** The product of some words' probabilities, and its logarithm, with a cell for every context. */
interface Product {
  /** The last of the words. */
  word: number;
  values: Float64Array;
  logs: Float64Array;
  /** The contexts whose value is not 0. */
  support: IntList;
}

/** A distribution q over all contexts. Where it is 0, `logs` has a stand-in. */
export interface Target {
  probabilities: Float64Array;
  logs: Float64Array;
}

/** Combines words on one side. Patterns that begin with the same words are cheapest in a row. */
export class Combiner {
  readonly #space: HalSpace;
  readonly #side: keyof Sides<unknown>;
  /** Of no word, of the latest pattern's first word, of its first two, and so on. */
  readonly #products: Product[];
  #valid: number = 0;

  constructor(space: HalSpace, side: keyof Sides<unknown>) {
    this.#space = space;
    this.#side = side;
    this.#products = [this.#newProduct()];
    this.#products[0].values.fill(1);
  }

  /** Adds a pattern's distribution to sums that have a cell for every context. */
  addTo(sums: Float64Array, words: readonly number[]): Float64Array {
    const { values, support } = this.#productOf(words, words.length);
    const total = support.view().reduce((sum, context) => sum + values[context], 0);
    for (const context of support.view()) sums[context] += values[context] / total;
    return sums;
  }

  /**
   * Σ p · (ln p − ln q) + q · (logOfZero − ln p) over the contexts that all the words share, where p is their
   * distribution; NaN if they share none. The words' logarithms are known, so it takes only that of the product's sum.
   */
  compare(words: readonly number[], { probabilities: q, logs: logQ }: Target, logOfZero: number): number {
    const { values: leading, logs: leadingLogs } = this.#productOf(words, words.length - 1);
    const { ids, values } = this.#space.distribution(words[words.length - 1], this.#side);
    const logs = this.#space.logs(words[words.length - 1], this.#side);
    let total = 0;
    let weighted = 0;
    let shareOfQ = 0;
    let weightedByQ = 0;
    for (let at = 0; at < ids.length; at++) {
      const context = ids[at];
      const value = leading[context] * values[at];
      const log = leadingLogs[context] + logs[at];
      // Half the products are 0, at random, so a branch would cost more than the work.
      const sharedQ = q[context] * Number(value > 0);
      total += value;
      weighted += value * (log - logQ[context]);
      shareOfQ += sharedQ;
      weightedByQ += sharedQ * log;
    }
    if (total === 0) return Number.NaN;
    const logTotal = Math.log(total);
    return weighted / total - logTotal + shareOfQ * (logOfZero + logTotal) - weightedByQ;
  }

  /** Of the first `count` words. */
  #productOf(words: readonly number[], count: number): Product {
    for (let length = 1; length <= count; length++) {
      if (length <= this.#valid && this.#products[length].word === words[length - 1]) continue;
      this.#products[length] ??= this.#newProduct();
      this.#multiply(this.#products[length - 1], words[length - 1], this.#products[length]);
      this.#valid = length;
    }
    return this.#products[count];
  }

  #multiply(before: Product, word: number, product: Product): void {
    const { ids, values } = this.#space.distribution(word, this.#side);
    const logs = this.#space.logs(word, this.#side);
    for (let at = 0; at < product.support.length; at++) product.values[product.support.values[at]] = 0;
    product.support.length = 0;
    product.word = word;
    for (let at = 0; at < ids.length; at++) {
      const context = ids[at];
      if (before.values[context] === 0 || values[at] === 0) continue;
      product.values[context] = before.values[context] * values[at];
      product.logs[context] = before.logs[context] + logs[at];
      product.support.push(context);
    }
  }

  #newProduct(): Product {
    const { size } = this.#space;
    return { word: -1, values: new Float64Array(size), logs: new Float64Array(size), support: new IntList() };
  }
}
