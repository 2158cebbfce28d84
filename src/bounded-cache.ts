import { LRUCache } from "lru-cache";

/** Computes each key's value once, and forgets the least recently used when the values weigh too much. */
export class BoundedCache<K extends string | number, V> {
  /** Values are boxed, since undefined is one too. */
  readonly #values: LRUCache<K, [V]>;

  constructor(capacity: number, weigh: (value: V) => number = (): number => 1) {
    this.#values = new LRUCache({
      maxSize: capacity,
      sizeCalculation: ([value]) => Math.max(1, weigh(value)),
    });
  }

  peek(key: K): V | undefined {
    return this.#values.get(key)?.[0];
  }

  get(key: K, compute: () => V): V {
    const known = this.#values.get(key);
    if (known) return known[0];
    const value = compute();
    this.#values.set(key, [value]);
    return value;
  }
}
