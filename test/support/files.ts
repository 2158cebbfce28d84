import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

const root = mkdtempSync(join(tmpdir(), "medsem-test-"));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A path in a new folder, which is removed after the test file has run. */
export function scratchPath(name) {
  return join(mkdtempSync(join(root, "t-")), name);
}

export function scratchFile(name, content) {
  const path = scratchPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export function jsonLines(records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}
