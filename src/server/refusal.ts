/** How the API says no. Every failure has the same body: a code and a message for the user. */

import { basename, isAbsolute } from "node:path";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type ErrorCode, MedsemError, type Warn } from "../errors.js";
import { systemFault } from "../system-errors.js";
import { withoutScratchPaths } from "../workspace/scratch.js";

type RefusalCode = "no-link" | "forbidden";

/** A request that is well formed, but may not be made. */
export class Refusal extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

const STATUSES: Readonly<Record<ErrorCode | RefusalCode | "failed", ContentfulStatusCode>> = {
  "bad-option": 400,
  "bad-input": 400,
  "no-link": 401,
  forbidden: 403,
  "missing-file": 404,
  "unknown-term": 404,
  "not-found": 404,
  "already-exists": 409,
  "out-of-date": 409,
  "over-limit": 413,
  "later-format": 500,
  damaged: 500,
  failed: 500,
  unsupported: 501,
  "cluster-failed": 502,
  busy: 503,
};

/** A message about one of the server's files begins with its absolute path, of which a page gets only the name. */
export function withoutFolder(message: string): string {
  return withoutScratchPaths(message).replace(/^.+?(?=: )/, (file) =>
    isAbsolute(file) ? basename(file) : file,
  );
}

export interface Failure {
  code: keyof typeof STATUSES;
  message: string;
}

/** What the page may be told. A cluster's addresses and the details of an unforeseen error are left out. */
export function failureOf(error: Error): Failure {
  if (error instanceof MedsemError && error.code === "cluster-failed")
    return {
      code: error.code,
      message: "The cluster did not answer in full. The server's terminal says why.",
    };
  if (error instanceof MedsemError || error instanceof Refusal)
    return { code: error.code, message: withoutFolder(error.message) };
  if (error instanceof HTTPException)
    return { code: "bad-input", message: "The request's body must be JSON." };
  const advice = systemFault(error)?.advice;
  return {
    code: "failed",
    message: advice
      ? `The server failed at this: ${advice}`
      : "The server failed at this. Its terminal says why.",
  };
}

/** Whether the details of an error are kept from the page, and so must go to whoever runs the server. */
export function isWithheld(error: Error): boolean {
  return ["failed", "cluster-failed"].includes(failureOf(error).code);
}

export function answerError(error: Error, context: Context, onWarning?: Warn): Response {
  const { method, path, raw } = context.req;
  if (isWithheld(error) && !raw.signal.aborted) onWarning?.(`${method} ${path} failed: ${error.message}`);
  const failure = failureOf(error);
  return context.json(failure, STATUSES[failure.code]);
}
