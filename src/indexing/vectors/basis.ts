import { type ByteRows, WIDTH } from "../../model/vectors.js";
import { quantise } from "../../numeric/dense.js";
import type { SparseMatrix } from "../../numeric/product.js";
import { accumulate } from "../../numeric/sparse.js";
import { type Svd, truncatedSvd } from "../../numeric/svd.js";
import type { Workspace } from "../../numeric/workspace.js";
import type { Pool } from "../pool.js";
import type { UnitRows } from "./row-tasks.js";

/** Keep the rank well below the row count, or similar words share no dimensions. */
const ROWS_PER_DIMENSION = 6;
const LEAST_RANK = 4;
/** A direction that this share of the rows have in common marks no topic. */
const SHARED_BY_MOST = 0.6;

/** V · Σ^(−1/2) of the rows, a row for each context. */
export async function fitBasis(
  { sizes, ids, values }: UnitRows,
  contexts: number,
  space: Workspace,
  pool: Pool,
): Promise<{ basis: ByteRows; dimensions: number }> {
  const matrix = { columns: contexts, offsets: accumulate(Uint32Array.of(0, ...sizes)), ids, values };
  const svd = await truncatedSvd(matrix, {
    rank: Math.min(WIDTH, Math.max(LEAST_RANK, Math.ceil(sizes.length / ROWS_PER_DIMENSION))),
    iterations: 1,
    run: (job) => pool.run("multiplyStrip", job),
  });
  const found = svd.values.length;
  const first = found > 1 && spreadOfFirst(matrix, svd) > SHARED_BY_MOST ? 1 : 0;
  // Evening out the directions helps only when there are many. Among few, it inflates a term's own name.
  const weights = svd.values.map((value) => value ** (-found / WIDTH / 2));
  const basis = {
    values: space.array(Int8Array, contexts * WIDTH),
    scales: space.array(Float32Array, contexts),
  };
  const row = new Float32Array(WIDTH);
  for (let context = 0; context < contexts; context++) {
    for (let at = first; at < found; at++) row[at - first] = svd.right[context * found + at] * weights[at];
    basis.scales[context] = quantise(row, basis.values, context * WIDTH, 127);
  }
  return { basis, dimensions: found - first };
}

/** The participation ratio of the first left singular vector: 1 if all rows have as much of it, 1/k if one in k has it. */
function spreadOfFirst({ offsets, ids, values }: SparseMatrix, svd: Svd): number {
  const first = svd.right.filter((_, at) => at % svd.values.length === 0);
  let [sum, squares] = [0, 0];
  for (let row = 0; row + 1 < offsets.length; row++) {
    let amount = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) amount += values[at] * first[ids[at]];
    sum += amount;
    squares += amount * amount;
  }
  return (sum * sum) / (squares * (offsets.length - 1));
}
