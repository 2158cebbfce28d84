import type { Command } from "commander";
import { formatFigure, formatInterval, MISSING_NOTES } from "../../evaluation/agreement.js";
import { type EvaluateOptions, type Evaluation, evaluate } from "../../evaluation/evaluate.js";
import type { Cell } from "../../formats/table/write.js";
import { withModel } from "../../open-model.js";
import { withMeasureFlags, withRatingFlags } from "../measure-flags.js";
import { defineCommand, toNumber, withCsvFlags } from "../options.js";
import { type CsvFlags, type JsonFlag, print, table, warn } from "../output.js";

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "evaluate <model> <pairs>",
    "correlate the model's scores with people's ratings",
    "medsem evaluate notes.model MiniMayoSRS.csv --score-column Physicians",
  ).option("--resamples <n>", "how many lie behind each interval (default: 1000)", toNumber);
  withCsvFlags(withRatingFlags(withMeasureFlags(command, true))).action(
    (folder: string, pairs: string, flags: EvaluateOptions & JsonFlag & CsvFlags) =>
      withModel(folder, async (model) =>
        print(flags, await evaluate(model, pairs, { ...flags, onWarning: warn }), render, rows),
      ),
  );
}

function rows({ results }: Evaluation): Cell[][] {
  return [
    [
      "measure",
      "pairs",
      "scored",
      "pearson",
      "pearson_low",
      "pearson_high",
      "spearman",
      "spearman_low",
      "spearman_high",
    ],
    ...results.map(
      ({ measure, pairs, scored, pearson, pearsonInterval: r, spearman, spearmanInterval: rho }) => [
        ...[measure, pairs, scored, pearson, r?.[0], r?.[1], spearman, rho?.[0], rho?.[1]],
      ],
    ),
  ];
}

function render({ missing, results }: Evaluation): string[] {
  const lines = results.map((result) => [
    result.measure,
    `${result.scored} of ${result.pairs}`,
    formatFigure(result.pearson),
    formatInterval(result.pearsonInterval),
    formatFigure(result.spearman),
    formatInterval(result.spearmanInterval),
  ]);
  return [
    ...table(["Measure", "Pairs scored", "Pearson", "95% interval", "Spearman", "95% interval"], lines),
    "",
    `A pair without a score ${MISSING_NOTES[missing]} (--missing ${missing}).`,
  ];
}
