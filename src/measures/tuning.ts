/** What `tune` has saved beside a model. It outlasts `add`, but not a new `index`. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MedsemError, systemCode } from "../errors.js";
import type { Model } from "../model/model.js";
import type { AdaptiveWeights } from "./pair-gamma.js";

export const TUNING_FILE: string = "tuning.json";

export interface Tuning {
  te?: { gamma: number };
  adaptive?: AdaptiveWeights;
}

/** Read once for an open model. */
export function readTuning(model: Model): Tuning {
  return model.memo(loadTuning);
}

function loadTuning({ folder }: Model): Tuning {
  const file = join(folder, TUNING_FILE);
  try {
    const { te, adaptive }: Tuning = JSON.parse(readFileSync(file, "utf8"));
    if (te && !isFraction(te.gamma)) throw new RangeError();
    if (adaptive && !(isFraction(adaptive.syntagmatic) && adaptive.halfEvidence >= 0)) throw new RangeError();
    return { te, adaptive };
  } catch (error) {
    if (systemCode(error) === "ENOENT") return {};
    throw new MedsemError(
      "damaged",
      "this is not a tuning that medsem saved. Delete it, or run `medsem tune` again.",
      { file },
    );
  }
}

function isFraction(value: unknown): boolean {
  return typeof value === "number" && value >= 0 && value <= 1;
}
