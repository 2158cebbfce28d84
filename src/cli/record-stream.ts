/** Writes results as they come, so that memory does not grow with the input. */

import { once } from "node:events";
import { type Command, Option } from "commander";
import { MedsemError } from "../errors.js";
import { type Cell, toCsv, toXlsx } from "../formats/table/write.js";
import { writeOutput } from "../storage/output.js";
import { formatCount, quoted } from "../wording.js";
import { withContextFlags } from "./context-flags.js";
import { withInputFlags } from "./input-flags.js";
import { checkOut, type OutFlags, sheetFormat, withOutFlags } from "./out-flags.js";
import { type JsonFlag, plain, stopProgress, table, warn } from "./output.js";

export interface StreamFlags extends JsonFlag, OutFlags {
  csv?: boolean;
}

/** One record in each form of output. */
export interface Layout<T> {
  /** The JSON field that holds the records. */
  field: string;
  /** The columns of a CSV file or workbook, before and after the user's own. */
  before: readonly string[];
  after?: readonly string[];
  cells(record: T): Cell[];
  /** The columns of the table for a reader. */
  header: readonly string[];
  line(record: T): string[];
}

interface HasColumns {
  columns?: Record<string, string>;
}

const BATCH_ROWS = 1000;
const WORKBOOK_ROWS = 200_000;

/** The flags of a command that reads documents for their mentions. */
export function withMentionFlags(command: Command): Command {
  withContextFlags(command).addOption(
    new Option("--csv", "print a table for a spreadsheet, R or pandas").conflicts(["json", "out"]),
  );
  return withInputFlags(withOutFlags(command, "write that table to a .csv or .xlsx file"));
}

/**
 * Writes the records in the form that the flags ask for, and returns their number.
 * `rest` gives the other fields of the JSON value, once all the records have come.
 */
export async function writeRecords<T extends HasColumns>(
  flags: StreamFlags,
  records: AsyncIterable<T> | Iterable<T>,
  layout: Layout<T>,
  rest: () => object = (): object => ({}),
): Promise<number> {
  let count = 0;
  async function* batches(): AsyncGenerator<T[]> {
    let batch: T[] = [];
    for await (const record of records) {
      count++;
      if (batch.push(record) < BATCH_ROWS) continue;
      yield batch;
      batch = [];
    }
    if (batch.length > 0) yield batch;
  }
  if (flags.out !== undefined) {
    checkOut(flags);
    await writeOutput(flags.out, encode(flags.out, sheetRows(batches(), layout)), flags);
    if (flags.json) await emit(`${JSON.stringify({ out: flags.out, ...rest() }, null, 2)}\n`);
  } else if (flags.csv) for await (const rows of sheetRows(batches(), layout)) await emit(toCsv(rows));
  else if (flags.json) await emitJson(batches(), layout.field, rest);
  else
    for await (const batch of batches())
      await emit(
        `${table(
          layout.header,
          batch.map((record) => layout.line(record).map(plain)),
        ).join("\n")}\n\n`,
      );
  return count;
}

async function emit(text: string): Promise<void> {
  if (process.stdout.isTTY) stopProgress();
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

async function emitJson(batches: AsyncIterable<object[]>, field: string, rest: () => object): Promise<void> {
  const opening = `{\n  "${field}": [`;
  let lead = opening;
  for await (const batch of batches) {
    await emit(lead + batch.map((record) => `\n    ${JSON.stringify(record)}`).join(","));
    lead = ",";
  }
  const others = JSON.stringify(rest(), null, 2);
  await emit(`${lead === opening ? opening : "\n  "}]${others === "{}" ? "\n}" : `,${others.slice(1)}`}\n`);
}

/** The header, then the rows. The user's columns are those of the first batch. */
async function* sheetRows<T extends HasColumns>(
  batches: AsyncIterable<T[]>,
  { before, after = [], cells }: Layout<T>,
): AsyncGenerator<Cell[][]> {
  let own: string[] | undefined;
  const seen = new Set<string>();
  for await (const batch of batches) {
    for (const name of new Set(batch.flatMap(({ columns = {} }) => Object.keys(columns)))) {
      if (own && !seen.has(name))
        warn(
          `The column ${quoted(name)} is left out, since the first rows lack it. Name it with --keep-columns.`,
        );
      seen.add(name);
    }
    if (!own) {
      own = [...seen];
      yield [distinct([...before, ...own, ...after])];
    }
    const names = own;
    yield batch.map((record) =>
      cells(record).toSpliced(before.length, 0, ...names.map((name) => keptCell(record.columns?.[name]))),
    );
  }
  if (!own) yield [distinct([...before, ...after])];
}

/** A number of the user's stays one, as "-3.50" would not if it were guarded as text. Codes such as "007" stay as they are. */
function keptCell(value: string = ""): Cell {
  const isNumber = /^-\d{1,15}\.\d+$/.test(value) || (/\d/.test(value) && String(Number(value)) === value);
  return isNumber ? Number(value) : value;
}

/** R and pandas rename a repeated column without a word. */
function distinct(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (let suffix = 2; taken.has(unique); suffix++) unique = `${name}_${suffix}`;
    if (unique !== name)
      warn(`Two columns are named ${quoted(name)}. The later is written as ${quoted(unique)}.`);
    taken.add(unique);
    return unique;
  });
}

async function* encode(file: string, batches: AsyncIterable<Cell[][]>): AsyncGenerator<string | Buffer> {
  if (sheetFormat(file) === "xlsx") yield await toXlsx(await allRows(batches, file));
  else for await (const rows of batches) yield toCsv(rows);
}

async function allRows(batches: AsyncIterable<Cell[][]>, file: string): Promise<Cell[][]> {
  const rows: Cell[][] = [];
  for await (const batch of batches) {
    if (rows.push(...batch) <= WORKBOOK_ROWS) continue;
    const message = `A workbook is limited to ${formatCount(WORKBOOK_ROWS)} rows. End --out in .csv.`;
    throw new MedsemError("over-limit", message, { file });
  }
  return rows;
}
