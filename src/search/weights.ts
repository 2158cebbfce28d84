import { compareText } from "../numeric/order.js";
import type { SearchTerm } from "./terms.js";

export type WeightedTerm = readonly [term: SearchTerm, weight: number];

/** A weight for each of some terms: a query, a document's counts, or a side of an expansion. */
export class Weights implements Iterable<WeightedTerm> {
  readonly #byKey: Map<string, [SearchTerm, number]> = new Map();

  constructor(entries: Iterable<WeightedTerm> = []) {
    for (const [term, weight] of entries) this.add(term, weight);
  }

  get size(): number {
    return this.#byKey.size;
  }

  [Symbol.iterator](): Iterator<WeightedTerm> {
    return this.#byKey.values();
  }

  terms(): SearchTerm[] {
    return [...this].map(([term]) => term);
  }

  of(term: SearchTerm): number {
    return this.#byKey.get(term.key)?.[1] ?? 0;
  }

  /** A term without a positive weight is not kept, so no sum is ever zero. */
  add(term: SearchTerm, weight: number): void {
    if (!(weight > 0)) return;
    const entry = this.#byKey.get(term.key);
    if (entry) entry[1] += weight;
    else this.#byKey.set(term.key, [term, weight]);
  }

  map(reweigh: (term: SearchTerm, weight: number) => number): Weights {
    return new Weights([...this].map(([term, weight]) => [term, reweigh(term, weight)]));
  }

  plus(other: Weights): Weights {
    return new Weights([...this, ...other]);
  }

  sum(): number {
    return [...this].reduce((sum, [, weight]) => sum + weight, 0);
  }

  scaledTo(total: number): Weights {
    const factor = total / this.sum();
    return this.map((_, weight) => weight * factor);
  }

  /** The heaviest terms, heaviest first. */
  top(count: number = this.size): Weights {
    return new Weights(
      [...this].sort((a, b) => b[1] - a[1] || compareText(a[0].key, b[0].key)).slice(0, count),
    );
  }
}
