/** The tensor encoding model: γ · paradigmatic + (1 − γ) · syntagmatic. */

import type { Model } from "../model/model.js";
import type { MeasureOptions, PairScore, TermPair } from "./measure.js";
import { countMeetings, type Meeting } from "./meetings.js";
import { plugInValues } from "./plug-in.js";

/** Null where the side has no evidence. */
export type Side = (
  pairs: readonly TermPair[],
  meetings: readonly Meeting[],
) => (number | null)[] | Promise<(number | null)[]>;

export interface Mix {
  paradigmatic: Side;
  syntagmatic: Side;
  gamma(meeting: Meeting): number;
}

/** Scores pairs by a mix, any part of which the options may overrule. */
export async function scoreMix(
  model: Model,
  mix: Mix,
  options: MeasureOptions,
  pairs: readonly TermPair[],
): Promise<PairScore[]> {
  const meetings = await countMeetings(model, pairs);
  const valuesOf = (side: "paradigmatic" | "syntagmatic"): ReturnType<Side> =>
    options[side] ? plugInValues(model, options[side], pairs, meetings) : mix[side](pairs, meetings);
  const [paradigmatics, syntagmatics] = [await valuesOf("paradigmatic"), await valuesOf("syntagmatic")];
  return meetings.map((meeting, at): PairScore => {
    const [paradigmatic, syntagmatic] = [paradigmatics[at], syntagmatics[at]];
    if (paradigmatic === null || syntagmatic === null) return { score: null };
    const gamma = options.gamma ?? mix.gamma(meeting);
    return { score: blend(gamma, paradigmatic, syntagmatic), gamma, paradigmatic, syntagmatic };
  });
}

/** Equal sides give exactly their value, whatever the rounding of γ. */
export function blend(gamma: number, paradigmatic: number, syntagmatic: number): number {
  return paradigmatic === syntagmatic ? paradigmatic : gamma * paradigmatic + (1 - gamma) * syntagmatic;
}
