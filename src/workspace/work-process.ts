/** The process of one job. Its argument is the server's scratch folder. Its first message is the work, and a second one cancels that. */

import { once } from "node:events";
import { dirname } from "node:path";
import { onExit } from "signal-exit";
import type { Progress } from "../documents/inputs.js";
import { erase } from "../storage/files.js";
import { type Outcome, outcomeOf } from "../thread-outcome.js";
import { doWork, type Work } from "./work.js";

export type Report = { progress: Progress } | { warning: string } | { outcome: Outcome<string> };

const report = (message: Report): Promise<unknown> =>
  new Promise((sent) => process.send?.(message, undefined, undefined, sent));

// Without a connection the server has been killed, and cannot erase its uploads.
onExit(
  () => {
    if (process.connected) return;
    process.chdir(dirname(process.argv[2]));
    erase(process.argv[2]);
  },
  { alwaysLast: true },
);
const [work]: Work[] = await once(process, "message");
const stop = new AbortController();
process.once("message", () => stop.abort());
process.once("disconnect", () => (work.kind === "build" ? process.exit() : stop.abort()));
const outcome = await outcomeOf(() =>
  doWork(work, {
    signal: stop.signal,
    onProgress: (progress) => report({ progress }),
    onWarning: (warning) => report({ warning }),
  }),
);
await report({ outcome });
process.exit();
