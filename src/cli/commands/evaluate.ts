import type { Command } from "commander";
import { formatFigure, formatInterval, MISSING_NOTES } from "../../evaluation/agreement.js";
import { type EvaluateOptions, type Evaluation, evaluate } from "../../evaluation/evaluate.js";
import { withModel } from "../../open-model.js";
import { withMeasureFlags, withRatingFlags } from "../measure-flags.js";
import { defineCommand } from "../options.js";
import { type JsonFlag, print, table, warn } from "../output.js";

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
  const rows = results.map((result) => [
    result.measure,
    `${result.scored} of ${result.pairs}`,
    formatFigure(result.pearson),
    formatInterval(result.pearsonInterval),
    formatFigure(result.spearman),
    formatInterval(result.spearmanInterval),
  ]);
  return [
    ...table(["Measure", "Pairs scored", "Pearson", "95% interval", "Spearman", "95% interval"], rows),
    "",
    `A pair without a score ${MISSING_NOTES[missing]} (--missing ${missing}).`,
  ];
}
