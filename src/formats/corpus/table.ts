import type { BadRecords } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import type { SourceDocument } from "../records.js";
import { openTable } from "../table/read.js";
import { fieldNames, findFields, toDocument } from "./fields.js";
import type { CorpusOptions } from "./options.js";

export async function* readTableCorpus(
  input: Input,
  bad: BadRecords,
  options: CorpusOptions,
): AsyncGenerator<SourceDocument[]> {
  const separator = options.format === "tsv" ? "\t" : undefined;
  const allColumns = options.keepAllColumns && !options.keepColumns?.length;
  const table = await openTable(input, { ...options, names: fieldNames(options), allColumns, separator });
  const fields = findFields(table.columns, options, table.place);
  for await (const rows of table.batches([...fields.text, fields.id ?? 0], bad)) {
    const documents: SourceDocument[] = [];
    for (const { line, cells } of rows) {
      try {
        documents.push(toDocument((column) => cells[column], fields, options, { file: input.file, line }));
      } catch (error) {
        bad.add(error);
      }
    }
    yield documents;
  }
}
