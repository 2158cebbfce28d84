/** The randomised truncated SVD of a sparse matrix (Halko, Martinsson and Tropp 2011). */

import { requireLazily } from "../package.js";
import { cellOf, type DenseMatrix, multiplyStrip, type SparseMatrix, type StripProduct } from "./product.js";
import { seededRandom } from "./random.js";
import { accumulate } from "./sparse.js";
import { roundUp, STRIP, Workspace } from "./workspace.js";

export interface SvdOptions {
  /** The work is that of the next multiple of 32, so a rank a little under one is the most accurate for its cost. */
  rank: number;
  /** Rounds of multiplying by the matrix and its transpose. More gives truer small singular values. 2 by default. */
  iterations?: number;
  /** Lets threads share the work. The result is the same. */
  run?: (job: StripProduct) => void | Promise<void>;
}

export interface Svd {
  /** Largest first; fewer than asked for if the matrix's own rank is lower. */
  values: number[];
  /** The right singular vectors: for each column of the matrix, `values.length` numbers. A row of U · Σ is the matrix's row times this. */
  right: Float32Array;
}

/** In single precision, a squared length this far below its origin is rounding error. */
const NEGLIGIBLE = 1e-6;

export async function truncatedSvd(
  matrix: SparseMatrix,
  { rank, iterations = 2, run = multiplyStrip }: SvdOptions,
): Promise<Svd> {
  const rows = matrix.offsets.length - 1;
  const width = roundUp(Math.max(1, Math.min(rank, rows, matrix.columns)), STRIP);
  const space = new Workspace();
  const dense = (height: number): DenseMatrix => ({
    rows: height,
    columns: width,
    values: space.array(Float32Array, height * width),
  });
  const multiply = async (
    out: DenseMatrix,
    left: StripProduct["left"],
    right: DenseMatrix,
    transposed: boolean = false,
  ): Promise<void> => {
    await Promise.all(
      Array.from({ length: width / STRIP }, (_, strip) =>
        run({ memory: space.memory, out, left, transposed, right, strip }),
      ),
    );
  };
  const forward: SparseMatrix = {
    columns: matrix.columns,
    offsets: space.copy(Uint32Array, matrix.offsets),
    ids: space.copy(Uint32Array, matrix.ids),
    values: space.copy(Float32Array, matrix.values),
  };
  const backward = transpose(forward, space);
  const [range, sketch, image, small] = [dense(rows), dense(rows), dense(matrix.columns), dense(width)];

  const random = seededRandom("svd");
  for (let at = 0; at < range.values.length; at++) range.values[at] = random() - 0.5;
  // With no more rows than the sketch is wide, the rows themselves are an exact basis.
  if (rows <= width) fill(range, (row, column) => Number(row === column));
  for (let round = 0; round < iterations && rows > width; round++) {
    await multiply(image, backward, range);
    await multiply(sketch, forward, image);
    await multiply(small, sketch, sketch, true);
    const factor = orthonormaliser(toRows(small));
    fill(small, (row, column) => factor[column][row]);
    await multiply(range, sketch, small);
  }

  await multiply(image, backward, range);
  await multiply(sketch, forward, image);
  await multiply(small, range, sketch, true);
  const { values, vectors } = largestEigenpairs(toRows(small), rank);
  fill(small, (row, column) =>
    column < values.length ? vectors[column][row] / Math.sqrt(values[column]) : 0,
  );
  const right = dense(matrix.columns);
  await multiply(right, image, small);
  return { values: values.map(Math.sqrt), right: firstColumns(right, values.length) };
}

function transpose({ columns, offsets, ids, values }: SparseMatrix, space: Workspace): SparseMatrix {
  const flipped: SparseMatrix = {
    columns: offsets.length - 1,
    offsets: space.array(Uint32Array, columns + 1),
    ids: space.array(Uint32Array, ids.length),
    values: space.array(Float32Array, ids.length),
  };
  for (let at = 0; at < ids.length; at++) flipped.offsets[ids[at] + 1]++;
  const next = accumulate(flipped.offsets).slice();
  for (let row = 0, at = 0; row < flipped.columns; row++) {
    for (; at < offsets[row + 1]; at++) {
      flipped.ids[next[ids[at]]] = row;
      flipped.values[next[ids[at]]++] = values[at];
    }
  }
  return flipped;
}

/**
 * Gram-Schmidt on columns that are known only by their inner products. Gives, for each column, the
 * combination that makes it orthonormal to those before it, or zeros if it depends on them.
 */
function orthonormaliser(gram: readonly number[][]): Float64Array[] {
  const combinations: Float64Array[] = [];
  for (const [column, products] of gram.entries()) {
    const combination = new Float64Array(gram.length);
    combination[column] = 1;
    let squaredLength = products[column];
    for (const [earlier, unit] of combinations.entries()) {
      let overlap = 0;
      for (let at = 0; at <= earlier; at++) overlap += unit[at] * products[at];
      for (let at = 0; at <= earlier; at++) combination[at] -= overlap * unit[at];
      squaredLength -= overlap * overlap;
    }
    const scale = squaredLength > NEGLIGIBLE * products[column] ? 1 / Math.sqrt(squaredLength) : 0;
    combinations.push(combination.map((value) => value * scale));
  }
  return combinations;
}

function largestEigenpairs(symmetric: number[][], count: number): { values: number[]; vectors: number[][] } {
  const { EigenvalueDecomposition }: typeof import("ml-matrix") = requireLazily("ml-matrix");
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(symmetric, {
    assumeSymmetric: true,
  });
  const floor = NEGLIGIBLE * Math.max(0, ...realEigenvalues);
  const order = [...realEigenvalues.keys()]
    .reverse()
    .filter((at) => realEigenvalues[at] > floor)
    .slice(0, count);
  return {
    values: order.map((at) => realEigenvalues[at]),
    vectors: order.map((at) => eigenvectorMatrix.getColumn(at)),
  };
}

function fill(matrix: DenseMatrix, valueAt: (row: number, column: number) => number): void {
  for (let row = 0; row < matrix.rows; row++) {
    for (let column = 0; column < matrix.columns; column++)
      matrix.values[cellOf(matrix, row, column)] = valueAt(row, column);
  }
}

function toRows(matrix: DenseMatrix): number[][] {
  return Array.from({ length: matrix.rows }, (_, row) =>
    Array.from({ length: matrix.columns }, (_, column) => matrix.values[cellOf(matrix, row, column)]),
  );
}

function firstColumns(matrix: DenseMatrix, count: number): Float32Array {
  const packed = new Float32Array(matrix.rows * count);
  for (let first = 0; first < count; first += STRIP) {
    const width = Math.min(STRIP, count - first);
    for (let row = 0; row < matrix.rows; row++) {
      const from = cellOf(matrix, row, first);
      for (let at = 0; at < width; at++) packed[row * count + first + at] = matrix.values[from + at];
    }
  }
  return packed;
}
