/** Reads the phrases that are to be linked to a dictionary. */

import { BadRecords, badInput, type ReadOptions } from "../input/bad-records.js";
import { type Source, withInput } from "../input/open.js";
import { openTable } from "../table/read.js";

export interface PhraseRow {
  /** Empty where the row's cell is. */
  input: string;
  /** The row's other cells. */
  columns?: Record<string, string>;
}

const NAMES: readonly string[] = ["phrase", "phrases", "term", "terms"];

/** One phrase a line, or a table with the column `phrase`, or the one that `column` names. */
export function readPhrases(
  source: Source,
  options: ReadOptions & { column?: string } = {},
): Promise<PhraseRow[]> {
  return withInput(source, options, async (input) => {
    const names = options.column === undefined ? NAMES : [options.column];
    const table = await openTable(input, {
      ...options,
      names,
      allColumns: true,
      list: options.column === undefined,
    });
    const rows: PhraseRow[] = [];
    if (
      !table.hasHeader &&
      (table.columns.length > 1 || looksLikeTable(table.sample.map(({ cells }) => cells[0])))
    ) {
      const message =
        'This is a table with no column "phrase". Name the column with --column or, if each line is one phrase, put the line "phrase" above them.';
      throw badInput(message, table.place);
    }
    const column = table.hasHeader ? table.require(names, "--column") : 0;
    const others = [...table.columns.entries()].filter(([at]) => at !== column);
    for await (const batch of table.batches([], new BadRecords(input.file, {}))) {
      for (const { cells } of batch) {
        const columns = Object.fromEntries(
          others.map(([at, name]) => [name || `column ${at + 1}`, cells[at]]),
        );
        rows.push({ input: cells[column].trim(), ...(others.length > 0 && { columns }) });
      }
    }
    if (rows.length === 0)
      throw badInput("The file holds no phrase. Write one on each line.", { file: input.file });
    return rows;
  });
}

function looksLikeTable(lines: readonly string[]): boolean {
  return (
    lines.length > 1 && [/\t/, /;/, /,(?! )/].some((separator) => lines.every((line) => separator.test(line)))
  );
}
