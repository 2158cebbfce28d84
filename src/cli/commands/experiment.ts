import { join } from "node:path";
import type { Command } from "commander";
import { CORRELATION_LABELS, formatFigure } from "../../evaluation/agreement.js";
import { experiment } from "../../evaluation/experiment.js";
import type { Experiment } from "../../evaluation/run-plan.js";
import { describeTrial } from "../../evaluation/splits.js";
import { defineCommand } from "../options.js";
import { type JsonFlag, print, showProgress, table, warn } from "../output.js";

export function register(program: Command): void {
  defineCommand(
    program,
    "experiment <plan>",
    "compare measures over several models and rated sets, and write a report with figures",
    "medsem experiment plan.json --out results",
    'where plan.json is {"models": {"notes": "notes.model"}, "sets": {"ours": "rated-pairs.csv"}}',
  )
    .requiredOption("--out <folder>", "where to write report.html, figures/ and tables/")
    .action(async (plan: string, flags: JsonFlag & { out: string }) => {
      const result = await experiment(plan, { out: flags.out, onProgress: showProgress, onWarning: warn });
      print(flags, result, () => [...render(result), `The report is ${join(flags.out, "report.html")}.`]);
    });
}

function render({ correlation, means, trials, splits }: Experiment): string[] {
  const measureRows = means.map((mean, at) => [
    mean.measure,
    ...[...trials.map(({ results }) => results[at][correlation]), mean.correlation].map((value) =>
      formatFigure(value),
    ),
  ]);
  const splitRows = splits.flatMap(({ train, test, ppmi, results }) =>
    results.map(({ measure, gamma, tested }) => [
      describeTrial(test),
      describeTrial(train),
      measure,
      formatFigure(gamma, 2),
      formatFigure(tested),
      formatFigure(ppmi),
    ]),
  );
  return [
    ...table([CORRELATION_LABELS[correlation], ...trials.map(describeTrial), "Mean"], measureRows),
    "",
    ...(splitRows.length === 0
      ? []
      : [...table(["Test", "Trained on", "Measure", "Gamma", "Tested", "ppmi"], splitRows), ""]),
  ];
}
