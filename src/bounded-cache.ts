/** A memo that starts afresh when its values weigh too much, so a long-running server stays bounded. */
export class BoundedCache<K, V> {
  readonly #values = new Map<K, V>();
  readonly #capacity: number;
  readonly #weigh: (value: V) => number;
  #weight: number = 0;

  constructor(capacity: number, weigh: (value: V) => number = (): number => 1) {
    this.#capacity = capacity;
    this.#weigh = weigh;
  }

  peek(key: K): V | undefined {
    return this.#values.get(key);
  }

  get(key: K, compute: () => V): V {
    const known = this.#values.get(key);
    if (known !== undefined || this.#values.has(key)) return known as V;
    const value = compute();
    if (this.#weight > this.#capacity) {
      this.#values.clear();
      this.#weight = 0;
    }
    this.#values.set(key, value);
    this.#weight += this.#weigh(value);
    return value;
  }
}
