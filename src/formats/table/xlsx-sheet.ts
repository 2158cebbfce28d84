/**
 * Reads the cells of a sheet as it shows them. The libraries for this either leave out number formats,
 * merged cells and hidden sheets, or are no longer kept up.
 */

import { format, getFormatDateInfo, getFormatFromId, getFormatInfo } from "numfmt";
import { SaxesParser } from "saxes";
import { LIMITS, overLimit } from "../limits.js";
import { filledCells, type Row } from "./grid.js";
import { EXACT_DIGITS } from "./ids.js";

type Attributes = Record<string, string>;

/** Writes a number, given also as the file has it. */
type NumberFormat = (value: number, stored: string, from1904: boolean) => string;

/** What the sheets of a workbook share. */
export interface Book {
  file: string;
  strings: string[];
  /** By the number of a cell's style. */
  formats: NumberFormat[];
  from1904: boolean;
}

export interface Sheet {
  rows: Row[];
  /** The addresses of formulas whose value was not saved. */
  uncalculated: string[];
}

const CHUNK_BYTES = 2 ** 20;

/** Names come without their namespace. `close` gets the text of an element that holds no other. */
function parse(
  xml: Uint8Array | undefined,
  open: (name: string, attributes: Attributes) => void,
  close?: (name: string, text: string) => void,
): void {
  if (!xml) return;
  const parser = new SaxesParser({ position: false });
  const local = (name: string) => name.slice(name.indexOf(":") + 1);
  let text = "";
  const addText = (more: string) => {
    text += more;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    text = "";
    open(local(name), attributes as Attributes);
  });
  parser.on("closetag", ({ name }) => close?.(local(name), text));
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let at = 0; at < xml.length; at += CHUNK_BYTES) {
    parser.write(decoder.decode(xml.subarray(at, at + CHUNK_BYTES), { stream: true }));
  }
  parser.close();
}

/** The attributes of each element of one name. */
export function readElements(xml: Uint8Array | undefined, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  parse(xml, (name, attributes) => name === wanted && found.push(attributes));
  return found;
}

/** Gathers a string from its runs, without the pronunciation that Japanese ones carry. */
class StringRuns {
  #runs: string[] = [];

  close(name: string, text: string): void {
    if (name === "t") this.#runs.push(text);
    else if (name === "rPh") this.#runs.pop();
  }

