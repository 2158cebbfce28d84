/** Runs whatever needs a model away from the thread that answers requests and saves verdicts. */

import { pathToFileURL } from "node:url";
import { Tinypool } from "tinypool";
import { MedsemError } from "../errors.js";
import { builtFile } from "../package.js";
import { resultOf } from "../thread-outcome.js";
import type { Job, Result, TaskMessage, TaskName } from "./tasks.js";

/** Each kind of work has a thread, so that a long task delays only others of its kind. */
const KINDS = ["completion", "queries", "studies", "evaluation", "tables"] as const;
type Kind = (typeof KINDS)[number];

export interface TaskRunner {
  /** A task whose signal aborts before its turn is dropped. One that has begun runs on, to keep the thread's caches. */
  run<Name extends TaskName>(task: Name, job: Job<Name>, signal?: AbortSignal): Promise<Result<Name>>;
}

/** The threads, set to work on one model. */
export type ModelThreads = Record<Kind, TaskRunner>;

export class Threads {
  readonly #threads = KINDS.map((kind) => [kind, new Thread()] as const);

  /** `model` is its folder. Without one, only tasks that need no model succeed. */
  on(model: string | undefined): ModelThreads {
    const runners = this.#threads.map(([kind, thread]) => [
      kind,
      { run: (task: TaskName, job: never, signal?: AbortSignal) => thread.run({ model, task, job }, signal) },
    ]);
    return Object.fromEntries(runners);
  }

  /** Waits for the tasks under way, and then closes each thread's model and study, so that their files can be changed. */
  async closeFiles(): Promise<void> {
    const message = { model: undefined, task: "close", job: {} as never } as const;
    await Promise.all(this.#threads.map(([, thread]) => thread.hasStarted && thread.run(message, undefined)));
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map(([, thread]) => thread.close()));
  }
}

class Thread {
  #pool: Tinypool | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  get hasStarted(): boolean {
    return this.#pool !== undefined;
  }

  run(message: TaskMessage, signal: AbortSignal | undefined): Promise<unknown> {
    const turn = this.#queue.then(async () => {
      signal?.throwIfAborted();
      if (this.#closed) throw new MedsemError("busy", "The server is stopping.");
      this.#pool ??= new Tinypool({
        filename: pathToFileURL(builtFile("server/worker.js")).href,
        minThreads: 1,
        maxThreads: 1,
        execArgv: [],
      });
      return resultOf(await this.#pool.run(message));
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#pool?.destroy();
  }
}
