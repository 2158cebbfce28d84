/**
 * Splits lines into cells. General CSV parsers cannot serve here: many tab-separated files use no
 * quoting at all, and a quotation mark that opens a sentence would swallow the rows after it.
 */

import { LIMITS } from "../limits.js";
import { unescapeFormula } from "./formula.js";
import type { Row } from "./grid.js";

/** The separator of a table of one column: no line holds it. */
export const NO_SEPARATOR: string = "\n";

const MOST_REREADINGS = 8;
/** A file with this many quoted cells of several lines comes from a program that quotes, and has no stray mark. */
const TRUSTED_AFTER = 20;
const UNCLOSED =
  "A quotation mark opens a cell that is never closed. Close it, or check that the file is whole.";
const STRAY = 'A quoted cell has a quotation mark inside. Write it twice (""), or remove it.';

const takesInRows = (lastLine: number): string =>
  `A quotation mark opens a cell that takes in what look like whole rows, down to line ${lastLine}. If they are, remove the mark or close it.`;

/** A row whose last cell is quoted and may go on in the next line. */
interface OpenRow extends Row {
  lines: string[];
  size: number;
  quotedCell?: string;
}

export class RowSplitter {
  #rows: Row[] = [];
  #open?: OpenRow;
  /** Commas and semicolons occur in text, so files that use them must quote properly. */
  readonly #mayBeUnquoted: boolean;
  #unquoted: boolean = false;
  #linesReread: number = 0;
  #cellsOfLines: number = 0;
  readonly #separator: string;
  readonly #width: number | undefined;
  readonly #onDoubt?: (message: string, line: number) => void;

  /** `onDoubt` is told of a row that is read, but may be several. */
  constructor(separator: string, width?: number, onDoubt?: (message: string, line: number) => void) {
    this.#onDoubt = onDoubt;
    this.#separator = separator;
    this.#width = width;
    this.#mayBeUnquoted = separator !== "," && separator !== ";";
  }

  /** The rows that these lines complete. */
  split(lines: readonly string[], first: number): Row[] {
    for (let index = 0; index < lines.length; index++) this.#take(lines[index], first + index);
    return this.#rows.splice(0);
  }

  end(): Row[] {
    while (this.#open) this.#giveUp(this.#open, UNCLOSED);
    return this.#rows.splice(0);
  }

  #take(text: string, line: number): void {
    if (!this.#open && (this.#unquoted || !text.includes('"'))) {
      this.#takePlain(text, line);
      return;
    }
    const row = this.#open ?? { line, cells: [], lines: [], size: 0, quotedCell: undefined };
    this.#open = undefined;
    row.lines.push(text);
    row.size += text.length + 1;
    if (!this.#scan(row, text)) this.#giveUp(row, STRAY);
    else if (row.quotedCell === undefined) this.#finish(row);
    else if (row.size > LIMITS.lineBytes) this.#giveUp(row, UNCLOSED);
    else this.#open = row;
  }

  #takePlain(text: string, line: number): void {
    const cells = text.split(this.#separator, LIMITS.tableColumns + 1);
    this.#rows.push({ line, cells: text.includes("'") ? cells.map(unescapeFormula) : cells });
  }

  #finish(row: OpenRow): void {
    const { line, cells, lines } = row;
    if (this.#mayBeUnquoted && lines.length > 1 && this.#width !== 1 && this.#areWholeRows(lines)) {
      for (const [index, text] of lines.entries()) this.#takePlain(text, line + index);
      return;
    }
    const outer = lines.length > 1 ? this.#sharedOuterCell(row) : undefined;
    const fault = outer && takesInRows(line + lines.length - 1);
    // Prose may start its lines with a word and a comma, but hardly with what looks like an id or a date.
    if (fault && /\d/.test(outer))
      this.#giveUp(row, `${fault} If the cell is right, save the table as .xlsx.`);
    else {
      if (fault) this.#onDoubt?.(fault, line);
      for (let index = 0; index < cells.length; index++) cells[index] = unescapeFormula(cells[index]);
      this.#rows.push({ line, cells });
    }
  }

