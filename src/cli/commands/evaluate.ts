import type { Command } from "commander";
import type { Missing } from "../../evaluation/agreement.js";
import { type EvaluateOptions, type Evaluation, evaluate } from "../../evaluation/evaluate.js";
import type { Interval } from "../../numeric/correlation.js";
import { withModel } from "../../open-model.js";
import { defineCommand, withMeasureFlags, withRatingFlags } from "../options.js";
import { decimal, type JsonFlag, print, table, warn } from "../output.js";

const MISSING_NOTES: Readonly<Record<Missing, string>> = {
  median: "gets the median of the others",
  zero: "gets 0",
  drop: "is left out",
};

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "evaluate <model> <pairs>",
    "correlate the model's scores with people's ratings",
    "medsem evaluate notes.model MiniMayoSRS.csv --score-column Physicians",
  );
  withRatingFlags(withMeasureFlags(command, true)).action(
    (folder: string, pairs: string, flags: EvaluateOptions & JsonFlag) =>
      withModel(folder, async (model) =>
        print(flags, await evaluate(model, pairs, { ...flags, onWarning: warn }), render),
      ),
  );
}

function render({ missing, results }: Evaluation): string[] {
  const span = (interval: Interval | null): string =>
    interval?.map((end) => decimal(end, 2)).join(" to ") ?? "-";
  const rows = results.map((result) => [
    result.measure,
    `${result.scored} of ${result.pairs}`,
    decimal(result.pearson),
    span(result.pearsonInterval),
    decimal(result.spearman),
    span(result.spearmanInterval),
  ]);
  return [
    ...table(["Measure", "Pairs scored", "Pearson", "95% interval", "Spearman", "95% interval"], rows),
    "",
    `A pair without a score ${MISSING_NOTES[missing]} (--missing ${missing}).`,
  ];
}
