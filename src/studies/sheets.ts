/** Spreadsheets that go out to judges on other computers, and the verdict files that come back. */

import { MedsemError } from "../errors.js";
import type { ReadOptions } from "../formats/input/bad-records.js";
import { sourceName } from "../formats/input/open.js";
import { type NamedRow, readColumns, type Source } from "../formats/table/read.js";
import { type Cell, toCsv, toXlsx } from "../formats/table/write.js";
import { markExample } from "../model/examples.js";
import { oneOf } from "../options.js";
import { fold, listed, quoted } from "../wording.js";
import type { AuditItem } from "./audit.js";
import { isRelation, RELATIONS, type Verdict } from "./decisions.js";
import { type Candidate, EXAMPLES, type Round } from "./rounds.js";
import type { Answer } from "./verdicts.js";

const SHEET_FORMATS = ["csv", "xlsx"] as const;
export type SheetFormat = (typeof SHEET_FORMATS)[number];

export interface SheetOptions {
  format: SheetFormat;
  /** Written into every row, so that the sheet cannot be recorded as another judge's. */
  judge?: string;
}

type Column<Row> = [name: string, width: number, cell: (row: Row) => Cell];

/** Every row asks its question, since a sheet travels without a manual and its rows may be sorted. */
const PATTERN_QUESTION = "Does it name an event of this category? yes, no or unsure";
const TERM_QUESTION = "How does it stand to the seed in this text? same, narrower, suggests, no or unsure";

function auditQuestion({ category, countOthers }: AuditItem): string {
  const whose = countOthers ? "anybody" : "its own subject (the patient or the writer)";
  return `Does the text report a case of ${quoted(category)} as a fact about ${whose}? yes, no or unsure`;
}

/** Open rounds as one sheet, with a column for the verdicts. */
export function roundSheet(rounds: Round[], options: SheetOptions): Promise<Buffer> {
  type Row = Omit<Round, "candidates"> & Candidate;
  const rows = rounds.flatMap(({ candidates, ...round }) => candidates.map((one) => ({ ...round, ...one })));
  const isTermList = rounds.some(({ length }) => length === null);
  const examples = Array.from({ length: EXAMPLES }, (_, at): Column<Row> => {
    return [`example ${at + 1}`, 50, (row) => row.examples[at] && markExample(row.examples[at])];
  });
  const relation: Column<Row> = ["relation", 11, (row) => row.relation];
  const columns: Column<Row>[] = [
    ["category", 16, (row) => row.category],
    ["seed", 16, (row) => row.seed],
    [isTermList ? "term" : "pattern", 24, (row) => row.words.join(" ")],
    ["question", 26, () => (isTermList ? TERM_QUESTION : PATTERN_QUESTION)],
    ["verdict", 10, (row) => row.verdict],
    ...(isTermList ? [relation] : []),
    ["count", 8, (row) => row.count],
    ...examples,
    ["round", 7, (row) => row.round],
  ];
  return writeSheet(rows, columns, options);
}

/** Twice this many UTF-16 units still fit a spreadsheet's cell. */
const CELL_PIECES = /.{1,16000}/gsu;

/** An audit as a sheet. A long document runs on in further columns. */
export function auditSheet(items: AuditItem[], options: SheetOptions): Promise<Buffer> {
  const rows = items.map((item) => ({ ...item, pieces: item.text.match(CELL_PIECES) ?? [] }));
  type Row = (typeof rows)[number];
  const mostPieces = rows.reduce((most, { pieces }) => Math.max(most, pieces.length), 1);
  const texts = Array.from({ length: mostPieces }, (_, at): Column<Row> => {
    return [at === 0 ? "text" : `text ${at + 1}`, 110, (row) => row.pieces[at]];
  });
  const columns: Column<Row>[] = [
    ["category", 18, (row) => row.category],
    ["question", 26, (row) => auditQuestion(row)],
    ["verdict", 10, (row) => row.verdict],
    ...texts,
  ];
  return writeSheet(rows, columns, options);
}

async function writeSheet<Row extends { id: string }>(
  rows: Row[],
  own: Column<Row>[],
  { format, judge }: SheetOptions,
): Promise<Buffer> {
  const columns: Column<Row>[] = [...own, ["id", 16, (row) => row.id]];
  if (judge !== undefined) columns.push(["judge", 12, () => judge]);
  const cells = [columns.map(([name]) => name), ...rows.map((row) => columns.map(([, , cell]) => cell(row)))];
  if (oneOf("The format", format, SHEET_FORMATS) === "xlsx")
    return toXlsx(cells, { widths: columns.map(([, width]) => width) });
  // Without the byte order mark, Excel garbles everything outside ASCII.
  return Buffer.from(`\ufeff${toCsv(cells)}`);
}

const SPELLINGS = new Map<string, Verdict | null>([
  ["y", "yes"],
  ["n", "no"],
  ["u", "unsure"],
  ["?", "unsure"],
  ["withdraw", null],
]);

/** A typed verdict in its standard spelling. The study refuses what is none. */
export function parseVerdict(typed: string): Verdict | null {
  const spelling = SPELLINGS.get(fold(typed));
  return spelling === undefined ? (fold(typed) as Verdict) : spelling;
}

/** Reads a table with the columns `id` and `verdict`, for `Study.judge`. Rows without a verdict are passed over. */
export async function readVerdicts(
  source: Source,
  options: ReadOptions & { judge?: string } = {},
): Promise<Answer[]> {
  const rows = await readColumns(source, {
    ...options,
    required: { id: ["id"], verdict: ["verdict"] },
    optional: { judge: ["judge"], relation: ["relation"] },
  });
  const answers = rows
    .filter(({ values }) => values.verdict !== "")
    .map((row) => toAnswer(row, options.judge));
  if (answers.length > 0) return answers;
  const message = "The file holds no verdict. Write yes, no or unsure in the verdict column, and save it.";
  throw new MedsemError("bad-input", message, { file: sourceName(source) });
}

function toAnswer(
  { place, values }: NamedRow<"id" | "verdict", "judge" | "relation">,
  judge?: string,
): Answer {
  const fault = (message: string): MedsemError => new MedsemError("bad-input", message, place);
  if (values.id === "") throw fault("The row has a verdict but no id. Copy the id from the round.");
  if (judge !== undefined && values.judge && fold(values.judge) !== fold(judge)) {
    throw fault(
      `The row is for the judge ${quoted(values.judge)}, not ${quoted(judge)}. Correct one of them.`,
    );
  }
  const answer = {
    id: values.id,
    verdict: parseVerdict(values.verdict),
    judge: values.judge || judge,
    place,
  };
  const relation = fold(values.relation ?? "");
  if (answer.verdict !== "yes" || relation === "") return answer;
  if (isRelation(relation)) return { ...answer, verdict: relation };
  throw fault(`${quoted(relation)} is not a relation. Write ${listed(RELATIONS)}.`);
}
