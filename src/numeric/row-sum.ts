import type { SparseRow } from "./sparse.js";

/** Sums into a wide row. One bit marks each cell in use, so taking the row costs its cells and not its width. */
export class RowSum {
  readonly #sums: Float64Array;
  readonly #used: Int32Array;
  readonly #ids: Uint32Array;

  constructor(width: number) {
    this.#sums = new Float64Array(width);
    this.#used = new Int32Array(Math.ceil(width / 32));
    this.#ids = new Uint32Array(width);
  }

  /** Adds a positive weight to the cell `ids[terms[at]]`, for each `at` from `start` up to `end`. */
  add(ids: Uint32Array, terms: Uint32Array, start: number, end: number, weight: number): void {
    const sums = this.#sums;
    const used = this.#used;
    for (let at = start; at < end; at++) {
      const id = ids[terms[at]];
      sums[id] += weight;
      used[id >>> 5] |= 1 << id;
    }
  }

  /** The row so far, after which the sum starts afresh. */
  take(): SparseRow {
    const sums = this.#sums;
    const used = this.#used;
    const ids = this.#ids;
    let count = 0;
    for (let word = 0; word < used.length; word++) {
      for (let bits = used[word]; bits !== 0; bits &= bits - 1)
        ids[count++] = 32 * word + 31 - Math.clz32(bits & -bits);
    }
    used.fill(0);
    const values = new Float64Array(count);
    for (let at = 0; at < count; at++) {
      values[at] = sums[ids[at]];
      sums[ids[at]] = 0;
    }
    return { ids: ids.slice(0, count), values };
  }
}
