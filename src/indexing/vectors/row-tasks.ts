/** The threads' share of a fit: rows for the basis, and then every term's vector. */

import { Projector, type Scratch } from "../../measures/vectors/projector.js";
import { type ByteRows, WIDTH } from "../../model/vectors.js";
import { normalise, quantise } from "../../numeric/dense.js";
import { kernelsFor, type SharedMemory } from "../../numeric/workspace.js";
import type { Bags } from "./contexts.js";
import type { Samples } from "./samples.js";

export interface RowsJob {
  memory: SharedMemory;
  bags: Bags;
  samples: Samples;
  scratch: Scratch;
  /** Places in `samples`. */
  entries: Uint32Array;
}

export interface UnitRows {
  sizes: Uint32Array;
  ids: Uint32Array;
  values: Float32Array;
}

const BASIS_CELLS = 500;

export function weighRows(job: RowsJob): UnitRows {
  const { ids, values } = job.scratch;
  const rows: { ids: Uint32Array; values: Float32Array }[] = [];
  forEachCounted(job, (projector, _, documents) => {
    const cells = projector.weigh(documents, BASIS_CELLS);
    rows.push({ ids: ids.slice(0, cells), values: normalise(values.slice(0, cells)) });
  });
  return joinRows(rows.map((row) => ({ ...row, sizes: Uint32Array.of(row.ids.length) })));
}

export function joinRows(parts: readonly UnitRows[]): UnitRows {
  const join = <T extends Uint32Array | Float32Array>(
    type: new (length: number) => T,
    name: keyof UnitRows,
  ): T => {
    const joined = new type(parts.reduce((sum, part) => sum + part[name].length, 0));
    let end = 0;
    for (const part of parts) {
      joined.set(part[name], end);
      end += part[name].length;
    }
    return joined;
  };
  return {
    sizes: join(Uint32Array, "sizes"),
    ids: join(Uint32Array, "ids"),
    values: join(Float32Array, "values"),
  };
}

/** Writes each entry's vector to its row of `out`. */
export function projectRows(job: RowsJob & { basis: ByteRows; out: ByteRows }): void {
  const { basis, out } = job;
  forEachCounted(job, (projector, entry, documents) => {
    out.scales[entry] = quantise(projector.project(documents, basis), out.values, entry * WIDTH, 127);
  });
}

function forEachCounted(
  { memory, bags, samples, scratch, entries }: RowsJob,
  use: (projector: Projector, entry: number, documents: number) => void,
): void {
  const kernels = kernelsFor(memory);
  const projector = new Projector(kernels, bags.shares, scratch);
  for (const entry of entries) {
    const count = samples.offsets[entry + 1] - samples.offsets[entry];
    const documents = samples.documents.byteOffset + 4 * samples.offsets[entry];
    kernels.addBags(
      scratch.sums.byteOffset,
      documents,
      count,
      bags.offsets.byteOffset,
      bags.contexts.byteOffset,
      bags.weights.byteOffset,
    );
    use(projector, entry, count);
  }
}
