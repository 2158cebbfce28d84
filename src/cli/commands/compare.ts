import type { Command } from "commander";
import type { Cell } from "../../formats/table/write.js";
import type { Example } from "../../model/examples.js";
import { withModel } from "../../open-model.js";
import { type CompareOptions, type Comparison, compare, type ScoreStatus } from "../../queries/compare.js";
import { formatCount } from "../../wording.js";
import { withMeasureFlags } from "../measure-flags.js";
import { defineCommand, toNumber, withCsvFlags } from "../options.js";
import { type CsvFlags, decimal, exampleLine, facts, type JsonFlag, print, table, warn } from "../output.js";

const STATUS_NOTES: Readonly<Record<ScoreStatus, string>> = {
  unknown: ": no score, since there is no evidence about a term",
  estimated: ": estimated from a term's words",
  rare: ": too rare to trust",
  unrelated: ": unrelated in this corpus",
  scored: "",
};

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "compare <model> <term1> <term2>",
    "score two terms, and show the evidence",
    'medsem compare notes.model "heart attack" aspirin',
  )
    .option("--contexts <n>", "shared contexts to show (default: 10)", toNumber)
    .option("--examples <n>", "sentences to show of each kind (default: 2)", toNumber);
  withCsvFlags(withMeasureFlags(command)).action(
    (folder: string, a: string, b: string, flags: CompareOptions & JsonFlag & CsvFlags) =>
      withModel(folder, async (model) =>
        print(flags, await compare(model, a, b, { ...flags, onWarning: warn }), render, csvRows),
      ),
  );
}

function csvRows(comparison: Comparison): Cell[][] {
  const columns = [
    "score",
    "measure",
    "status",
    "paradigmatic",
    "syntagmatic",
    "gamma",
    "together",
    "expected",
  ] as const;
  const { a, b } = comparison;
  return [
    ["term1", "term2", ...columns, "id1", "id2", "documents1", "documents2"],
    [a.input, b.input, ...columns.map((column) => comparison[column]), a.id, b.id, a.documents, b.documents],
  ];
}

function render(comparison: Comparison): string[] {
  const { measure, score, status, gamma, a, b, together, expected, contexts, examples } = comparison;
  const side = (value: number | undefined, weight: number): string | undefined =>
    value === undefined ? undefined : `${decimal(value)} at weight ${decimal(weight, 2)}`;
  return [
    ...facts({
      Score: `${decimal(score)} by ${measure}${STATUS_NOTES[status]}`,
      "Same kind": side(comparison.paradigmatic, gamma ?? 0),
      "Goes with": side(comparison.syntagmatic, 1 - (gamma ?? 0)),
      Together: `${formatCount(together)} of ${formatCount(comparison.documents)} documents, against ${decimal(expected, 1)} by chance`,
      "Shared contexts": contexts.map(({ name }) => name).join(", ") || undefined,
    }),
    "",
    ...table(
      ["Term", "Match", "Id", "Name", "Documents"],
      [a, b].map(({ input, match, id, name, documents }) => [input, match, id, name, formatCount(documents)]),
    ),
    ...section("From documents with both", examples.together),
    ...section(a.name, examples.a),
    ...(a.id === b.id ? [] : section(b.name, examples.b)),
  ];
}

function section(title: string, examples: readonly Example[]): string[] {
  return examples.length === 0
    ? []
    : ["", `${title}:`, ...examples.map((example) => `  ${exampleLine(example)}`)];
}
