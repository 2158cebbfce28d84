/** One writer at a time for each model. */

import { closeSync, existsSync, openSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type Sqlite from "libsql";
import { MedsemError, systemCode } from "../errors.js";
import { requireLazily } from "../package.js";
import { erase, PRIVATE_FILE } from "../storage/files.js";

export const LOCK_FILE = "write.lock";

/** For each folder, the end of this process's latest write to it. */
const queues = new Map<string, Promise<unknown>>();

/** Runs `job` once this process's earlier writes to the folder have ended. */
export async function inTurn<T>(
  folder: string,
  { signal }: { signal?: AbortSignal },
  job: () => Promise<T>,
): Promise<T> {
  const key = realPath(resolve(folder));
  const earlier = queues.get(key);
  const result = earlier ? untilAborted(earlier, signal).then(job) : job();
  const ended = Promise.allSettled([earlier, result]).then(() => {
    if (queues.get(key) === ended) queues.delete(key);
  });
  queues.set(key, ended);
  return result;
}

/** The same before and after the folder is made. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

function untilAborted(work: Promise<unknown>, signal: AbortSignal | undefined): Promise<unknown> {
  return new Promise((done, fail) => {
    signal?.throwIfAborted();
    const abort = (): void => fail(signal?.reason);
    signal?.addEventListener("abort", abort);
    work.then(done).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** Returns the function that releases the folder's lock, or undefined if another process holds it. */
export function tryLock(folder: string): (() => void) | undefined {
  const unlock = lockFile(join(folder, LOCK_FILE));
  if (unlock) return unlock;
  // SQLite gives the same error on a drive without locks. There, a file that nobody else has open fails too.
  const trial = join(folder, `0-lock-${process.pid}.draft`);
  const unlockTrial = lockFile(trial);
  unlockTrial?.();
  erase(trial);
  if (unlockTrial) return undefined;
  const message =
    "this drive does not support file locks, without which two writers could damage a model. Write the model on a local disk, and copy it here.";
  throw new MedsemError("unsupported", message, { file: folder });
}

/** SQLite's lock is the system's own, which ends with its process however that dies. */
function lockFile(path: string): (() => void) | undefined {
  // SQLite's own error for a folder that cannot be written to says nothing useful.
  if (!existsSync(path)) closeSync(openSync(path, "a", PRIVATE_FILE));
  const Database: typeof Sqlite = requireLazily("libsql");
  const lock = new Database(path);
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if (/^SQLITE_(BUSY|IOERR_(RD)?LOCK)/.test(systemCode(error) ?? "")) return undefined;
    throw error;
  }
  return () => {
    lock.exec("ROLLBACK");
    lock.close();
  };
}