  take(): string {
    return unescaped(this.#runs.splice(0).join(""));
  }
}

/** A character that XML cannot hold is written as in _x000D_. */
function unescaped(text: string): string {
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function readStrings(xml: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  const runs = new StringRuns();
  parse(
    xml,
    () => {},
    (name, text) => (name === "si" ? strings.push(runs.take()) : runs.close(name, text)),
  );
  return strings;
}

export function readNumberFormats(xml: Uint8Array | undefined): NumberFormat[] {
  const custom = new Map<string, string>();
  const formats: NumberFormat[] = [];
  let inCellStyles = false;
  parse(
    xml,
    (name, { numFmtId = "0", formatCode }) => {
      if (name === "numFmt" && !custom.has(numFmtId)) custom.set(numFmtId, formatCode);
      if (name === "xf" && inCellStyles)
        formats.push(numberFormat(custom.get(numFmtId) ?? builtIn(Number(numFmtId))));
      inCellStyles ||= name === "cellXfs";
    },
    (name) => {
      inCellStyles &&= name !== "cellXfs";
    },
  );
  return formats;
}

function builtIn(id: number): string {
  // Chinese, Japanese and Korean editions have dates of their own under these numbers.
  const isAsianDate = (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);
  return (isAsianDate ? "yyyy-mm-dd" : getFormatFromId(id)) || "General";
}

/** A spreadsheet has lost the later digits of a longer number. Scientific notation shows that, and is refused as an id. */
function plainNumber(value: number, stored: string): string {
  if (Math.abs(value) < 10 ** EXACT_DIGITS) return String(Number(value.toPrecision(EXACT_DIGITS)));
  return /^\d{15,}[1-9]0*$/.test(stored) ? stored : value.toExponential().toUpperCase();
}

const DAYS_1900_TO_1904 = 1462;

/** Dates are written one way, whatever the sheet shows, and a format that only rounds or groups digits is ignored. */
function numberFormat(pattern: string): NumberFormat {
  const { type } = getFormatInfo(pattern);
  if (type === "date" || type === "datetime" || type === "time") {
    if (type === "time" || getFormatDateInfo(pattern).type === "time")
      return (value) => format(pattern, value, { throws: false });
    return (value, _, from1904) =>
      format("yyyy-mm-dd hh:mm:ss", value + (from1904 ? DAYS_1900_TO_1904 : 0)).replace(" 00:00:00", "");
  }
  const [positive] = pattern.replace(/\[[^\]]*\]|[_*]./g, "").split(";");
  if (type === "error" || /^(General|@|[#,]*0?(\.[0#?]*)?(E[+-]0+)?|)$/i.test(positive.replace(/\\? /g, "")))
    return plainNumber;
  return (value, stored) =>
    Math.abs(value) < 10 ** EXACT_DIGITS
      ? format(pattern, value, { throws: false, nbsp: false }).trim()
      : plainNumber(value, stored);
}

/** The row and the column, from 0, of an address such as AB12. */
function placeOf(address: string): { line: number; column: number } {
  let column = 0;
  let at = 0;
  for (; address.charCodeAt(at) >= 65; at++) column = 26 * column + address.charCodeAt(at) - 64;
  return { line: Number(address.slice(at)), column: column - 1 };
}

export function readSheet(xml: Uint8Array, book: Book): Sheet {
  const cells = new SheetCells(book.file);
  const uncalculated: string[] = [];
  const merged: string[] = [];
  const runs = new StringRuns();
  let [line, column] = [0, -1];
  let cell: Attributes = {};
  let stored = "";
  let hasFormula = false;
  function open(name: string, attributes: Attributes): void {
    if (name === "c") {
      [cell, stored, hasFormula] = [attributes, "", false];
      column = attributes.r ? placeOf(attributes.r).column : column + 1;
    } else if (name === "row") [line, column] = [Number(attributes.r ?? line + 1), -1];
    else if (name === "mergeCell") merged.push(attributes.ref);
    hasFormula ||= name === "f";
  }
  parse(xml, open, (name, text) => {
    if (name === "v") stored = text;
    else if (name !== "c") runs.close(name, text);
    else {
      const value = runs.take() || cellValue(cell, stored, book);
      if (value) cells.set(line, column, value);
      else if (hasFormula && cell.t !== "str") uncalculated.push(cell.r ?? `row ${line}`);
    }
  });
  for (const range of merged) cells.merge(range);
  return { rows: cells.rows(), uncalculated };
}

function cellValue({ t: type = "n", s: style = "0" }: Attributes, stored: string, book: Book): string {
  if (stored === "") return "";
  if (type === "s") return book.strings[Number(stored)];
  if (type === "b") return stored === "1" ? "TRUE" : "FALSE";
  if (type === "d") return stored.replace(/T00:00:00(\.0+)?Z?$/, "").replace("T", " ");
  const value = Number(stored);
  if (type !== "n" || !Number.isFinite(value)) return unescaped(stored);
  return (book.formats[Number(style)] ?? plainNumber)(value, stored, book.from1904);
}

class SheetCells {
  readonly #rows = new Map<number, string[]>();
  #width: number = 0;
  #lastLine: number = 0;
  /** The first row with several values: the header, or above it. */
  #firstWide?: number;
  #merged: number = 0;
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  set(line: number, column: number, value: string): void {
    const cells = this.#rows.get(line) ?? [];
    this.#rows.set(line, cells);
    this.#width = Math.max(this.#width, column + 1);
    this.#lastLine = Math.max(this.#lastLine, line);
    this.#checkSize(this.#width * this.#rows.size);
    if (cells.length > 0) this.#firstWide ??= line;
    while (cells.length < column) cells.push("");
    cells[column] = value;
  }

  /** Gives each cell of a range such as C2:C5 its value. A title or a heading is not repeated across its row. */
  merge(range: string): void {
    const [from, to = from] = range.split(":").map(placeOf);
    const cells = this.#rows.get(from.line) ?? [];
    const value = cells[from.column];
    if (!value) return;
    const isData = from.line > (this.#firstWide ?? Infinity) && filledCells({ line: from.line, cells }) > 1;
    const lastColumn = isData ? Math.min(to.column, this.#width - 1) : from.column;
    for (let line = from.line; line <= Math.min(to.line, this.#lastLine); line++) {
      this.#merged += lastColumn - from.column + 1;
      this.#checkSize(this.#merged);
      if (!this.#rows.has(line)) continue;
      for (let column = from.column; column <= lastColumn; column++) this.set(line, column, value);
    }
  }

  /** The rows that hold a value, all of one width. */
  rows(): Row[] {
    const rows = [...this.#rows].map(([line, cells]) => ({ line, cells }));
    for (const { cells } of rows) while (cells.length < this.#width) cells.push("");
    return rows.sort((a, b) => a.line - b.line);
  }

  #checkSize(cells: number): void {
    if (cells <= LIMITS.workbookCells) return;
    const advice = "Delete stray cells far from the table, or save the sheet as CSV.";
    throw overLimit("The sheet", LIMITS.workbookCells, "cells", advice, { file: this.#file });
  }
}
