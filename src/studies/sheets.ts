/** Spreadsheets that go out to judges on other computers, and the verdict files that come back. */

import { statSync } from "node:fs";
import { MedsemError } from "../errors.js";
import type { ReadOptions } from "../formats/input/bad-records.js";
import { sourceName } from "../formats/input/open.js";
import { type NamedRow, readColumns, type Source } from "../formats/table/read.js";
import { type Cell, toCsv, toXlsx } from "../formats/table/write.js";
import { markExample } from "../model/examples.js";
import { oneOf } from "../options.js";
import { counted, fold, listed, quoted } from "../wording.js";
import type { AuditItem } from "./audit.js";
import { isRelation, PLAIN_VERDICTS, RELATIONS, type Verdict } from "./decisions.js";
import { KINDS } from "./kinds/all.js";
import { digest, throwAll } from "./names.js";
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

/** The answers that a question takes. A term's relation says more than a plain yes. */
export function listAnswers(verdicts: readonly Verdict[]): string {
  return listed(verdicts.some(isRelation) ? [...RELATIONS, "no", "unsure"] : verdicts);
}

/**
 * Open rounds as one sheet, with a column for the verdicts. Every row asks its question, since a sheet
 * travels without a manual and its rows may be sorted.
 *
 * @example await writeFile("round.xlsx", await roundSheet([await study.next("lost job")], { format: "xlsx" }));
 */
export function roundSheet(rounds: Round[], options: SheetOptions): Promise<Buffer> {
  type Row = Omit<Round, "candidates"> & Candidate;
  const rows = rounds.flatMap(({ candidates, ...round }) => candidates.map((one) => ({ ...round, ...one })));
  const { asks, noun, verdicts, entries } = KINDS[rounds[0]?.kind ?? "patterns"];
  const question: Column<Row>[] = [
    ["question", 26, (row) => `${row.question} ${listAnswers(verdicts)}`],
    ["verdict", 10, (row) => row.verdict],
  ];
  const examples = Array.from({ length: EXAMPLES }, (_, at): Column<Row> => {
    return [`example ${at + 1}`, 50, (row) => row.examples[at] && markExample(row.examples[at])];
  });
  const relation: Column<Row> = ["relation", 11, (row) => row.relation];
  const newDocuments: Column<Row> = ["new documents", 11, (row) => row.newDocuments];
  const ofSentence: Column<Row>[] = [
    [noun, 80, (row) => row.sentence],
    ...question,
    ["document", 16, (row) => row.document],
  ];
  const ofEntry: Column<Row>[] = [
    ["seed", 16, (row) => row.seed],
    [noun, 24, (row) => row.words.join(" ")],
    ...question,
    ...(entries.hasRelations ? [relation] : []),
    ["count", 8, (row) => row.count],
    ...(rows.some((row) => row.newDocuments !== undefined) ? [newDocuments] : []),
    ...examples,
  ];
  const columns: Column<Row>[] = [
    ["category", 16, (row) => row.category],
    ...(asks === "sentence" ? ofSentence : ofEntry),
    ["round", 7, (row) => row.round],
  ];
  return writeSheet(rows, columns, options);
}

/** Twice this many UTF-16 units still fit a spreadsheet's cell. */
const CELL_PIECES = /.{1,16000}/gsu;

/**
 * An audit as a sheet. A long document runs on in further columns.
 *
 * @example await writeFile("audit.xlsx", await auditSheet(study.auditItems(), { format: "xlsx" }));
 */
export function auditSheet(items: AuditItem[], options: SheetOptions): Promise<Buffer> {
  const rows = items.map((item) => ({ ...item, pieces: item.text.match(CELL_PIECES) ?? [] }));
  type Row = (typeof rows)[number];
  const mostPieces = rows.reduce((most, { pieces }) => Math.max(most, pieces.length), 1);
  const texts = Array.from({ length: mostPieces }, (_, at): Column<Row> => {
    return [at === 0 ? "text" : `text ${at + 1}`, 110, (row) => row.pieces[at]];
  });
  const columns: Column<Row>[] = [
    ["category", 18, (row) => row.category],
    ["question", 26, (row) => `${row.question} ${listAnswers(PLAIN_VERDICTS)}`],
    ["verdict", 10, (row) => row.verdict],
    ...texts,
  ];
  return writeSheet(rows, columns, options);
}

