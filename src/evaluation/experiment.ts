import type { Plan } from "./plan.js";
import type { Experiment, RunOptions } from "./run-plan.js";

export interface ExperimentOptions extends RunOptions {
  /** A folder for `report.html`, with the figures as SVG and the numbers as CSV and LaTeX. */
  out?: string;
  /** Replace files of those names that are not an earlier report of this plan. */
  force?: boolean;
}

/**
 * Scores every rated set of a plan on every model by every measure, runs its retrieval trials, and tests the differences.
 *
 * @example
 * const { means } = await experiment({ models: { notes: "notes.model" }, sets: { ours: "pairs.csv" } }, { out: "results" });
 */
export async function experiment(plan: string | Plan, options: ExperimentOptions = {}): Promise<Experiment> {
  const { out, force } = options;
  const checked = await (await import("./read-plan.js")).loadPlan(plan);
  const write =
    out === undefined ? undefined : (await import("./write-report.js")).prepareReport(out, checked, force);
  const result = await (await import("./run-plan.js")).runPlan(checked, options);
  await write?.(result);
  return result;
}
