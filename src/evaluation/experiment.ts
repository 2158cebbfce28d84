/** The paper's study, over any models, rated sets and measures. */

import { mkdir } from "node:fs/promises";
import type { Progress } from "../documents/inputs.js";
import type { Warn } from "../errors.js";
import type { Plan } from "./plan.js";
import type { Experiment } from "./run-plan.js";

export interface ExperimentOptions {
  /** A folder for `report.html`, with the figures as SVG and the numbers as CSV. */
  out?: string;
  onProgress?: (progress: Progress) => void;
  onWarning?: Warn;
}

/** Scores every rated set of a plan on every model by every measure, and compares the measures. */
export async function experiment(plan: string | Plan, options: ExperimentOptions = {}): Promise<Experiment> {
  const { out } = options;
  const checked = await (await import("./plan.js")).loadPlan(plan);
  // A folder that cannot be made should be known before the work.
  if (out !== undefined) await mkdir(out, { recursive: true });
  const result = await (await import("./run-plan.js")).runPlan(checked, options);
  if (out !== undefined) await (await import("./report-page.js")).writeReport(out, result);
  return result;
}
