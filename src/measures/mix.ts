/** The tensor encoding model: γ · paradigmatic + (1 − γ) · syntagmatic. */

import type { Model } from "../model/model.js";
import type { MeasureOptions, PairScore, TermPair } from "./measure.js";
import type { PairCounts } from "./pair-counts.js";
import { plugInValues } from "./plug-in.js";

/** A value for each pair, or null where the side has no evidence. It is called only if the options do not replace it. */
export type Side = () => (number | null)[] | Promise<(number | null)[]>;

/** The parts of the mix for some pairs. */
export interface Mix {
  pairs: readonly TermPair[];
  counts: readonly PairCounts[];
  paradigmatic: Side;
  syntagmatic: Side;
  gammaAt(pair: number): number;
}

/** Scores the pairs of a mix, any part of which the options may overrule. */
export async function scoreMix(model: Model, mix: Mix, options: MeasureOptions): Promise<PairScore[]> {
  const valuesOf = (side: "paradigmatic" | "syntagmatic"): ReturnType<Side> =>
    options[side] ? plugInValues(model, options[side], mix.pairs, mix.counts) : mix[side]();
  const [paradigmatics, syntagmatics] = [await valuesOf("paradigmatic"), await valuesOf("syntagmatic")];
  return paradigmatics.map((paradigmatic, at): PairScore => {
    const syntagmatic = syntagmatics[at];
    if (paradigmatic === null || syntagmatic === null) return { score: null };
    const gamma = options.gamma ?? mix.gammaAt(at);
    return { score: blend(gamma, paradigmatic, syntagmatic), gamma, paradigmatic, syntagmatic };
  });
}

/** Equal sides give exactly their value, whatever the rounding of γ. */
export function blend(gamma: number, paradigmatic: number, syntagmatic: number): number {
  return paradigmatic === syntagmatic ? paradigmatic : gamma * paradigmatic + (1 - gamma) * syntagmatic;
}
