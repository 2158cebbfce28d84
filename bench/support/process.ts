/** Times whole processes. */

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { quantile } from "../../src/numeric/correlation.js";
import { builtFile } from "../../src/package.js";
import { REPOSITORY, scratchPath } from "./data.js";

export interface Timed {
  seconds: number;
  output: string;
}

export interface Usage extends Timed {
  /** The peak resident memory. */
  mebibytes: number;
  /** Everything that the process read, its own code included. */
  readMebibytes: number;
}

export function timeProcess(program: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Timed {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    env: { ...process.env, ...env },
  });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, output: stdout };
}

export function timePython(script: string, ...args: string[]): Timed {
  return timeProcess(process.env.PYTHON ?? "/usr/bin/python3", [
    join(REPOSITORY, "bench", "support", script),
    ...args,
  ]);
}

export function timeMedsem(...args: string[]): Usage {
  const file = scratchPath("usage.json");
  const hook = new URL("usage-hook.js", import.meta.url).href;
  const timed = timeProcess(process.execPath, ["--import", hook, builtFile("cli.js"), ...args], {
    USAGE_FILE: file,
  });
  return { ...timed, ...JSON.parse(readFileSync(file, "utf8")) };
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

export function formatSeconds(seconds: number): string {
  return `${seconds < 100 ? seconds.toPrecision(seconds < 1 ? 2 : 3) : Math.round(seconds)} s`;
}
