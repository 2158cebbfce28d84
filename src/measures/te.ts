/** The paper's own mix: `para` and `ppmi` at one γ. */

import type { Model } from "../model/model.js";
import type { Measure, MeasureOptions, PairScore, TermPair } from "./measure.js";
import { type Mix, scoreMix } from "./mix.js";
import { bothOccur, countPairs } from "./pair-counts.js";
import { paraValues } from "./para.js";
import { ppmi } from "./ppmi.js";
import { readTuning } from "./tuning.js";

export const DEFAULT_GAMMA: number = 0.5;

export function teMeasure(model: Model, options: MeasureOptions): Measure {
  const isRaw = options.scale === "none";
  const scales = isRaw ? { para: 1, ppmi: 1 } : model.manifest.scales;
  // A tuned γ was fitted to the scaled sides.
  const gamma = (isRaw ? undefined : readTuning(model).te?.gamma) ?? DEFAULT_GAMMA;
  const score = async (pairs: readonly TermPair[]): Promise<PairScore[]> => {
    const counts = await countPairs(model, pairs);
    const mix: Mix = {
      pairs,
      counts,
      paradigmatic: async () =>
        (await paraValues(model, pairs, counts)).map((value) => value && value / scales.para),
      syntagmatic: () => counts.map((counted) => (bothOccur(counted) ? ppmi(counted) / scales.ppmi : null)),
      gammaAt: () => gamma,
    };
    return scoreMix(model, mix, options);
  };
  return { name: "te", score };
}
