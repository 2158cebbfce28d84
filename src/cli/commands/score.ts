import type { Command } from "commander";
import { withModel } from "../../open-model.js";
import { type ScoreOptions, type Scores, score } from "../../queries/score.js";
import { scoreTable } from "../../queries/score-table.js";
import { formatCount } from "../../wording.js";
import { withEncodingFlag } from "../input-flags.js";
import { withMeasureFlags } from "../measure-flags.js";
import { defineCommand, withCsvFlags } from "../options.js";
import { type CsvFlags, decimal, type JsonFlag, print, table, warn } from "../output.js";

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "score <model> <pairs>",
    "score every pair in a table with the columns term1 and term2",
    "medsem score notes.model pairs.csv --csv > scores.csv",
    "medsem score notes.model pairs.csv --measure adaptive,ppmi",
  );
  withCsvFlags(withEncodingFlag(withMeasureFlags(command, true))).action(
    (folder: string, pairs: string, flags: ScoreOptions & JsonFlag & CsvFlags) =>
      withModel(folder, async (model) =>
        print(flags, await score(model, pairs, { ...flags, onWarning: warn }), render, scoreTable),
      ),
  );
}

function render({ measures, pairs }: Scores): string[] {
  return table(
    ["Term 1", "Term 2", ...measures, "Documents 1", "Documents 2", "Note"],
    pairs.map(({ a, b, scores, status }) => [
      a.input,
      b.input,
      ...measures.map((measure) => decimal(scores[measure])),
      formatCount(a.documents),
      formatCount(b.documents),
      status === "scored" ? "" : status,
    ]),
  );
}
