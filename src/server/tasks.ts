/** What a worker thread can be asked to do. Each answer carries the warnings that arose on the way. */

import { DOCUMENT_TASKS } from "./tasks/documents.js";
import { EXPLORE_TASKS } from "./tasks/explore.js";
import { STUDY_TASKS } from "./tasks/studies.js";
import { TABLE_TASKS } from "./tasks/table.js";
import { TEXT_TASKS } from "./tasks/texts.js";
import { WorkerContext } from "./worker-context.js";

const TASKS = {
  ...DOCUMENT_TASKS,
  ...EXPLORE_TASKS,
  ...STUDY_TASKS,
  ...TABLE_TASKS,
  ...TEXT_TASKS,
  close: (_: object, worker: WorkerContext) => worker.close().then(() => ({})),
};

export type TaskName = keyof typeof TASKS;
export type Job<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type Result<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>> & {
  warnings: string[];
};

export interface TaskMessage {
  /** The folder of the request's model, if it has one. */
  model: string | undefined;
  task: TaskName;
  job: never;
}

const worker = new WorkerContext();

export async function perform({ model, task, job }: TaskMessage): Promise<object> {
  worker.begin(model);
  return { ...(await TASKS[task](job, worker)), warnings: worker.warnings };
}
