import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Runs the built command line. The last argument may be options for `spawnSync`. */
export function medsem(...args) {
  const options = typeof args.at(-1) === "object" ? args.pop() : {};
  return spawnSync(process.execPath, [CLI, ...args.map(String)], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    ...options,
  });
}

/** Runs a command that must succeed, and returns its JSON. */
export function medsemJson(...args) {
  const { status, stdout, stderr } = medsem(...args, "--json");
  if (status !== 0) throw new Error(`medsem ${args.join(" ")} exited ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
