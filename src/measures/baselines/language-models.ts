/** A term as the unigram model of all its documents, smoothed toward the corpus's (Jelinek-Mercer). */

import type { Model } from "../../model/model.js";
import type { SparseRow } from "../../numeric/sparse.js";
import type { Measure } from "../measure.js";
import { baselineMeasure, divergenceAt, requireLocal, total } from "./baseline.js";
import { documentRows } from "./frequencies.js";

/** The corpus's share in a term's model. */
const SMOOTHING = 0.5;

/** One cell's part of a score, from its chance in each term's model and in the corpus's. */
type CellScore = (p: number, q: number, background: number) => number;

/** One less the Jensen-Shannon divergence of the two models. */
export function jensenShannonMeasure(model: Model): Promise<Measure> {
  return modelMeasure(model, "lm-jsd", (p, q) => (p + q) / 2 - divergenceAt(p, q));
}

/** Cross-entropy reduction: how much better than the corpus each model predicts the other, on average. */
export function crossEntropyMeasure(model: Model): Promise<Measure> {
  return modelMeasure(
    model,
    "cer",
    (p, q, background) => (p * Math.log(q / background) + q * Math.log(p / background)) / 2,
  );
}

async function modelMeasure(model: Model, name: string, cellScore: CellScore): Promise<Measure> {
  requireLocal(model, name);
  const { offsets, ids, values, columns } = await model.memo(documentRows);
  const background = model.memo(corpusModel);
  return baselineMeasure(model, {
    name,
    size: columns,
    addRow(sums, postings): void {
      for (const document of postings.ids)
        for (let cell = offsets[document]; cell < offsets[document + 1]; cell++)
          sums[ids[cell]] += values[cell];
    },
    norm: total,
    compare: (a, b) => sumOverContexts(a, b, background, cellScore),
  });
}

function corpusModel({ contexts }: Model): Float64Array {
  const content = contexts.content.all();
  const counts = contexts.occurrences.all().map((count, id) => count * content[id]);
  const sum = total(counts);
  return counts.map((count) => count / sum);
}

function sumOverContexts(a: SparseRow, b: SparseRow, background: Float64Array, cellScore: CellScore): number {
  let [sum, unseen] = [0, 1];
  for (let atA = 0, atB = 0; atA < a.ids.length || atB < b.ids.length; ) {
    const id = Math.min(
      atA < a.ids.length ? a.ids[atA] : Infinity,
      atB < b.ids.length ? b.ids[atB] : Infinity,
    );
    const inA = atA < a.ids.length && a.ids[atA] === id ? a.values[atA++] : 0;
    const inB = atB < b.ids.length && b.ids[atB] === id ? b.values[atB++] : 0;
    const floor = SMOOTHING * background[id];
    sum += cellScore((1 - SMOOTHING) * inA + floor, (1 - SMOOTHING) * inB + floor, background[id]);
    unseen -= background[id];
  }
  // A cell's score grows in step with its chances, so the contexts that neither term meets count as one.
  return sum + unseen * cellScore(SMOOTHING, SMOOTHING, 1);
}
