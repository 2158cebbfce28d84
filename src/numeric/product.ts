/** Matrix products in a workspace. Each row of a result is summed in one fixed order, so threads may share the rows out. */

import { kernelsFor, type SharedMemory, STRIP } from "./workspace.js";

/** Compressed rows: row r is `ids` and `values` from `offsets[r]` to `offsets[r + 1]`. */
export interface SparseMatrix {
  columns: number;
  offsets: Uint32Array;
  ids: Uint32Array;
  values: Float32Array;
}

/** Dense matrices are stored a strip of columns at a time, so that a pass over one strip stays in the cache. */
export interface DenseMatrix {
  rows: number;
  /** A multiple of `STRIP`. */
  columns: number;
  values: Float32Array;
}

export function cellOf({ rows }: DenseMatrix, row: number, column: number): number {
  return (column - (column % STRIP)) * rows + row * STRIP + (column % STRIP);
}

/** One strip of out = left · right or, if `transposed`, of leftᵀ · right. */
export interface StripProduct {
  memory: SharedMemory;
  out: DenseMatrix;
  left: SparseMatrix | DenseMatrix;
  transposed: boolean;
  right: DenseMatrix;
  strip: number;
}

/** Rows of a tall matrix that are taken at a time. */
const BLOCK = 128;

export function multiplyStrip({ memory, out, left, transposed, right, strip }: StripProduct): void {
  const { addRows } = kernelsFor(memory);
  const first = strip * STRIP;
  const address = (matrix: DenseMatrix, row: number, column: number): number =>
    matrix.values.byteOffset + 4 * cellOf(matrix, row, column);
  out.values.fill(0, first * out.rows, (first + STRIP) * out.rows);
  if ("offsets" in left) {
    const { offsets, ids, values } = left;
    for (let row = 0; row < out.rows; row++) {
      const skip = 4 * offsets[row];
      addRows(
        address(out, row, first),
        ids.byteOffset + skip,
        values.byteOffset + skip,
        1,
        offsets[row + 1] - offsets[row],
        address(right, 0, first),
        STRIP,
      );
    }
  } else if (transposed) {
    for (let block = 0; block < left.rows; block += BLOCK) {
      const count = Math.min(BLOCK, left.rows - block);
      for (let row = 0; row < out.rows; row++)
        addRows(
          address(out, row, first),
          0,
          address(left, block, row),
          STRIP,
          count,
          address(right, block, first),
          STRIP,
        );
    }
  } else {
    for (let inner = 0; inner < left.columns; inner += STRIP) {
      for (let row = 0; row < out.rows; row++)
        addRows(
          address(out, row, first),
          0,
          address(left, row, inner),
          1,
          STRIP,
          address(right, inner, first),
          STRIP,
        );
    }
  }
}
