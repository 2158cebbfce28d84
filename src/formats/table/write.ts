/** Rows that are in memory, as CSV or as a workbook. */

import type { Cell as WorkbookCell } from "write-excel-file/node";
import { FORMULA_START } from "./formula.js";

export type Cell = string | number | boolean | null | undefined;

export interface CsvOptions {
  /** Write every cell as it is, for a program. A spreadsheet may then run a cell as a formula. */
  exact?: boolean;
}

/** Rows as CSV, the header first. No text cell can run as a formula. Texts of several calls can be joined. */
export function toCsv(rows: readonly (readonly Cell[])[], { exact }: CsvOptions = {}): string {
  const lines = rows.map((row) =>
    (row.some(needsCare) ? row.map((cell) => csvCell(cell, exact)) : row).join(","),
  );
  return lines.length === 0 ? "" : `${lines.join("\n")}\n`;
}

const NEEDS_QUOTES = /[",\r\n\ufeff]|^ | $/;
const NEEDS_CARE = /[",\r\n\ufeff]|^[ '=+\-@\t]| $/;

/** False for nearly every cell, which can be written as it is. */
function needsCare(cell: Cell): boolean {
  return typeof cell === "string"
    ? cell !== "" && NEEDS_CARE.test(cell)
    : typeof cell === "number" && !Number.isFinite(cell);
}

/** Gives what Papa Parse's `unparse` does, as a test shows. */
function csvCell(cell: Cell, exact: boolean | undefined): Cell {
  if (typeof cell !== "string" || !needsCare(cell)) return storedValue(cell);
  const text = !exact && FORMULA_START.test(cell) ? `'${cell}` : cell;
  return text !== cell || NEEDS_QUOTES.test(cell) ? `"${text.replaceAll('"', '""')}"` : cell;
}

export interface WorkbookOptions {
  sheet?: string;
  /** Of each column, in characters. Longer text wraps. */
  widths?: readonly number[];
}

const LONGEST_CELL = 32_767;

/**
 * Rows as an .xlsx workbook whose first row is a header that stays in view. A text too long for one cell goes on
 * in further columns at the right.
 */
export async function toXlsx(
  rows: readonly (readonly (Cell | Date)[])[],
  options: WorkbookOptions = {},
): Promise<Buffer> {
  const { default: writeXlsxFile } = await import("write-excel-file/node");
  const data = withLongCellsSplit(rows).map((row, index) =>
    row.map((cell): WorkbookCell => {
      const style = { alignVertical: "top", fontWeight: index === 0 ? "bold" : undefined } as const;
      if (cell instanceof Date) return { ...style, value: cell, type: Date, format: "yyyy-mm-dd" };
      const value = storedValue(cell);
      if (value === null) return null;
      if (typeof value !== "string") return { ...style, value };
      // The text format keeps a cell from turning into a formula or a date when it is edited.
      return { ...style, value, type: String, format: "@", wrap: options.widths !== undefined };
    }),
  );
  const columns = options.widths?.map((width) => ({ width }));
  return writeXlsxFile(data, { sheet: options.sheet, columns, stickyRowsCount: 1 }).toBuffer();
}

function withLongCellsSplit(rows: readonly (readonly (Cell | Date)[])[]): (Cell | Date)[][] {
  const split = rows.map((row) => [...row]);
  const [header = []] = split;
  const width = split.reduce((widest, row) => Math.max(widest, row.length), 0);
  /** From "column piece" to the added column that holds it. */
  const added = new Map<string, number>();
  for (const [index, row] of rows.entries()) {
    for (const [column, cell] of row.entries()) {
      if (typeof cell !== "string" || cell.length <= LONGEST_CELL) continue;
      for (const [piece, text] of piecesOf(cell).entries()) {
        const at = piece === 0 ? column : (added.get(`${column} ${piece}`) ?? width + added.size);
        if (piece > 0) {
          added.set(`${column} ${piece}`, at);
          header[at] = `${header[column]} (part ${piece + 1})`;
        }
        split[index][at] = text;
      }
    }
  }
  return split.map((row) => Array.from(row));
}

/** No piece ends in the first half of a surrogate pair. */
function piecesOf(text: string): string[] {
  return text.match(new RegExp(`[^]{1,${LONGEST_CELL}}(?![\\udc00-\\udfff])`, "g")) ?? [];
}

function storedValue(cell: Cell): string | number | boolean | null {
  return cell === undefined || (typeof cell === "number" && !Number.isFinite(cell)) ? null : cell;
}
