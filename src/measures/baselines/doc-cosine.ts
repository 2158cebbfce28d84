/** Terms as vectors over documents: in full, and through random index vectors. */

import type { Model } from "../../model/model.js";
import { mix32 } from "../../numeric/random.js";
import type { Measure } from "../measure.js";
import { BY_COSINE, baselineMeasure } from "./baseline.js";
import { forEachFrequency } from "./frequencies.js";

/** The cosine of tf-idf vectors. A term's idf scales its whole vector, so it drops out. */
export function docCosineMeasure(model: Model): Measure {
  const corpus = model.localCorpus("doc-cosine");
  return baselineMeasure(model, {
    name: "doc-cosine",
    size: corpus.size,
    addRow: (sums, unit) =>
      forEachFrequency(model, corpus, unit, (document, count) => {
        sums[document] += count;
      }),
    ...BY_COSINE,
  });
}

/** The cells of an index vector that are not 0. */
const SEEDS = 10;

/** A document's index vector comes from the hash of its text, so none is stored. */
export function randomIndexingMeasure(model: Model, dimensions: number = 500): Measure {
  const corpus = model.localCorpus("random-indexing");
  const seeds = Math.min(SEEDS, dimensions);
  return baselineMeasure(model, {
    name: "random-indexing",
    size: dimensions,
    addRow: (sums, unit) =>
      forEachFrequency(model, corpus, unit, (document, count) => {
        const [segment, at] = corpus.locate(document);
        const hash = corpus.segments[segment].hashes.at(at);
        // One cell in each stretch of the vector, so that no two cancel.
        for (let seed = 0; seed < seeds; seed++) {
          const draw = mix32(hash + mix32(seed));
          const [start, end] = [
            Math.floor((seed * dimensions) / seeds),
            Math.floor(((seed + 1) * dimensions) / seeds),
          ];
          sums[start + ((draw >>> 1) % (end - start))] += draw & 1 ? count : -count;
        }
      }),
    ...BY_COSINE,
  });
}
