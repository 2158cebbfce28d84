/** Writes a table's parts as CSV, a workbook or Parquet. CSV and Parquet are written in flat memory. */

import { extname } from "node:path";
import { MedsemError } from "../../errors.js";
import { oneOf } from "../../options.js";
import type { Bytes } from "../../storage/files.js";
import { type OutputRules, writeOutput } from "../../storage/output.js";
import { formatCount, listed } from "../../wording.js";
import type { Column, TableParts } from "./parts.js";
import { type Cell, type CsvOptions, toCsv, toXlsx } from "./write.js";

export const TABLE_FORMATS = ["csv", "xlsx", "parquet"] as const;

export type TableFormat = (typeof TABLE_FORMATS)[number];

export interface SaveOptions extends CsvOptions, Pick<OutputRules, "force" | "inputs"> {}

const WORKBOOK = { rows: 200_000, columns: 16_384, cells: 5_000_000 };
/** How much CSV is held back to see whether it is plain ASCII. */
const HELD_CHARACTERS = 2 ** 22;

/**
 * The bytes of a table's file, piece by piece.
 *
 * @example
 * for await (const bytes of encodeTable(await matchTable(study, ["notes.csv"]), "xlsx")) response.write(bytes);
 */
export async function* encodeTable(
  table: TableParts,
  format: TableFormat,
  options: CsvOptions = {},
): AsyncGenerator<Bytes> {
  oneOf("format", format, TABLE_FORMATS);
  if (format === "xlsx") yield await toXlsx(await workbookRows(table));
  else if (format === "parquet") yield* (await import("./write-parquet.js")).parquetBytes(table);
  else yield* options.exact ? csvText(table, options) : markedForExcel(csvText(table));
}

/**
 * Writes a table in the format that the path's ending names. The file appears only when it is whole.
 *
 * @example
 * await saveTable(await matchTable(study, ["notes.csv"], { by: "document" }), "patients.parquet");
 */
export async function saveTable(table: TableParts, path: string, options: SaveOptions = {}): Promise<void> {
  await writeOutput(path, encodeTable(table, tableFormatOf(path), options), options);
}

export function tableFormatOf(file: string): TableFormat {
  const format = TABLE_FORMATS.find((name) => `.${name}` === extname(file).toLowerCase());
  if (format) return format;
  const endings = listed(TABLE_FORMATS.map((name) => `.${name}`));
  throw new MedsemError("bad-option", `A table's name must end in ${endings}.`, { file });
}

/** The header, then the rows. */
export async function* csvText(table: TableParts, options: CsvOptions = {}): AsyncGenerator<string> {
  let header = true;
  for await (const { columns, rows } of table) {
    yield toCsv(header ? [columns.map(({ name }) => name), ...rows] : rows, options);
    header = false;
  }
}

/** Excel reads a CSV file as UTF-8 only if it starts with a byte order mark. One known to be plain ASCII needs none. */
async function* markedForExcel(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let held: string | undefined = "";
  for await (const piece of pieces) {
    if (held === undefined) yield piece;
    else if (held.length < HELD_CHARACTERS && !/\P{ASCII}/u.test(piece)) held += piece;
    else {
      yield `\ufeff${held}${piece}`;
      held = undefined;
    }
  }
  if (held) yield held;
}

async function workbookRows(table: TableParts): Promise<(Cell | Date)[][]> {
  const all: (Cell | Date)[][] = [];
  for await (const { columns, rows } of table) {
    if (all.length === 0) all.push(columns.map(({ name }) => name));
    const count = all.length - 1 + rows.length;
    const size = { rows: count, columns: columns.length, cells: count * columns.length };
    for (const unit of ["rows", "columns", "cells"] as const) {
      if (size[unit] <= WORKBOOK[unit]) continue;
      const message = `A workbook is limited to ${formatCount(WORKBOOK[unit])} ${unit}. Save the table as .csv or .parquet.`;
      throw new MedsemError("over-limit", message);
    }
    for (const row of rows) all.push(row.map((cell, at) => workbookCell(cell, columns[at])));
  }
  return all;
}

/** A user's number becomes one only if Excel would show it as it was written: not 007, 2.50 or one of twelve digits. */
function workbookCell(cell: Cell, { type }: Column): Cell | Date {
  if (typeof cell !== "string") return cell;
  // Excel's calendar is wrong before March 1900.
  if (type === "date" && cell >= "1900-03") return new Date(cell);
  return type === "kept" && /^-?[\d.]{1,11}$/.test(cell) && String(Number(cell)) === cell
    ? Number(cell)
    : cell;
}
