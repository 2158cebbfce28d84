import Papa from "papaparse";
import { FORMULA_START } from "./formula.js";

export type Cell = string | number | boolean | null | undefined;

/** Rows as CSV, the header first. No text cell can run as a formula. Texts of several calls can be joined. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  if (rows.length === 0) return "";
  const cells = rows.map((row) => row.map(storedValue));
  return `${Papa.unparse(cells, { escapeFormulae: FORMULA_START, newline: "\n" })}\n`;
}

export interface WorkbookOptions {
  sheet?: string;
  /** Of each column, in characters. Longer text wraps. */
  widths?: readonly number[];
}

const LONGEST_CELL = 32_767;

/** Rows as an .xlsx workbook whose first row is a header that stays in view. */
export async function toXlsx(
  rows: readonly (readonly Cell[])[],
  options: WorkbookOptions = {},
): Promise<Buffer> {
  const { default: writeXlsxFile } = await import("write-excel-file/node");
  const data = rows.map((row, index) =>
    row.map(storedValue).map((value) => {
      if (value === null) return null;
      const style = { alignVertical: "top", fontWeight: index === 0 ? "bold" : undefined } as const;
      if (typeof value !== "string") return { ...style, value };
      // The text format keeps a cell from turning into a formula or a date when it is edited.
      return {
        ...style,
        value: value.slice(0, LONGEST_CELL),
        type: String,
        format: "@",
        wrap: options.widths !== undefined,
      };
    }),
  );
  const columns = options.widths?.map((width) => ({ width }));
  return writeXlsxFile(data, { sheet: options.sheet, columns, stickyRowsCount: 1 }).toBuffer();
}

function storedValue(cell: Cell): string | number | boolean | null {
  return cell === undefined || (typeof cell === "number" && !Number.isFinite(cell)) ? null : cell;
}
