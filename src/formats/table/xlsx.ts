import { readSheet } from "read-excel-file/node";
import { badInput } from "../input/bad-records.js";
import { type Input, wholeBytes } from "../input/open.js";
import { cellText, type Grid, SAMPLE_ROWS } from "./grid.js";

export async function openWorkbook(input: Input): Promise<Grid> {
  const bytes = await wholeBytes(input, "Save it as CSV.");
  const data = await readSheet(bytes, { trim: false }).catch(() => {
    throw badInput("This is not a whole .xlsx workbook. Save it again, or as CSV.", { file: input.file });
  });
  const rows = data.map((cells, index) => ({ line: index + 1, cells: cells.map(cellText) }));
  return { sample: rows.slice(0, SAMPLE_ROWS), rows: () => [rows] };
}
