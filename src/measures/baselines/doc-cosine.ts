/** Terms as vectors over documents: in full, and through random index vectors. */

import type { Model } from "../../model/model.js";
import { mix32 } from "../../numeric/random.js";
import type { Measure } from "../measure.js";
import { BY_COSINE, baselineMeasure, requireLocal } from "./baseline.js";

/** The cosine of tf-idf vectors. A term's idf scales its whole vector, so it drops out. */
export function docCosineMeasure(model: Model): Measure {
  requireLocal(model, "doc-cosine");
  return baselineMeasure(model, {
    name: "doc-cosine",
    size: model.text.size,
    addRow(sums, { ids, values }): void {
      for (let at = 0; at < ids.length; at++) sums[ids[at]] += values[at];
    },
    ...BY_COSINE,
  });
}

/** The cells of an index vector that are not 0. */
const SEEDS = 10;

/** A document's index vector comes from the hash of its text, so none is stored. */
export async function randomIndexingMeasure(model: Model, dimensions: number = 500): Promise<Measure> {
  requireLocal(model, "random-indexing");
  const hashes = await model.text.hashes();
  const seeds = Math.min(SEEDS, dimensions);
  return baselineMeasure(model, {
    name: "random-indexing",
    size: dimensions,
    addRow(sums, { ids, values }): void {
      for (let at = 0; at < ids.length; at++) {
        const [hash, count] = [hashes[ids[at]], values[at]];
        // One cell in each stretch of the vector, so that no two cancel.
        for (let seed = 0; seed < seeds; seed++) {
          const draw = mix32(hash + mix32(seed));
          const [start, end] = [
            Math.floor((seed * dimensions) / seeds),
            Math.floor(((seed + 1) * dimensions) / seeds),
          ];
          sums[start + ((draw >>> 1) % (end - start))] += draw & 1 ? count : -count;
        }
      }
    },
    ...BY_COSINE,
  });
}
