/** Applies one function to a stream of batches on every core, and gives the results in order. */

import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Tinypool } from "tinypool";
import { wholeNumber } from "./options.js";
import { builtFile } from "./package.js";
import { resultOf } from "./thread-outcome.js";

/** One thread reads the input, and cannot feed more than this many. */
const MOST_DEFAULT_THREADS = 8;
/** Batches that wait at each worker, so that it has work while this thread is busy. */
const QUEUED = 4;
/** A job of this many batches is over before a thread could start. */
const FEW_BATCHES = 4;
/** On two cores, a worker shares its core with the compiler and repeats the warm-up, so it slows light work of this many batches. */
const FEW_LIGHT_BATCHES = 128;

export interface ThreadedJob<Batch, Result> {
  /** The work, on this thread. */
  run(batch: Batch): Result;
  /** A file under dist/ whose default export does the same in a worker, and returns its `outcomeOf`. Undefined hands the batch back. */
  worker: string;
  /** The worker's `workerData`. */
  setup: unknown;
  /** By default one for each core, up to eight. */
  threads?: number;
  /** A batch takes a few hundredths of a second at most. */
  isLight?: boolean;
}

export function threadCount(
  threads: number = Math.min(MOST_DEFAULT_THREADS, availableParallelism()),
): number {
  return wholeNumber("threads", threads, 1, 256);
}

/**
 * Gives each item with the result of its batch. This thread is one of the `threads`: it reads, and takes a batch
 * itself when the workers have enough. Only a few batches are held at a time.
 */
export async function* inThreads<Item extends { batch: Batch }, Batch, Result>(
  items: AsyncIterable<Item>,
  job: ThreadedJob<Batch, Result>,
): AsyncGenerator<[Item, Result]> {
  const workers = threadCount(job.threads) - 1;
  const few = job.isLight && job.threads === undefined && workers === 1 ? FEW_LIGHT_BATCHES : FEW_BATCHES;
  const pending: { item: Item; result: Result | Promise<Result>; done: boolean }[] = [];
  let pool: Tinypool | undefined;
  let [seen, queued] = [0, 0];
  try {
    for await (const item of items) {
      if (workers > 0 && ++seen > few) {
        pool ??= await startPool(job, workers);
        // Reading need not wait for the disk, and then no worker's answer would be heard.
        await nextTurn();
      }
      if (pool && queued < QUEUED * workers) {
        queued++;
        const result = pool
          .run(item.batch)
          .then((outcome) => resultOf<Result>(outcome) ?? job.run(item.batch));
        const entry = { item, result, done: false };
        const settle = (): void => {
          queued--;
          entry.done = true;
        };
        result.then(settle, settle);
        pending.push(entry);
      } else pending.push({ item, result: job.run(item.batch), done: true });
      while (pending[0]?.done || pending.length > 3 * QUEUED * workers) {
        const [first] = pending.splice(0, 1);
        yield [first.item, await first.result];
      }
    }
    for (const { item, result } of pending) yield [item, await result];
  } finally {
    await pool?.destroy();
  }
}

async function startPool({ worker, setup }: ThreadedJob<never, unknown>, threads: number): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  return new Tinypool({
    filename: pathToFileURL(builtFile(worker)).href,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: QUEUED,
    workerData: setup,
    execArgv: [],
  });
}
