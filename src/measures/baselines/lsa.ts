/** Latent semantic analysis (Deerwester et al. 1990). */

import type { Model } from "../../model/model.js";
import type { SparseMatrix } from "../../numeric/product.js";
import { accumulate } from "../../numeric/sparse.js";
import { truncatedSvd } from "../../numeric/svd.js";
import type { Measure } from "../measure.js";
import { BY_COSINE } from "./baseline.js";
import { latentMeasure } from "./latent.js";

export function lsaMeasure(model: Model, dimensions: number = 150): Promise<Measure> {
  return latentMeasure(model, { name: "lsa", fit, weigh: Math.log1p, ...BY_COSINE }, dimensions);
}

/** With documents as the rows of A = U · Σ · Vᵀ, gives U. A term's column of A, times U, is its row of V · Σ. */
async function fit(
  counts: SparseMatrix,
  sample: readonly number[],
  dimensions: number,
): Promise<Float32Array> {
  const { offsets, ids } = counts;
  const documents = offsets.length - 1;
  const vectors = new Float32Array(documents * dimensions);
  if (sample.length === 0) return vectors;
  const frequencies = new Uint32Array(counts.columns);
  for (const id of ids) frequencies[id]++;
  const weights = counts.values.map(
    (count, at) => Math.log1p(count) * Math.log1p(documents / frequencies[ids[at]]),
  );
  const { values, right } = await truncatedSvd(someRows({ ...counts, values: weights }, sample), {
    rank: dimensions,
  });
  const rank = values.length;
  for (let document = 0; document < documents; document++) {
    const vector = vectors.subarray(document * dimensions);
    for (let cell = offsets[document]; cell < offsets[document + 1]; cell++) {
      const [weight, start] = [weights[cell], ids[cell] * rank];
      for (let at = 0; at < rank; at++) vector[at] += weight * right[start + at];
    }
    for (let at = 0; at < rank; at++) vector[at] /= values[at];
  }
  return vectors;
}

function someRows(all: SparseMatrix, rows: readonly number[]): SparseMatrix {
  const offsets = accumulate(
    Uint32Array.from([0, ...rows.map((row) => all.offsets[row + 1] - all.offsets[row])]),
  );
  const [ids, values] = [new Uint32Array(offsets[rows.length]), new Float32Array(offsets[rows.length])];
  for (const [at, row] of rows.entries()) {
    ids.set(all.ids.subarray(all.offsets[row], all.offsets[row + 1]), offsets[at]);
    values.set(all.values.subarray(all.offsets[row], all.offsets[row + 1]), offsets[at]);
  }
  return { columns: all.columns, offsets, ids, values };
}
