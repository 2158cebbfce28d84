/** Writes results as they come, so that memory does not grow with the input. */

import { once } from "node:events";
import { type Command, Option } from "commander";
import { MedsemError } from "../errors.js";
import type { TablePart, TableParts } from "../formats/table/parts.js";
import { csvText, saveTable, tableFormatOf } from "../formats/table/write-parts.js";
import { OFFSET_UNITS } from "../offsets.js";
import type { OmopOptions } from "../queries/mention-columns.js";
import { inBatchesOf } from "../reports/table-layout.js";
import { withContextFlags, withStatusFlag } from "./context-flags.js";
import { withInputFlags } from "./input-flags.js";
import { withCsvFlags, withThreadsFlag } from "./options.js";
import { checkOut, type OutFlags, withOutFlags } from "./out-flags.js";
import {
  type CsvFlags,
  type JsonFlag,
  plain,
  printableCsv,
  printableJson,
  stopProgress,
  table,
} from "./output.js";

export interface StreamFlags extends JsonFlag, CsvFlags, OutFlags, OmopOptions {}

const PRINTED_ROWS = 1000;

/** The flags of a command that reads documents for their mentions. */
export function withMentionFlags(command: Command): Command {
  withOutFlags(
    withCsvFlags(withStatusFlag(withContextFlags(command))),
    "write that table to a .csv, .xlsx or .parquet file",
  )
    .option("--omop", "make that table OMOP's NOTE_NLP")
    .option("--nlp-date <date>", "its nlp_date (default: today)")
    .addOption(
      new Option(
        "--offsets <unit>",
        "what offsets count; Python and R count code points (default: utf-16)",
      ).choices(OFFSET_UNITS),
    );
  return withThreadsFlag(withInputFlags(command));
}

/** Refuses a bad choice of output before the work. `inputs` are all the files that the command reads. */
export function checkStreamFlags(flags: StreamFlags, inputs: readonly string[]): void {
  if (flags.csv && flags.out !== undefined)
    throw new MedsemError("bad-option", "--csv prints the table and --out saves it. Give one.");
  if (flags.omop && flags.json && flags.out === undefined)
    throw new MedsemError("bad-option", "--omop gives a table. Use --csv or --out, not --json.");
  if (flags.out !== undefined) tableFormatOf(flags.out);
  checkOut(flags, inputs);
}

export function wantsTable({ csv, out, omop }: StreamFlags): boolean {
  return Boolean(csv || omop) || out !== undefined;
}

/** Saves the table, or prints it as CSV, and returns its number of rows. */
export async function writeTable(flags: StreamFlags, parts: TableParts): Promise<number> {
  let rows = 0;
  async function* counted(): AsyncGenerator<TablePart> {
    for await (const part of parts) {
      rows += part.rows.length;
      yield part;
    }
  }
  if (flags.out !== undefined) await saveTable(counted(), flags.out, flags);
  else for await (const text of csvText(counted(), flags)) await emit(printableCsv(text, flags));
  return rows;
}

/** Prints one JSON value with the records in `field`. `rest` gives its other fields, once all the records have come. */
export async function printRecords(
  field: string,
  groups: AsyncIterable<readonly object[]>,
  rest: () => object = () => ({}),
  rows: number = PRINTED_ROWS,
): Promise<void> {
  const opening = `{\n  "${field}": [`;
  let lead = opening;
  for await (const batch of inBatchesOf(rows, groups)) {
    await emit(
      printableJson(`${lead}\n    ${batch.map((record) => JSON.stringify(record)).join(",\n    ")}`),
    );
    lead = ",";
  }
  const others = printableJson(JSON.stringify(rest(), null, 2));
  await emit(`${lead === opening ? opening : "\n  "}]${others === "{}" ? "\n}" : `,${others.slice(1)}`}\n`);
}

/** Prints records for a reader, and returns their number. */
export async function printLines<T>(
  groups: AsyncIterable<readonly T[]>,
  header: readonly string[],
  line: (record: T) => string[],
): Promise<number> {
  let count = 0;
  for await (const batch of inBatchesOf(PRINTED_ROWS, groups)) {
    count += batch.length;
    await emit(
      `${table(
        header,
        batch.map((record) => line(record).map(plain)),
      ).join("\n")}\n\n`,
    );
  }
  return count;
}

/** Prints a table for a reader. */
export async function printParts(parts: TableParts): Promise<void> {
  for await (const { columns, rows } of parts) {
    const lines = rows.map((row) => row.map((cell) => plain(String(cell ?? ""))));
    if (rows.length > 0)
      await emit(
        `${table(
          columns.map(({ name }) => plain(name)),
          lines,
        ).join("\n")}\n\n`,
      );
  }
}

async function emit(text: string): Promise<void> {
  if (process.stdout.isTTY) stopProgress();
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}
