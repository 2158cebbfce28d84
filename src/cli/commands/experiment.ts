import { join } from "node:path";
import type { Command } from "commander";
import { CORRELATION_LABELS, formatFigure } from "../../evaluation/agreement.js";
import { experiment } from "../../evaluation/experiment.js";
import type { Experiment } from "../../evaluation/run-plan.js";
import { describeTrial } from "../../evaluation/splits.js";
import { experimentTables } from "../../evaluation/tables.js";
import { METRIC_LABELS, METRICS } from "../../search/metrics.js";
import { defineCommand, withCsvFlags } from "../options.js";
import { type CsvFlags, type JsonFlag, print, showProgress, table, warn } from "../output.js";

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "experiment <plan>",
    "compare measures on rated pairs, or search methods on judged queries, and write a report with figures",
    "medsem experiment plan.json --out results",
    'where plan.json is {"models": {"notes": "notes.model"}, "sets": {"ours": "rated-pairs.csv"}}',
  );
  withCsvFlags(command)
    .requiredOption("--out <folder>", "where to write report.html, figures/ and tables/")
    .option("--force", "replace files of those names that are not an earlier report of this plan")
    .action(async (plan: string, flags: JsonFlag & CsvFlags & { out: string; force?: boolean }) => {
      const result = await experiment(plan, {
        out: flags.out,
        force: flags.force,
        onProgress: showProgress,
        onWarning: warn,
      });
      print(
        flags,
        result,
        () => [...render(result), `The report is ${join(flags.out, "report.html")}.`],
        () =>
          experimentTables(result).find(({ name }) => name === "correlations" || name === "retrieval")
            ?.rows ?? [],
      );
    });
}

function render({ correlation, means, trials, splits, retrieval }: Experiment): string[] {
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
    ...(trials.length === 0
      ? []
      : [...table([CORRELATION_LABELS[correlation], ...trials.map(describeTrial), "Mean"], measureRows), ""]),
    ...(splitRows.length === 0
      ? []
      : [...table(["Test", "Trained on", "Measure", "Gamma", "Tested", "ppmi"], splitRows), ""]),
    ...retrieval.flatMap(({ name, results }) => [
      ...table(
        [name, ...METRICS.map((metric) => METRIC_LABELS[metric])],
        results.map(({ method, metrics }) => [
          method,
          ...METRICS.map((metric) => formatFigure(metrics[metric].mean, 4)),
        ]),
      ),
      "",
    ]),
  ];
}
