import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, it } from "vitest";

/** A suite that needs something outside the checkout: skipped with the reason, but failed in CI. */
export function describeNeeding(found, missing, title, suite) {
  if (found) return describe(title, suite);
  return describe(title, () => {
    it(`needs ${missing}`, (context) => {
      if (process.env.CI) throw new Error(`CI must provide ${missing}.`);
      context.skip(`${missing} is missing`);
    });
  });
}

export function dataPath(...parts) {
  return join(process.env.MEDSEM_DATA ?? "", ...parts);
}

export function describeWithData(title, suite) {
  const found = process.env.MEDSEM_DATA && existsSync(dataPath("gold"));
  return describeNeeding(found, "the data folder named by MEDSEM_DATA", title, suite);
}

export function findProgram(...names) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
