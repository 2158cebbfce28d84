/** Runs whatever needs the model away from the thread that answers requests and saves verdicts. */

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Tinypool } from "tinypool";
import { type ErrorCode, MedsemError } from "../errors.js";
import type { Outcome } from "../indexing/worker.js";
import { builtFile } from "../package.js";
import type { Job, Result, TaskName } from "./tasks.js";

/** One thread for one kind of work, so that a long job delays only others of its kind. */
export class Thread {
  readonly #folder: string;
  #pool: Tinypool | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  /** `folder` is the model's. */
  constructor(folder: string) {
    this.#folder = resolve(folder);
  }

  /** A job whose asker has left before its turn is dropped. One that has begun runs on, to keep the thread's caches. */
  run<Name extends TaskName>(task: Name, job: Job<Name>, signal?: AbortSignal): Promise<Result<Name>> {
    const turn = this.#queue.then(async () => {
      signal?.throwIfAborted();
      if (this.#closed) throw new MedsemError("busy", "The server is stopping.");
      this.#pool ??= new Tinypool({
        filename: pathToFileURL(builtFile("server/worker.js")).href,
        minThreads: 1,
        maxThreads: 1,
        execArgv: [],
      });
      const outcome: Outcome = await this.#pool.run({ folder: this.#folder, task, job });
      if ("result" in outcome) return outcome.result as Result<Name>;
      throw outcome.isOurs
        ? new MedsemError(outcome.code as ErrorCode, outcome.error.message)
        : Object.assign(outcome.error, { code: outcome.code });
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#pool?.destroy();
  }
}
