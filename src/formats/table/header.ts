/** Finds the header among a table's first rows, below any title. */

import { columnKey } from "./columns.js";
import { filledCells, type Row } from "./grid.js";

export interface Header {
  row: Row;
  /** How many of the expected names it holds. */
  known: number;
}

/** The commonest number of cells in a row, and the share of rows that have it. */
export function usualWidth(rows: readonly Row[]): { width: number; share: number } {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width, count] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  return { width, share: count / Math.max(rows.length, 1) };
}

/** The row with the most expected names or, failing that, the first that spans the table. */
export function findHeader(sample: readonly Row[], names: readonly string[]): Header | undefined {
  const rows = sample.filter((row) => filledCells(row) > 0);
  const keys = new Set(names.map(columnKey));
  const usual = rows.map(filledCells).sort((a, b) => a - b)[rows.length >> 1];
  const firstWide = rows.findIndex((row) => filledCells(row) > usual / 2);
  let best: Header | undefined;
  for (const [index, row] of rows.entries()) {
    const known = new Set(row.cells.map(columnKey).filter((key) => keys.has(key))).size;
    // Below the table's start, a lone "text" or "term" is more likely data than a header.
    const afterGap = index > 0 && index <= 3 && row.line > rows[index - 1].line + 1;
    const credible = known > 1 || index === firstWide || afterGap;
    if (credible && known > (best?.known ?? 0)) best = { row, known };
  }
  return best ?? (firstWide < 0 ? undefined : { row: rows[firstWide], known: 0 });
}
