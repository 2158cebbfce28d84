/** Results go to standard output; progress and warnings go to standard error. */

import type { SingleBar } from "cli-progress";
import type { Progress } from "../documents/inputs.js";
import { type Cell, type CsvOptions, toCsv } from "../formats/table/write.js";
import { type Example, markExample } from "../model/examples.js";
import { requireLazily } from "../package.js";

export interface JsonFlag {
  json?: boolean;
}

export interface CsvFlags extends CsvOptions {
  csv?: boolean;
}

/**
 * Prints a result as one JSON value, as lines for a reader or, on a command `withCsvFlags`, as CSV.
 * `rows` gives the header first, and numbers as numbers.
 */
export function print<T>(
  flags: JsonFlag & CsvFlags,
  result: T,
  render: (result: T) => string[],
  rows?: (result: T) => readonly (readonly Cell[])[],
): void {
  stopProgress();
  if (flags.csv && rows) process.stdout.write(printableCsv(toCsv(rows(result), flags), flags));
  else if (flags.json) process.stdout.write(`${printableJson(JSON.stringify(result, null, 2))}\n`);
  else process.stdout.write(`${render(result).map(plain).join("\n")}\n`);
}

/** The characters that can steer a terminal or reorder its text, but for tabs and line ends. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it finds.
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)/g;

/** A pipe often ends in a terminal too, so only `--exact` passes control characters, and never straight to one. */
export function printableCsv(csv: string, { exact }: CsvOptions): string {
  return exact && !process.stdout.isTTY ? csv : csv.replace(CONTROLS, " ");
}

/** The same value, with the control characters that JSON allows as they are written as escapes. */
export function printableJson(json: string): string {
  return json.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Says on standard error what is being done. */
export function notice(message: string): void {
  stopProgress();
  process.stderr.write(`${plain(message)}\n`);
}

export function warn(message: string): void {
  notice(`warning: ${message}`);
}

/** The user's text must not steer the terminal, nor break a table's line. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");
}

/** Aligned columns under a header. A column of numbers is aligned on the right. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const lines = [header, ...rows];
  const widths = header.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, width(line[column])), 0),
  );
  const numeric = header.map((_, column) => rows.every((row) => /^[-+\d.,%]*$/.test(row[column])));
  const pad = (cell: string, column: number): string => {
    const space = " ".repeat(widths[column] - width(cell));
    return numeric[column] ? space + cell : cell + space;
  };
  return lines.map((line) => line.map(pad).join("  ").trimEnd());
}

/** Labels with their values, one a line. An undefined value leaves its line out. */
export function facts(entries: Readonly<Record<string, string | undefined>>): string[] {
  const shown = Object.entries(entries).filter(([, value]) => value !== undefined);
  const widest = Math.max(...shown.map(([label]) => label.length));
  return shown.map(([label, value]) => `${label.padEnd(widest)}  ${value}`);
}

export function decimal(value: number | null | undefined, digits: number = 3): string {
  return value === null || value === undefined ? "-" : value.toFixed(digits);
}

/** A sentence with its matches in brackets, after its document's id. */
export function exampleLine(example: Example): string {
  return `${example.document}: ${markExample(example)}`;
}

/** In terminal cells. The library is slow to load, and plain ASCII does not need it. */
function width(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const { default: stringWidth }: typeof import("string-width") = requireLazily("string-width");
  return stringWidth(text);
}

let bar: SingleBar | undefined;

/** Draws a bar on a terminal, and nothing in a log. */
export function showProgress({ stage, done }: Progress): void {
  if (!process.stderr.isTTY) return;
  if (!bar) {
    const { SingleBar, Presets }: typeof import("cli-progress") = requireLazily("cli-progress");
    bar = new SingleBar(
      { format: "{bar} {percentage}% {stage}", barsize: 30, clearOnComplete: true, linewrap: true },
      Presets.shades_classic,
    );
    bar.start(1, done, { stage });
  }
  bar.update(done, { stage });
}

export function stopProgress(): void {
  bar?.stop();
  bar = undefined;
}
