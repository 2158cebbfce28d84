import type { BadRecords } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import type { Row } from "../records.js";
import { openTable } from "../table/read.js";
import { fieldNames, findFields, toRow } from "./fields.js";
import { partitionsOf } from "./files.js";
import type { CorpusOptions } from "./options.js";

export async function* readTableCorpus(
  input: Input,
  bad: BadRecords,
  options: CorpusOptions,
): AsyncGenerator<Row[]> {
  const separator = options.format === "tsv" ? "\t" : undefined;
  const allColumns = options.keepAllColumns && !options.keepColumns?.length;
  const table = await openTable(input, { ...options, names: fieldNames(options), allColumns, separator });
  const partitions = partitionsOf(input.file).filter(([name]) => !table.columns.includes(name));
  const width = table.columns.length;
  const columns = [...table.columns, ...partitions.map(([name]) => name)];
  const fields = findFields(columns, options, table.place);
  options.onColumns?.(input.file, columns, fields);
  const needed = [...fields.text, fields.id ?? 0, fields.group ?? 0].filter((column) => column < width);
  for await (const batch of table.batches(needed, bad)) {
    const rows: Row[] = [];
    for (const { line, cells } of batch) {
      const cell = (column: number) => (column < width ? cells[column] : partitions[column - width][1]);
      try {
        rows.push(toRow(cell, fields, { file: input.file, line }));
      } catch (error) {
        bad.add(error);
      }
    }
    yield rows;
  }
}
