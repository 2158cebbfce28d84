/** The paper's own mix: `para` and `ppmi` at one γ. */

import type { Model } from "../model/model.js";
import type { Measure, MeasureOptions, PairScore } from "./measure.js";
import { bothOccur } from "./meetings.js";
import { type Mix, scoreMix } from "./mix.js";
import { paraValues } from "./para.js";
import { ppmi } from "./ppmi.js";
import { readTuning } from "./tuning.js";

export const DEFAULT_GAMMA: number = 0.5;

export function teMeasure(model: Model, options: MeasureOptions): Measure {
  const isRaw = options.scale === "none";
  const scales = isRaw ? { para: 1, ppmi: 1 } : model.manifest.scales;
  // A tuned γ was fitted to the scaled sides.
  const gamma = (isRaw ? undefined : readTuning(model).te?.gamma) ?? DEFAULT_GAMMA;
  const mix: Mix = {
    paradigmatic: async (pairs, meetings) =>
      (await paraValues(model, pairs, meetings)).map((value) => value && value / scales.para),
    syntagmatic: (_, meetings) =>
      meetings.map((meeting) => (bothOccur(meeting) ? ppmi(meeting) / scales.ppmi : null)),
    gamma: () => gamma,
  };
  return { name: "te", score: (pairs): Promise<PairScore[]> => scoreMix(model, mix, options, pairs) };
}
