/** The non-zero cells of a row, by rising id. */
export interface SparseRow {
  ids: Uint32Array;
  values: Float64Array;
}

export const EMPTY_ROW: SparseRow = { ids: new Uint32Array(0), values: new Float64Array(0) };

/** Moves the non-zero cells of `dense` into a row, leaving `dense` all zeros. */
export function drain(dense: Float64Array): SparseRow {
  let count = 0;
  for (let id = 0; id < dense.length; id++) if (dense[id] !== 0) count++;
  const row: SparseRow = { ids: new Uint32Array(count), values: new Float64Array(count) };
  for (let id = 0, at = 0; at < count; id++) {
    if (dense[id] === 0) continue;
    row.ids[at] = id;
    row.values[at++] = dense[id];
    dense[id] = 0;
  }
  return row;
}

/** Calls `visit` for each id that both rows hold. */
export function forEachShared(
  a: SparseRow,
  b: SparseRow,
  visit: (id: number, inA: number, inB: number) => void,
): void {
  for (let atA = 0, atB = 0; atA < a.ids.length && atB < b.ids.length; ) {
    if (a.ids[atA] < b.ids[atB]) atA++;
    else if (a.ids[atA] > b.ids[atB]) atB++;
    else visit(a.ids[atA], a.values[atA++], b.values[atB++]);
  }
}

/** Turns sizes, stored one place to the right, into running offsets. */
export function accumulate(offsets: Uint32Array): Uint32Array {
  for (let at = 1; at < offsets.length; at++) offsets[at] += offsets[at - 1];
  return offsets;
}

/** The positions of `keys`, grouped by key: group k is `positions[offsets[k]..offsets[k + 1]]`, rising. */
export function groupPositions(
  keys: Uint32Array,
  keyCount: number,
): { offsets: Uint32Array; positions: Uint32Array } {
  const offsets = new Uint32Array(keyCount + 1);
  for (let at = 0; at < keys.length; at++) offsets[keys[at] + 1]++;
  const next = accumulate(offsets).slice();
  const positions = new Uint32Array(keys.length);
  for (let at = 0; at < keys.length; at++) positions[next[keys[at]]++] = at;
  return { offsets, positions };
}

/** The values that two rising lists share. */
export function intersect(a: ArrayLike<number>, b: ArrayLike<number>): Uint32Array {
  const shared = new Uint32Array(Math.min(a.length, b.length));
  let count = 0;
  for (let atA = 0, atB = 0; atA < a.length && atB < b.length; ) {
    if (a[atA] < b[atB]) atA++;
    else if (a[atA] > b[atB]) atB++;
    else {
      shared[count++] = a[atA++];
      atB++;
    }
  }
  return shared.subarray(0, count);
}

/** Spreads one sparse row at a time over its whole width. */
export class DenseRow {
  readonly #cells: Float64Array;
  #row: SparseRow | undefined;

  constructor(width: number) {
    this.#cells = new Float64Array(width);
  }

  /** The result is overwritten by the next call. Asking for the same row again costs nothing. */
  of(row: SparseRow): Float64Array {
    const cells = this.#cells;
    if (row === this.#row) return cells;
    const [stale, { ids, values }] = [this.#row?.ids ?? row.ids, row];
    if (16 * stale.length > cells.length) cells.fill(0);
    else for (let at = 0; at < stale.length; at++) cells[stale[at]] = 0;
    for (let at = 0; at < ids.length; at++) cells[ids[at]] = values[at];
    this.#row = row;
    return cells;
  }
}
