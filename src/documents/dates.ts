import type { Warn } from "../errors.js";
import { DateColumn, type DateOrder } from "../formats/dates.js";
import type { Deletion, Row } from "../formats/records.js";
import { counted } from "../wording.js";
import { inBatches } from "./batches.js";
import { Spool } from "./spool.js";

/** Rewrites the dates of rows as YYYY-MM-DD. Rows wait while it is open whether the day or the month comes first. */
export class RowDates {
  readonly #column: DateColumn;
  #undated: number = 0;

  constructor(order: DateOrder | undefined) {
    this.#column = new DateColumn(order);
  }

  get order(): DateOrder | undefined {
    return this.#column.order;
  }

  /** Call for each row as it is read. Throws if its date is none. */
  see({ date, place }: Row): void {
    if (date !== undefined) this.#column.see(date, place);
  }

  /** `usual` is the order to take if the dates themselves leave it open. */
  async *settle(
    batches: AsyncIterable<(Row | Deletion)[]>,
    usual: DateOrder | undefined,
    onWarning: Warn | undefined,
  ): AsyncGenerator<(Row | Deletion)[]> {
    let waiting: Spool | undefined;
    try {
      for await (const batch of batches) {
        if (waiting && this.#column.order) {
          yield* this.#release(waiting);
          waiting = undefined;
        }
        // Only formats with columns have dates, and none of them has deletions.
        const rows = batch as Row[];
        if (!waiting && rows.some(({ date, place }) => date && !this.#column.see(date, place)))
          waiting = new Spool();
        if (waiting) waiting.add(rows);
        else yield this.#rewritten(rows);
      }
      if (waiting && usual) this.#column.assume(usual);
      if (waiting) yield* this.#release(waiting);
    } finally {
      waiting?.close();
    }
    if (this.#undated > 0) onWarning?.(`The date is empty in ${counted(this.#undated, "row")}.`);
  }

  async *#release(waiting: Spool): AsyncGenerator<Row[]> {
    for await (const rows of inBatches(waiting, (row) => row.text.length)) yield this.#rewritten(rows);
    waiting.close();
  }

  #rewritten(rows: Row[]): Row[] {
    for (const row of rows) {
      if (row.date === undefined) continue;
      row.date = this.#column.read(row.date, row.place);
      if (row.date === undefined && !row.part) this.#undated++;
    }
    return rows;
  }
}
