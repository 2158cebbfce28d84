/** What `tune` has saved beside a model. It outlasts `add`, but not a new `index`. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { MedsemError, systemCode } from "../errors.js";
import type { Model } from "../model/model.js";
import { erase, replaceFile } from "../storage/files.js";
import type { AdaptiveWeights } from "./adaptive-mix.js";

export const TUNING_FILE: string = "tuning.json";

export interface Tuning {
  te?: { gamma: number };
  adaptive?: AdaptiveWeights;
}

export interface SavedTuning extends Tuning {
  /** Hashes of the pairs that each measure was fitted to, so that an evaluation on them can warn. */
  fitted?: { te?: number[]; adaptive?: number[] };
}

/** Read once for an open model. */
export function readTuning(model: Model): Tuning {
  const { te, adaptive } = current(model);
  return { ...(te && { te }), ...(adaptive && { adaptive }) };
}

export function fittedPairs(model: Model, measure: keyof Tuning): Set<number> {
  return new Set(current(model).fitted?.[measure]);
}

/** Keeps what the file holds for the other measure. The open model follows at once. */
export function saveTuning(model: Model, changes: SavedTuning): void {
  const earlier = loadTuning(model);
  const tuning = { ...earlier, ...changes, fitted: { ...earlier.fitted, ...changes.fitted } };
  replaceFile(join(model.folder, TUNING_FILE), `${JSON.stringify(tuning)}\n`);
  model.memo(holder).tuning = tuning;
}

/** Works on a damaged file too. Returns whether there was one. */
export function clearTuning(model: Model): boolean {
  const file = join(model.folder, TUNING_FILE);
  const existed = existsSync(file);
  erase(file);
  model.memo(holder).tuning = {};
  return existed;
}

function holder(): { tuning?: SavedTuning } {
  return {};
}

function current(model: Model): SavedTuning {
  const held = model.memo(holder);
  held.tuning ??= loadTuning(model);
  return held.tuning;
}

function loadTuning({ folder }: Model): SavedTuning {
  const file = join(folder, TUNING_FILE);
  try {
    const { te, adaptive, fitted }: SavedTuning = JSON.parse(readFileSync(file, "utf8"));
    if (te && !isFraction(te.gamma)) throw new RangeError();
    if (
      adaptive &&
      !(
        isFraction(adaptive.syntagmatic) &&
        isAmount(adaptive.halfEvidence) &&
        isFraction(adaptive.gamma ?? 0)
      )
    )
      throw new RangeError();
    if (!Object.values(fitted ?? {}).every(Array.isArray)) throw new RangeError();
    return { te, adaptive, fitted };
  } catch (error) {
    if (systemCode(error) === "ENOENT") return {};
    if (systemCode(error)) throw error;
    const message = "this is not a tuning that medsem saved. Remove it with `medsem tune --reset`.";
    throw new MedsemError("damaged", message, { file });
  }
}

function isAmount(value: unknown): value is number {
  return typeof value === "number" && value >= 0;
}

function isFraction(value: unknown): boolean {
  return isAmount(value) && value <= 1;
}
