/** Tells the user how a table was understood, and what in it looks wrong. */

import { crc32 } from "node:zlib";
import type { Warn } from "../errors.js";
import { LINE_NAMES } from "../formats/corpus/fields.js";
import type { Fields } from "../formats/corpus/options.js";
import { isBlank } from "../formats/input/lines.js";
import type { Row } from "../formats/records.js";
import { columnKey } from "../formats/table/columns.js";
import { isMissing } from "../formats/table/numbers.js";
import { counted, formatCount, listed, quoted } from "../wording.js";

export const DATE_NAME: RegExp = /date|fecha|datum|time|created|日期|时间|(^|[\s_])(dt|dttm|day|dos)$/i;
export const BIRTH_OR_DEATH: RegExp = /birth|death|^do[bd]$|nacimiento|geburt|出生/i;

/** Such as `Text from "body", ids from "note_id", no dates.` */
export function describeFields(columns: readonly string[], { text, id, group, order, date }: Fields): string {
  const name = (column: number) => quoted(columns[column]);
  const unused = columns.find((column) => DATE_NAME.test(column) && !BIRTH_OR_DEATH.test(column));
  const ids = group === undefined ? "ids" : "notes' ids";
  const parts = [
    `Text from ${listed(text.map(name), "and")}`,
    group !== undefined && `one document for each ${name(group)}`,
    id === undefined ? `${ids} from the line numbers` : `${ids} from ${name(id)}`,
    order !== undefined && `each note's rows in the order of ${name(order)}`,
    date !== undefined && `dates from ${name(date)}`,
    date === undefined && `no dates${unused ? ` (to read them, add --date-column ${quoted(unused)})` : ""}`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

/** A warning, if the rows look like the lines of notes and are not read as such. */
export function unjoinedLines(columns: readonly string[], { order, text }: Fields): string | undefined {
  const keys = LINE_NAMES.map(columnKey);
  const line = columns.find((column, index) => keys.includes(columnKey(column)) && !text.includes(index));
  if (line === undefined || order !== undefined) return undefined;
  return `Each row is read as a whole note. If ${quoted(line)} numbers the lines of notes, add --order-column ${quoted(line)}, and --id-column for the notes' ids.`;
}

const REVIEWED_ROWS = 10_000;
/** Shorter texts, such as "No change.", are often alike by chance. */
const SHORTEST_COPY = 16;
const NOTABLE_COPIES = 0.02;

/** Looks at the first rows of an input, so that a warning comes before a long job has run. */
export class RowReview {
  #rows: number = 0;
  #empty: number = 0;
  #copies: number = 0;
  #firstCopy: string = "";
  #done: boolean = false;
  readonly #lines = new Map<number, number | undefined>();
  readonly #file: string;
  readonly #onWarning: Warn;

  constructor(file: string, onWarning: Warn) {
    this.#file = file;
    this.#onWarning = onWarning;
  }

  see({ text, part, place }: Row): void {
    // The lines of a split note are often blank or alike.
    if (this.#done || part?.order !== undefined) return;
    if (text.length < SHORTEST_COPY ? isMissing(text) : isBlank(text)) this.#empty++;
    else if (text.length >= SHORTEST_COPY) {
      const hash = crc32(text) + 2 ** 32 * (text.length % 2 ** 20);
      if (!this.#lines.has(hash)) this.#lines.set(hash, place.line);
      else if (this.#copies++ === 0)
        this.#firstCopy = `line ${place.line} repeats line ${this.#lines.get(hash)}`;
    }
    if (++this.#rows === REVIEWED_ROWS) this.finish();
  }

  finish(): void {
    if (this.#done) return;
    this.#done = true;
    const rows = `${this.#rows === REVIEWED_ROWS ? "the first " : ""}${counted(this.#rows, "row")}`;
    if (this.#empty > this.#rows / 2) {
      this.#onWarning(
        `${this.#file}: The text is empty in ${formatCount(this.#empty)} of ${rows}. Check --text-column.`,
      );
    }
    if (this.#copies > this.#rows * NOTABLE_COPIES) {
      this.#onWarning(
        `${this.#file}: The text is a copy of an earlier row's in ${formatCount(this.#copies)} of ${rows}: ${this.#firstCopy}. Each copy counts as a note, so remove any that the export duplicated.`,
      );
    }
  }
}
