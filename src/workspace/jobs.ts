/** Builds and changes of models, which run one at a time and go on through a reload of the page. */

import { fork } from "node:child_process";
import { once } from "node:events";
import type { Progress } from "../documents/inputs.js";
import { MedsemError } from "../errors.js";
import { builtFile } from "../package.js";
import { type Outcome, resultOf } from "../thread-outcome.js";
import { quoted } from "../wording.js";
import { randomId } from "./scratch.js";
import type { Work } from "./work.js";
import type { Report } from "./work-process.js";

export const JOB_STATES = ["waiting", "running", "done", "failed", "cancelled"] as const;

export interface Job extends Progress {
  id: string;
  kind: Work["kind"];
  /** The model's name. */
  model: string;
  state: (typeof JOB_STATES)[number];
  warnings: string[];
  /** What was done, once it is. */
  summary?: string;
  error?: Error;
}

export interface JobSteps {
  work: Work;
  /** Runs once the work has succeeded. */
  commit?(): Promise<void> | void;
  /** Runs however the job ends. */
  cleanUp?(): void;
}

export class Jobs {
  readonly #jobs = new Map<string, { job: Job; stop: AbortController; ended: Promise<void> }>();
  readonly #scratch: string;
  readonly #onFailure: (error: Error) => void;
  #last: Promise<void> = Promise.resolve();

  /** `scratch` is the folder that a job erases if the server is killed. */
  constructor(scratch: string, onFailure: (error: Error) => void) {
    this.#scratch = scratch;
    this.#onFailure = onFailure;
  }

  /** Oldest first. One that has ended stays until it is dismissed. */
  get all(): Job[] {
    return [...this.#jobs.values()].map(({ job }) => job);
  }

  get active(): Job[] {
    return this.all.filter(({ state }) => state === "waiting" || state === "running");
  }

  /** Refuses a model that a job is changing. */
  checkIdle(model: string): void {
    if (this.active.some((job) => job.model === model))
      throw new MedsemError("busy", `${quoted(model)} is being changed. Wait for that to end, or cancel it.`);
  }

  start(model: string, steps: JobSteps): Job {
    this.dismissEnded(model);
    const job: Job = {
      id: randomId(),
      kind: steps.work.kind,
      model,
      state: "waiting",
      stage: "Waiting",
      done: 0,
      warnings: [],
    };
    const stop = new AbortController();
    const turn = Promise.race([this.#last, once(stop.signal, "abort")]);
    const ended = turn.then(async () => {
      await run(job, steps, this.#scratch, stop.signal);
      if (job.error) this.#onFailure(job.error);
    });
    this.#last = Promise.all([this.#last, ended]).then(() => {});
    this.#jobs.set(job.id, { job, stop, ended });
    return job;
  }

  /** Stops the job if it has not ended, and forgets it. Returns how it ended, since it may just have succeeded. */
  async cancel(id: string): Promise<Job> {
    const entry = this.#jobs.get(id);
    if (!entry) throw new MedsemError("not-found", "The server has no such job.");
    entry.stop.abort();
    await entry.ended;
    this.#jobs.delete(id);
    return entry.job;
  }

  dismissEnded(model: string): void {
    const { active } = this;
    for (const job of this.all) if (job.model === model && !active.includes(job)) this.#jobs.delete(job.id);
  }

  async close(): Promise<void> {
    await Promise.all(this.active.map(({ id }) => this.cancel(id)));
  }
}

async function run(
  job: Job,
  { work, commit, cleanUp }: JobSteps,
  scratch: string,
  signal: AbortSignal,
): Promise<void> {
  try {
    try {
      signal.throwIfAborted();
      Object.assign(job, { state: "running", stage: "Starting" });
      job.summary = await inProcess(job, work, scratch, signal);
      await commit?.();
    } finally {
      cleanUp?.();
    }
    job.state = "done";
  } catch (error) {
    Object.assign(job, signal.aborted ? { state: "cancelled" } : { state: "failed", error });
  }
}

/** Keeps the job's progress and warnings up to date, and returns its summary. */
async function inProcess(job: Job, work: Work, scratch: string, signal: AbortSignal): Promise<string> {
  const child = fork(builtFile("workspace/work-process.js"), [scratch], {
    cwd: work.from,
    serialization: "advanced",
    execArgv: [],
  });
  let outcome: Outcome<string> | undefined;
  child.on("message", (report: Report) => {
    if ("progress" in report)
      Object.assign(job, { stage: report.progress.stage, done: report.progress.done });
    else if ("warning" in report) job.warnings.push(report.warning);
    else outcome = report.outcome;
  });
  // A new model is erased whole, so its process need not tidy up. A change to a model must undo what it wrote.
  signal.addEventListener("abort", () =>
    work.kind === "build" ? child.kill("SIGKILL") : child.send("cancel", () => {}),
  );
  child.send(work, () => {});
  await once(child, "close");
  if (outcome === undefined) {
    const message =
      "The work was stopped, most likely for lack of memory. Close other programs, or use fewer documents.";
    throw new MedsemError("over-limit", message);
  }
  return resultOf(outcome);
}
