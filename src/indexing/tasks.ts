/** The work that threads take. Each task's result depends on its job alone. */

/** Each is loaded when it is first run, so that a build without vectors loads none of their code. */
const TASKS = {
  buildSegment: async () => (await import("./segment-task.js")).buildSegment,
  minePhrases: async () => (await import("./vectors/phrases.js")).minePhrases,
  findPhrases: async () => (await import("./vectors/phrase-task.js")).findPhrases,
  fitSlots: async () => (await import("./vectors/slot-task.js")).fitSlots,
  weighRows: async () => (await import("./vectors/row-tasks.js")).weighRows,
  projectRows: async () => (await import("./vectors/row-tasks.js")).projectRows,
  multiplyStrip: async () => (await import("../numeric/product.js")).multiplyStrip,
} as const;

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type Job<Name extends TaskName> = Parameters<Task<Name>>[0];
export type Result<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

export interface Order<Name extends TaskName = TaskName> {
  task: Name;
  job: Job<Name>;
}

/** `signal` is checked after the task's code has loaded. */
export async function perform<Name extends TaskName>(
  { task, job }: Order<Name>,
  signal?: AbortSignal,
): Promise<Result<Name>> {
  const run = (await TASKS[task]()) as (job: Job<Name>) => Result<Name>;
  signal?.throwIfAborted();
  return run(job);
}
