/** Positive pointwise mutual information over documents: the paper's syntagmatic measure. */

import type { Model } from "../model/model.js";
import type { Measure, PairScore } from "./measure.js";
import { bothOccur, countPairs, type PairCounts } from "./pair-counts.js";

export function ppmi({ a, b, together, documents }: PairCounts): number {
  return together === 0 ? 0 : Math.max(0, Math.log((together * documents) / (a * b)));
}

export function ppmiMeasure(model: Model): Measure {
  return {
    name: "ppmi",
    score: async (pairs): Promise<PairScore[]> =>
      (await countPairs(model, pairs)).map((counted) => ({
        score: bothOccur(counted) ? ppmi(counted) : null,
      })),
  };
}
