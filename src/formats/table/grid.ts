export interface Row {
  /** The line on which the row starts, or its number in a sheet. */
  line: number;
  cells: string[];
  /** Why the row could not be split into cells. */
  fault?: string;
}

/** The cells of a table in any format. */
export interface Grid {
  /** The first rows, among which to look for the header. */
  sample: Row[];
  /** Every row, from the first. `width` is the number of columns, once the header has told it. */
  rows(width: number): AsyncIterable<Row[]> | Iterable<Row[]>;
  /** Set by formats that store their column names apart from the rows. */
  columns?: string[];
  /** Set by formats of plain text. */
  separator?: string;
}

export const SAMPLE_ROWS: number = 60;

export function filledCells({ cells }: Row): number {
  let filled = 0;
  for (const cell of cells) if (/\S/.test(cell)) filled++;
  return filled;
}
