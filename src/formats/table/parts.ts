/** A table that comes in parts, so that it need not be held whole. */

import type { Cell } from "./write.js";

export interface Column {
  name: string;
  /** A `date` is written YYYY-MM-DD. A `kept` column is the user's own, whose cells are text of any kind. */
  type: "text" | "integer" | "number" | "date" | "kept";
}

/** Some rows of a table. Every part has the same columns, and a table has at least one part, which may be empty. */
export interface TablePart {
  columns: readonly Column[];
  rows: Cell[][];
}

export type TableParts = AsyncIterable<TablePart>;
