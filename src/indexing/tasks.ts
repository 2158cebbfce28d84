/** The work that threads take. Each task's result depends on its job alone. */

import { fitSlotVectors } from "../measures/windows/slot-vectors.js";
import { Model } from "../model/model.js";
import { multiplyStrip } from "../numeric/product.js";
import type { Arrays } from "../storage/array-file.js";
import { buildSegment } from "./segment-task.js";
import { findPhrases } from "./vectors/phrase-task.js";
import { type MiningJob, minePhrases } from "./vectors/phrases.js";
import { projectRows, weighRows } from "./vectors/row-tasks.js";

async function fitSlots({ folder, manifest }: MiningJob): Promise<Arrays> {
  await using model = new Model(folder, manifest);
  return await fitSlotVectors(model);
}

export const TASKS = {
  fitSlots,
  minePhrases,
  findPhrases,
  weighRows,
  multiplyStrip,
  projectRows,
  buildSegment,
} as const;

export type TaskName = keyof typeof TASKS;
export type Job<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type Result<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;

export interface Order<Name extends TaskName = TaskName> {
  task: Name;
  job: Job<Name>;
}

export async function perform<Name extends TaskName>({ task, job }: Order<Name>): Promise<Result<Name>> {
  return (TASKS[task] as (job: Job<Name>) => Result<Name>)(job);
}
