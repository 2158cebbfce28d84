import { type Command, Option } from "commander";
import { toCsv } from "../../formats/table/write.js";
import { withModel } from "../../open-model.js";
import { type ScoreOptions, type Scores, score } from "../../queries/score.js";
import { formatCount } from "../../wording.js";
import { withEncodingFlag } from "../input-flags.js";
import { withMeasureFlags } from "../measure-flags.js";
import { defineCommand } from "../options.js";
import { decimal, type JsonFlag, print, table, warn } from "../output.js";

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "score <model> <pairs>",
    "score every pair in a table with the columns term1 and term2",
    "medsem score notes.model pairs.csv --csv > scores.csv",
  ).addOption(new Option("--csv", "print a table for a spreadsheet").conflicts("json"));
  withEncodingFlag(withMeasureFlags(command)).action(
    (folder: string, pairs: string, flags: ScoreOptions & JsonFlag & { csv?: boolean }) =>
      withModel(folder, async (model) => {
        const scores = await score(model, pairs, { ...flags, onWarning: warn });
        if (flags.csv) process.stdout.write(asCsv(scores));
        else print(flags, scores, render);
      }),
  );
}

function render({ measure, pairs }: Scores): string[] {
  return table(
    ["Term 1", "Term 2", measure, "Documents 1", "Documents 2", "Note"],
    pairs.map(({ a, b, score, status }) => [
      a.input,
      b.input,
      decimal(score),
      formatCount(a.documents),
      formatCount(b.documents),
      status === "scored" ? "" : status,
    ]),
  );
}

function asCsv({ measure, pairs }: Scores): string {
  return toCsv([
    ["term1", "term2", "score", "measure", "status", "id1", "id2", "documents1", "documents2"],
    ...pairs.map(({ a, b, score, status }) => [
      a.input,
      b.input,
      score,
      measure,
      status,
      a.id,
      b.id,
      a.documents,
      b.documents,
    ]),
  ]);
}
