import { describePlace, type Warn } from "../../errors.js";
import { type LineBatch, readLines } from "../input/lines.js";
import type { Input } from "../input/open.js";
import { filledCells, type Grid, type Row, SAMPLE_ROWS } from "./grid.js";
import { findHeader, usualWidth } from "./header.js";
import { NO_SEPARATOR, RowSplitter } from "./splitter.js";

/** The rarer in text, the earlier: between two that fit equally well, the earlier is taken. */
const SEPARATORS = ["<>", "\t", ";", "|", ","];
const SAMPLE_LINES = 500;
const SAMPLE_BATCHES = 64;
const TITLE_DISCOUNT = 0.6;

export interface DelimitedOptions {
  names: readonly string[];
  separator?: string;
  onWarning?: Warn;
  /** Without a known header, the file is a list of one item a line. */
  list?: boolean;
}

/** Text in columns, whose separator is told from the first lines. */
export async function openDelimited(input: Input, options: DelimitedOptions): Promise<Grid> {
  const batches = readLines(input);
  const taken: LineBatch[] = [];
  let lines: string[] = [];
  while (lines.length < SAMPLE_LINES && taken.length < SAMPLE_BATCHES) {
    const next = await batches.next();
    if (next.done) break;
    taken.push(next.value);
    lines = lines.concat(next.value.lines.slice(0, SAMPLE_LINES - lines.length));
  }
  const separator = options.separator ?? chooseSeparator(lines, options);
  return {
    separator,
    sample: sampleRows(lines, separator),
    async *rows(width) {
      const splitter = new RowSplitter(separator, width, (message, line) =>
        options.onWarning?.(`${describePlace({ file: input.file, line })}: ${message}`),
      );
      for (const batch of taken.splice(0)) yield splitter.split(batch.lines, batch.first);
      for await (const batch of batches) yield splitter.split(batch.lines, batch.first);
      yield splitter.end();
    },
  };
}

function sampleRows(lines: readonly string[], separator: string): Row[] {
  const splitter = new RowSplitter(separator);
  const rows = splitter.split(lines, 1);
  // The sample may stop inside a quoted cell, whose lines are no rows.
  const all = lines.length < SAMPLE_LINES || rows.length === 0 ? rows.concat(splitter.end()) : rows;
  return all.filter((row) => filledCells(row) > 0).slice(0, SAMPLE_ROWS);
}

/** The separator that shows the most expected names or, without any, gives the most even rows. */
function chooseSeparator(lines: readonly string[], { names, list }: DelimitedOptions): string {
  let best = { separator: NO_SEPARATOR, fit: 0 };
  for (const separator of [...SEPARATORS, NO_SEPARATOR]) {
    const rows = sampleRows(lines, separator);
    const header = findHeader(rows, names);
    if (!header) continue;
    const { width, share } = usualWidth(rows.filter((row) => row.line >= header.row.line));
    const splits = header.row.cells.length > 1;
    if (!splits && separator !== NO_SEPARATOR) continue;
    const evenness = splits && width > 1 && (header.known > 0 || !list) ? share : 0;
    // A separator that also splits the first line beats one that must take that line for a title.
    const fit = 2 * header.known + (header.row === rows[0] ? evenness : TITLE_DISCOUNT * evenness);
    if (fit > best.fit) best = { separator, fit };
  }
  return best.separator;
}
