import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Tinypool } from "tinypool";
import { builtFile } from "../package.js";
import { resultOf } from "../thread-outcome.js";
import { threadCount } from "../threads.js";
import { type Job, perform, type Result, type TaskName } from "./tasks.js";

/** For work that is awaited later. A failure is met there, and until then must not count as unhandled. */
export function inBackground<T>(work: Promise<T>): Promise<T> {
  work.catch(() => {});
  return work;
}

/** Runs tasks on this thread until `start` is called, so a small job never waits for threads. */
export class Pool {
  readonly threads: number;
  readonly #closing = new AbortController();
  readonly #signal: AbortSignal;
  #workers: Tinypool | undefined;

  /** Once `signal` is aborted or the pool is closed, no further task starts. */
  constructor(threads?: number, signal?: AbortSignal) {
    signal?.throwIfAborted();
    this.#signal = signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
    this.threads = threadCount(threads);
  }

  start(): void {
    if (this.threads === 1) return;
    this.#workers ??= new Tinypool({
      filename: pathToFileURL(builtFile("indexing/worker.js")).href,
      minThreads: this.threads,
      maxThreads: this.threads,
      execArgv: [],
    });
  }

  /** The `moved` buffers go with the job, and can no longer be used here. */
  async run<Name extends TaskName>(
    task: Name,
    job: Job<Name>,
    moved: ArrayBufferLike[] = [],
  ): Promise<Result<Name>> {
    // Tasks that run on this thread would otherwise give an abort, or Ctrl+C, no chance to arrive.
    if (!this.#workers) await setImmediate();
    this.#signal.throwIfAborted();
    if (!this.#workers) return perform({ task, job }, this.#signal);
    return resultOf<Result<Name>>(await this.#workers.run({ task, job }, { transferList: moved as never }));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#workers?.destroy();
  }
}
