/** The work that threads take. Each task's result depends on its job alone. */

import { buildSegment } from "./segment-task.js";

export const TASKS = { buildSegment } as const;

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
