/** An experiment's folder: the page, its figures, and its tables. */

import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { toCsv } from "../formats/table/write.js";
import { Model } from "../model/model.js";
import { toLatex } from "../reports/latex.js";
import { makeFolder } from "../storage/files.js";
import { checkOutput, type OutputRules, writeOutput } from "../storage/output.js";
import { experimentFigures } from "./figures.js";
import type { CheckedPlan } from "./plan.js";
import { filesOf } from "./read-plan.js";
import { renderExperiment } from "./report-page.js";
import type { Experiment } from "./run-plan.js";
import { experimentTables } from "./tables.js";

const PAGE = "report.html";

/**
 * Checks the folder before the work, and returns the function that fills it. A report of the same plan is replaced;
 * any other file in the way needs `force`, and then nothing is written without it.
 */
export function prepareReport(
  folder: string,
  plan: CheckedPlan,
  force: boolean = false,
): (result: Experiment) => Promise<void> {
  const doctype = `<!doctype html>\n<!-- plan ${hashOf(plan)} -->`;
  const rules: OutputRules = { force, inputs: filesOf(plan) };
  const isEarlierResult = (head: string): boolean => {
    rules.force = head.startsWith(doctype);
    return rules.force;
  };
  checkOutput(join(folder, PAGE), { ...rules, isEarlierResult });
  makeFolder(folder);
  return async (result) => {
    const figures = experimentFigures(result);
    const files = [
      [PAGE, renderExperiment(result, figures).replace("<!doctype html>", doctype)],
      ...figures.map(({ name, svg }) => [join("figures", `${name}.svg`), svg]),
      ...experimentTables(result).flatMap(({ name, rows }) => [
        [join("tables", `${name}.csv`), toCsv(rows)],
        [join("tables", `${name}.tex`), toLatex(rows)],
      ]),
    ].map(([name, content]) => ({ path: join(folder, name), content }));
    for (const { path } of files) checkOutput(path, rules);
    for (const { path, content } of files) await writeOutput(path, content, rules);
  };
}

/** Folders are left out of paths, so that the page is the same on any machine. */
function hashOf(plan: CheckedPlan): string {
  const json = JSON.stringify(plan, (_, value) => {
    const given = value instanceof Model ? value.folder : value;
    return typeof given === "string" ? basename(given) : given;
  });
  return createHash("sha256").update(json).digest("hex").slice(0, 16);
}
