import type { BadRecords } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import { openTable } from "../table/read.js";
import type { DictionaryEntry } from "./entry.js";
import { type DictionaryOptions, typeFilter } from "./options.js";

const ID_NAMES = ["concept_id", "cui", "id", "code", "concept_code"];
const TERM_NAMES = ["term", "synonym", "name", "concept_name", "label", "str"];
const TYPE_NAMES = ["type", "types", "semantic_type", "sty", "tui", "category"];

/** A table of id, term and optional type. Without a header, its columns come in that order. */
export async function* readTermTable(
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryEntry[]> {
  const table = await openTable(input, {
    ...options,
    names: [...ID_NAMES, ...TERM_NAMES, ...TYPE_NAMES],
    isData: (cells) => (cells.length === 2 || cells.length === 3) && /^\S*\d\S*$/.test(cells[0].trim()),
  });
  const idColumn = table.hasHeader ? table.require(ID_NAMES) : 0;
  const termColumn = table.hasHeader ? table.require(TERM_NAMES) : 1;
  const typeColumn = table.hasHeader ? table.find(TYPE_NAMES) : 2;
  const nameColumn = table.find(["name", "concept_name", "label"]) ?? termColumn;
  const typeLists = new Map<string, string[]>();
  const typesOf = (cell: string) => {
    if (!typeLists.has(cell))
      typeLists.set(
        cell,
        cell
          .split(/[|;]/)
          .map((type) => type.trim())
          .filter(Boolean),
      );
    return typeLists.get(cell);
  };
  const wanted = typeFilter(options);
  let named = "";
  for await (const rows of table.batches([idColumn, termColumn], bad)) {
    const entries: DictionaryEntry[] = [];
    for (const { line, cells } of rows) {
      const id = cells[idColumn].trim();
      const name = cells[nameColumn].trim();
      const term = cells[termColumn].trim() || name;
      if (!id || !term) {
        bad.report(`The row has no ${id ? "term" : "concept id"}. Fill it in or remove the row.`, line);
        continue;
      }
      const type = typeColumn === undefined ? undefined : cells[typeColumn]?.trim();
      const entry: DictionaryEntry = type ? { id, term, types: typesOf(type) } : { id, term };
      if (!wanted(entry.types)) continue;
      // A table may have a column of names beside its column of synonyms.
      if (name && name !== term && named !== id) {
        entries.push({ ...entry, term: name, preferred: true });
        named = id;
      }
      entries.push(entry);
    }
    yield entries;
  }
}
