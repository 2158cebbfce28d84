/** Runs examples/paper-plan.json, and prints the paper's table beside ours. An argument names a folder for the report. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatFigure } from "../src/evaluation/agreement.js";
import { experiment } from "../src/evaluation/experiment.js";
import type { Plan, PlannedSet } from "../src/evaluation/plan.js";
import { describeTrial } from "../src/evaluation/splits.js";
import { benchModel, dataPath, medicalTerms, REPOSITORY } from "./support/data.js";
import { printTable } from "./support/report.js";

/** Table 2 of Symonds et al. (2012), in the order of the plan's splits: γ, TE and PPMI. */
const PUBLISHED = [
  ["0.5", "0.6706", "0.4674"],
  ["0.5", "0.6857", "0.6154"],
  ["0.2", "0.7698", "0.7427"],
  ["0.4", "0.8297", "0.8242"],
];

export async function run([out]: readonly string[]): Promise<void> {
  const plan: Plan = JSON.parse(readFileSync(join(REPOSITORY, "examples", "paper-plan.json"), "utf8"));
  for (const name of Object.keys(plan.models))
    plan.models[name] = await benchModel(name, [dataPath("medical", `${name}.jsonl.gz`)], {
      dictionaries: [medicalTerms()],
    });
  for (const set of Object.values(plan.sets ?? {}) as PlannedSet[])
    set.pairs = dataPath("gold", set.pairs as string);
  const { splits, trials, means } = await experiment(plan, { out });
  printTable(
    ["Test", "Trained on", "Paper's γ", "Paper's TE", "Paper's PPMI", "Our γ", "Our `te`", "Our `ppmi`", "p"],
    splits.flatMap(({ test, train, ppmi, results }, at) =>
      results
        .filter(({ measure }) => measure === "te")
        .map(({ gamma, tested, againstPpmi }) => [
          describeTrial(test),
          describeTrial(train),
          ...PUBLISHED[at],
          gamma,
          formatFigure(tested),
          formatFigure(ppmi),
          formatFigure(againstPpmi.p, 2),
        ]),
    ),
  );
  printTable(
    ["Measure", ...trials.map(describeTrial), "Mean"],
    means.map(({ measure, correlation }, at) => [
      `\`${measure}\``,
      ...trials.map(
        ({ results }) => `${formatFigure(results[at].pearson)} (${results[at].scored}/${results[at].pairs})`,
      ),
      formatFigure(correlation),
    ]),
  );
}
