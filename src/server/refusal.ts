/** How the API says no. Every failure has the same body: a code and a message for the user. */

import { basename, isAbsolute } from "node:path";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type ErrorCode, MedsemError, systemCode, type Warn } from "../errors.js";

type RefusalCode = "no-link" | "forbidden";

/** A request that is well formed, but may not be made. */
export class Refusal extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

const STATUSES: Readonly<Record<ErrorCode | RefusalCode, ContentfulStatusCode>> = {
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
  unsupported: 501,
  "cluster-failed": 502,
  busy: 503,
};

/** A message about one of the server's files begins with its absolute path, of which a page gets only the name. */
export function withoutFolder(message: string): string {
  return message.replace(/^.+?(?=: )/, (file) => (isAbsolute(file) ? basename(file) : file));
}

/** The details of an unforeseen error, and a cluster's addresses, go to whoever runs the server and not to the page. */
export function answerError(error: Error, context: Context, onWarning?: Warn): Response {
  if (error instanceof MedsemError && error.code === "cluster-failed") {
    onWarning?.(error.message);
    const message = "The cluster did not answer in full. The server's terminal says why.";
    return context.json({ code: error.code, message }, STATUSES[error.code]);
  }
  if (error instanceof MedsemError || error instanceof Refusal)
    return context.json({ code: error.code, message: withoutFolder(error.message) }, STATUSES[error.code]);
  if (error instanceof HTTPException)
    return context.json({ code: "bad-input", message: error.message }, error.status);
  if (!context.req.raw.signal.aborted)
    onWarning?.(
      `${context.req.method} ${context.req.path} failed: ${systemCode(error) ?? ""} ${error.message}`,
    );
  return context.json({ code: "failed", message: "The server failed at this. Its terminal says why." }, 500);
}
