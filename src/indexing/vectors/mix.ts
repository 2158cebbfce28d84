/** Mixes each entry's own vector with those of its parts that are stored. */

import { setImmediate } from "node:timers/promises";
import { mixWithParts, partsOf } from "../../measures/vectors/parts.js";
import type { Field } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import { type ByteRows, WIDTH } from "../../model/vectors.js";
import { quantise } from "../../numeric/dense.js";
import { IntList } from "../../numeric/int-list.js";
import type { SparseMatrix } from "../../numeric/product.js";
import type { Workspace } from "../../numeric/workspace.js";

const MOST_PARTS = 4096;
const ENTRIES_PER_TURN = 200;

/** Row e weighs the entries that are the parts of entry e. `entryOf` gives -1 for a term with no stored vector. */
export async function findRecipes(
  model: Model,
  keys: readonly string[],
  names: readonly string[],
  entryOf: (field: Field, id: number) => number,
): Promise<SparseMatrix> {
  const offsets = new Uint32Array(keys.length + 1);
  const entries = new IntList();
  const weights: number[] = [];
  for (const [entry, key] of keys.entries()) {
    // This thread also hands the others their next tasks.
    if (entry % ENTRIES_PER_TURN === 0) await setImmediate();
    for (const { field, id, weight } of partsOf(model, key, names[entry])) {
      const part = entryOf(field, id);
      if (part < 0 || entries.length - offsets[entry] === MOST_PARTS) continue;
      entries.push(part);
      weights.push(weight);
    }
    offsets[entry + 1] = entries.length;
  }
  return { columns: keys.length, offsets, ids: entries.view(), values: Float32Array.from(weights) };
}

/** `own` and `mixed` lie in `space`. */
export function mixRows(
  space: Workspace,
  own: ByteRows,
  recipes: SparseMatrix,
  documents: Uint32Array,
  mixed: ByteRows,
): void {
  const [ids, weights] = [
    space.array(Uint32Array, MOST_PARTS + 1),
    space.array(Float32Array, MOST_PARTS + 1),
  ];
  const [ownVector, parts] = [space.array(Float32Array, WIDTH), space.array(Float32Array, WIDTH)];
  const sumInto = (out: Float32Array, count: number): void =>
    space.kernels.sumByteRows(
      out.byteOffset,
      ids.byteOffset,
      weights.byteOffset,
      count,
      own.values.byteOffset,
      own.scales.byteOffset,
      WIDTH,
    );
  for (let entry = 0; entry < documents.length; entry++) {
    ids[0] = entry;
    weights[0] = 1;
    sumInto(ownVector, 1);
    const start = recipes.offsets[entry];
    const count = recipes.offsets[entry + 1] - start;
    for (let at = 0; at < count; at++) {
      ids[at] = recipes.ids[start + at];
      weights[at] = recipes.values[start + at];
    }
    sumInto(parts, count);
    mixed.scales[entry] = quantise(
      mixWithParts(ownVector, documents[entry], parts),
      mixed.values,
      entry * WIDTH,
      127,
    );
  }
}
