/** Carries a result or an error out of a worker thread. An error alone would lose its class, code and path. */

import { type ErrorCode, MedsemError } from "./errors.js";

export type Outcome<T = unknown> =
  { result: T } | { error: Error; code?: string; path?: string; isOurs: boolean };

/** In the worker. */
export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { result: await work() };
  } catch (thrown) {
    const error = thrown as NodeJS.ErrnoException;
    return { error, code: error.code, path: error.path, isOurs: error instanceof MedsemError };
  }
}

/** In the thread that asked: returns the result, or throws the error as it was. */
export function resultOf<T>(outcome: Outcome<T>): T {
  if ("result" in outcome) return outcome.result;
  const { error, code, path, isOurs } = outcome;
  throw isOurs ? new MedsemError(code as ErrorCode, error.message) : Object.assign(error, { code, path });
}
