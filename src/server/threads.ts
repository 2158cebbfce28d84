/** Runs whatever needs the model away from the thread that answers requests and saves verdicts. */

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Tinypool } from "tinypool";
import { MedsemError } from "../errors.js";
import { builtFile } from "../package.js";
import { resultOf } from "../thread-outcome.js";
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
      return resultOf<Result<Name>>(await this.#pool.run({ folder: this.#folder, task, job }));
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#pool?.destroy();
  }
}
