import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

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

/** Starts the built command line. `ended` gives its status and output. */
export function startMedsem(...args) {
  const child = spawn(process.execPath, [CLI, ...args.map(String)]);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  return { child, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
}

/** Runs the command line as on a full disk: no file may grow past this many blocks of 512 bytes. */
export function medsemOnFullDisk(blocks, ...args) {
  const script = `ulimit -f ${blocks} && exec "$@"`;
  return spawnSync("sh", ["-c", script, "sh", process.execPath, CLI, ...args.map(String)], {
    encoding: "utf8",
  });
}

/** A refusal is one line that matches, with no stack trace and nothing on standard output. */
export function expectRefusal({ status, stdout, stderr }, message, expectedStatus = 2) {
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^error: /m);
  expect(stderr).not.toMatch(/^\s+at |MEDSEM_DEBUG/m);
  expect({ status, stdout }).toEqual({ status: expectedStatus, stdout: "" });
}
