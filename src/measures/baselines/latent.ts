/** What `lsa` and `lda` share. Each gives every document a short vector, and a term's is the sum of its documents'. */

import { MedsemError } from "../../errors.js";
import { cached } from "../../model/cache.js";
import type { Model } from "../../model/model.js";
import { topPositions } from "../../numeric/order.js";
import type { SparseMatrix } from "../../numeric/product.js";
import { formatCount } from "../../wording.js";
import type { Measure } from "../measure.js";
import { type Baseline, baselineMeasure, requireLocal } from "./baseline.js";
import { documentRows } from "./frequencies.js";

export interface LatentMethod extends Pick<Baseline, "name" | "norm" | "compare"> {
  /** `dimensions` numbers for each row of `all`, by a model of the rows in `sample`. */
  fit(all: SparseMatrix, sample: readonly number[], dimensions: number): Float32Array | Promise<Float32Array>;
  /** The weight of a document that holds a term this often. */
  weigh(count: number): number;
}

/** The fit looks at no more than this, whatever the corpus's size. */
const MOST_CONTEXTS = 30_000;
const MOST_SAMPLED_DOCUMENTS = 60_000;
const MOST_SAMPLED_CELLS = 4_000_000;
/** Documents times dimensions: a gigabyte. */
const MOST_NUMBERS = 250_000_000;

export async function latentMeasure(
  model: Model,
  method: LatentMethod,
  dimensions: number,
): Promise<Measure> {
  const { name, weigh } = method;
  requireLocal(model, name);
  const { text } = model;
  if (text.size * dimensions > MOST_NUMBERS) {
    const message = `${name} keeps at most ${formatCount(MOST_NUMBERS)} numbers, and ${formatCount(text.size)} documents at ${dimensions} dimensions are more. Lower --dimensions, or index a sample.`;
    throw new MedsemError("over-limit", message);
  }
  const key = `${name}-${dimensions}`;
  const held = model.memo(latestFits);
  let latest = held.get(name);
  if (latest?.key !== key) {
    const vectors = cached(model, key, async () => {
      const all = await commonColumns(model);
      return method.fit(all, sampleRows(await text.hashes(), all), dimensions);
    });
    latest = { key, vectors };
    held.set(name, latest);
  }
  const vectors = await latest.vectors;
  return baselineMeasure(model, {
    ...method,
    size: dimensions,
    addRow(sums, { ids, values }): void {
      for (let posting = 0; posting < ids.length; posting++) {
        const [weight, start] = [weigh(values[posting]), ids[posting] * dimensions];
        for (let at = 0; at < dimensions; at++) sums[at] += weight * vectors[start + at];
      }
    },
  });
}

/** An open model holds one fit of each method. */
function latestFits(): Map<string, { key: string; vectors: Promise<Float32Array> }> {
  return new Map();
}

/** The documents' rows over only the commonest contexts, numbered afresh. */
async function commonColumns(model: Model): Promise<SparseMatrix> {
  const { offsets, ids, values } = await documentRows(model);
  const content = model.contexts.content.all();
  const frequencies = model.contexts.documents.all().map((documents, id) => documents * content[id]);
  const kept = topPositions(frequencies, MOST_CONTEXTS, 0);
  const columns = new Int32Array(frequencies.length).fill(-1);
  for (const [column, id] of kept.entries()) columns[id] = column;
  let size = 0;
  for (let row = 1, at = 0; row < offsets.length; row++) {
    for (; at < offsets[row]; at++) {
      if (columns[ids[at]] < 0) continue;
      values[size] = values[at];
      ids[size++] = columns[ids[at]];
    }
    offsets[row] = size;
  }
  return { columns: kept.length, offsets, ids: ids.subarray(0, size), values: values.subarray(0, size) };
}

/** In the order of their texts' hashes, which is pseudo-random and does not depend on the order of input. */
function sampleRows(hashes: Uint32Array, { offsets }: SparseMatrix): number[] {
  const cellsOf = (row: number): number => offsets[row + 1] - offsets[row];
  const drawn = topPositions(
    Float64Array.from(hashes, (hash, row) => (cellsOf(row) > 0 ? hash : -1)),
    MOST_SAMPLED_DOCUMENTS,
    -1,
  );
  let cells = 0;
  return drawn.filter((row) => {
    cells += cellsOf(row);
    return cells <= MOST_SAMPLED_CELLS;
  });
}