async function writeSheet<Row extends { id: string; verdict?: Verdict }>(
  rows: Row[],
  own: Column<Row>[],
  { format, judge }: SheetOptions,
): Promise<Buffer> {
  const columns: Column<Row>[] = [...own, ["id", 16, (row) => row.id]];
  if (judge !== undefined) columns.push(["judge", 12, () => judge]);
  // Tells a sheet that is out of date: which sheet this is, and the verdict that each row had in it.
  const name = `s${digest([judge, rows.map(({ id, verdict }) => [id, verdict])]).slice(0, 8)}`;
  columns.push(["sheet", 18, (row) => `${name}:${row.verdict ?? "none"}`]);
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

/**
 * Reads a table with the columns `id` and `verdict`, for `Study.judge`. Rows without a verdict are passed over.
 *
 * @example study.judge(await readVerdicts("round.xlsx"));
 */
export async function readVerdicts(
  source: Source,
  options: ReadOptions & { judge?: string } = {},
): Promise<Answer[]> {
  const { answers, faults } = await readVerdictRows(source, options);
  throwAll(faults, `The file has ${counted(faults.length, "fault")}:`);
  return answers;
}

/** The same, with the faulty rows set aside, so that they can be named together with those that the study refuses. */
export async function readVerdictRows(
  source: Source,
  options: ReadOptions & { judge?: string },
): Promise<{ answers: Answer[]; faults: MedsemError[] }> {
  const all = await readColumns(source, {
    ...options,
    required: { id: ["id"], verdict: ["verdict"] },
    optional: { judge: ["judge"], relation: ["relation"], sheet: ["sheet"] },
  });
  const rows = all.filter(({ values }) => values.verdict !== "");
  if (rows.length === 0) {
    const message = "The file holds no verdict. Write yes, no or unsure in the verdict column, and save it.";
    throw new MedsemError("bad-input", message, { file: sourceName(source) });
  }
  // A table that is no sheet of ours is known again by its content and the time at which it was saved.
  const saved = typeof source === "string" ? statSync(source, { throwIfNoEntry: false })?.mtimeMs : undefined;
  const table =
    saved === undefined ? undefined : `t${digest([saved, rows.map(({ values }) => values)]).slice(0, 12)}`;
  const read = rows.map((row) => toAnswer(row, options.judge, table));
  return {
    answers: read.filter((one): one is Answer => !(one instanceof MedsemError)),
    faults: read.filter((one) => one instanceof MedsemError),
  };
}

function toAnswer(
  { place, values }: NamedRow<"id" | "verdict", "judge" | "relation" | "sheet">,
  judge: string | undefined,
  table: string | undefined,
): Answer | MedsemError {
  const fault = (message: string): MedsemError => new MedsemError("bad-input", message, place);
  if (values.id === "") return fault("The row has a verdict but no id. Copy the id from the round.");
  if (judge !== undefined && values.judge && fold(values.judge) !== fold(judge))
    return fault(
      `The row is for the judge ${quoted(values.judge)}, not ${quoted(judge)}. Correct one of them.`,
    );
  const [, sheet, shown] = /^(s[0-9a-f]{8}):([a-z]+)$/.exec(fold(values.sheet ?? "")) ?? [];
  const answer = {
    id: values.id,
    verdict: parseVerdict(values.verdict),
    judge: values.judge || judge,
    replaces: shown === "none" ? null : (shown as Verdict | undefined),
    source: sheet ?? table,
    place,
  };
  const relation = fold(values.relation ?? "");
  if (answer.verdict !== "yes" || relation === "") return answer;
  if (isRelation(relation)) return { ...answer, verdict: relation };
  return fault(`${quoted(relation)} is not a relation. Write ${listed(RELATIONS)}.`);
}
