/** The process of one job. Its first message is the work, and a second one cancels it. */

import { once } from "node:events";
import type { Progress } from "../documents/inputs.js";
import { type Outcome, outcomeOf } from "../thread-outcome.js";
import { doWork, type Work } from "./work.js";

export type Report = { progress: Progress } | { warning: string } | { outcome: Outcome<string> };

const report = (message: Report): Promise<unknown> =>
  new Promise((sent) => process.send?.(message, undefined, undefined, sent));

const stop = new AbortController();
// The server has been killed, so nobody is waiting for the result.
process.once("disconnect", () => stop.abort());
const [work]: Work[] = await once(process, "message");
process.once("message", () => stop.abort());
const outcome = await outcomeOf(() =>
  doWork(work, {
    signal: stop.signal,
    onProgress: (progress) => report({ progress }),
    onWarning: (warning) => report({ warning }),
  }),
);
await report({ outcome });
process.exit();
