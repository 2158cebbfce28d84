/** Loaded into a timed process, to report what it used. It needs Linux. */

import { readFileSync, writeFileSync } from "node:fs";

process.on("exit", () => {
  const readBytes = Number(/rchar: (\d+)/.exec(readFileSync("/proc/self/io", "utf8"))?.[1]);
  // The kernel's other figure, in getrusage, starts from the parent's size.
  const kibibytes = Number(/VmHWM:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]);
  const usage = { mebibytes: Math.round(kibibytes / 1024), readMebibytes: Math.round(readBytes / 2 ** 20) };
  writeFileSync(process.env.USAGE_FILE as string, JSON.stringify(usage));
});