  #areWholeRows(lines: readonly string[]): boolean {
    return lines.every((text) => text === "" || text.split(this.#separator).length === this.#width);
  }

  /** A row's first or last cell, if each of its lines looks like a row itself: it has enough cells, and one like that. */
  #sharedOuterCell({ cells, lines }: OpenRow): string | undefined {
    const width = this.#width;
    if (width === undefined || width < 2 || ++this.#cellsOfLines > TRUSTED_AFTER) return undefined;
    const at = cells[0].includes("\n") ? -1 : 0;
    const isRow = (text: string) => {
      const parts = text.split(this.#separator);
      const afterSeparator = parts.at(at === 0 ? 1 : -1) ?? "";
      return (
        parts.length >= width &&
        !afterSeparator.startsWith(" ") &&
        areAlike(parts.at(at) as string, cells.at(at) as string)
      );
    };
    const filled = lines.filter(Boolean);
    // In a table of two columns, lines such as "1,000 units" would pass for rows.
    const areNumbers = width === 2 && filled.slice(1).every((text) => /\d,\d/.test(text));
    return filled.every(isRow) && !areNumbers ? cells.at(at) : undefined;
  }

  /** Reads the row's first line without quoting, or marks it as bad, and goes on from its second. */
  #giveUp({ line, lines }: OpenRow, fault: string): void {
    this.#open = undefined;
    this.#linesReread += lines.length - 1;
    // A file in which every line opens a cell would otherwise be read once for each line.
    const tooSlow = this.#linesReread > MOST_REREADINGS * (line + lines.length);
    if (this.#mayBeUnquoted && !tooSlow) this.#takePlain(lines[0], line);
    else this.#rows.push({ line, cells: [lines[0]], fault });
    if (tooSlow) return;
    for (let index = 1; index < lines.length; index++) this.#take(lines[index], line + index);
  }

  /** Adds one line's cells to the row. False if its quoting is malformed. */
  #scan(row: OpenRow, text: string): boolean {
    if (row.quotedCell !== undefined) row.quotedCell += "\n";
    for (
      let at = 0;
      at <= text.length && row.cells.length <= LIMITS.tableColumns;
      at += this.#separator.length
    ) {
      if (row.quotedCell === undefined) {
        const start = skipSpaces(text, at);
        if (text[start] !== '"') {
          at = this.#scanBareCell(row, text, at);
          continue;
        }
        row.quotedCell = "";
        at = start + 1;
      }
      const close = closingQuote(text, at);
      row.quotedCell += undoubled(text.slice(at, close));
      if (close === text.length) return true;
      row.cells.push(row.quotedCell);
      row.quotedCell = undefined;
      at = skipSpaces(text, close + 1);
      if (at < text.length && !text.startsWith(this.#separator, at)) return false;
    }
    return true;
  }

  #scanBareCell(row: OpenRow, text: string, start: number): number {
    const found = text.indexOf(this.#separator, start);
    const end = found < 0 ? text.length : found;
    const cell = text.slice(start, end);
    // A program that quotes would have quoted this cell.
    if (this.#separator === "\t" && row.lines.length === 1 && text[0] !== '"' && cell.includes('"'))
      this.#unquoted = true;
    row.cells.push(cell);
    return end;
  }
}

/** Whether two cells could be ids, dates or names of one column. */
function areAlike(a: string, b: string): boolean {
  if (!/\d/.test(b)) return [a, b].every((cell) => /^[\p{L}_.@-]+$/u.test(cell));
  return (
    a.replace(/\d+/g, "0") === b.replace(/\d+/g, "0") || (a.length === b.length && /^[\w-]{8,}$/.test(a + b))
  );
}

function undoubled(text: string): string {
  return text.includes('"') ? text.replaceAll('""', '"') : text;
}

function skipSpaces(text: string, from: number): number {
  let at = from;
  while (text[at] === " ") at++;
  return at;
}

function closingQuote(text: string, from: number): number {
  let at = text.indexOf('"', from);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at < 0 ? text.length : at;
}
