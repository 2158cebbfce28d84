/** Positive pointwise mutual information over documents: the paper's syntagmatic measure. */

import type { Model } from "../model/model.js";
import type { Measure, PairScore } from "./measure.js";
import { bothOccur, countMeetings, type Meeting } from "./meetings.js";

export function ppmi({ a, b, together, documents }: Meeting): number {
  return together === 0 ? 0 : Math.max(0, Math.log((together * documents) / (a * b)));
}

export function ppmiMeasure(model: Model): Measure {
  return {
    name: "ppmi",
    score: async (pairs): Promise<PairScore[]> =>
      (await countMeetings(model, pairs)).map((meeting) => ({
        score: bothOccur(meeting) ? ppmi(meeting) : null,
      })),
  };
}
