/** Dictionaries that are tables, in any format that a table comes in. */

import { type BadRecords, badInput } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import { checkId } from "../table/ids.js";
import { openTable, type Table } from "../table/read.js";
import { COLUMN_NAMES, type Columns, columnsOf, isConceptRow } from "./columns.js";
import type { DictionaryEntry, DictionaryRecord } from "./entry.js";
import { CONCEPT_COLUMNS, readOmop, readOmopSynonyms, SYNONYM_COLUMNS } from "./omop.js";
import { type DictionaryOptions, filterOf } from "./options.js";
import { DESCRIPTION_COLUMNS, readSnomed } from "./snomed.js";

/** A comma is no separator, since names have them. Nor is the semicolon of "t(9;22)". */
const SYNONYM_SEPARATOR = /[|\n]|;(?![^()]*\))/;

type TableReader = (
  table: Table,
  bad: BadRecords,
  options: DictionaryOptions,
) => AsyncIterable<DictionaryRecord[]>;

/** Each is known by having all these columns. */
const KNOWN_TABLES: readonly [columns: readonly string[], read: TableReader][] = [
  [DESCRIPTION_COLUMNS, readSnomed],
  [CONCEPT_COLUMNS, readOmop],
  [SYNONYM_COLUMNS, readOmopSynonyms],
];

export async function* readTermTable(
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryRecord[]> {
  const names = [...COLUMN_NAMES, ...KNOWN_TABLES.flatMap(([columns]) => columns)];
  const table = await openTable(input, { ...options, names, allColumns: true, isData: isConceptRow });
  const known = KNOWN_TABLES.find(([columns]) => columns.every((name) => table.find([name]) !== undefined));
  yield* (known?.[1] ?? readAnyTable)(table, bad, options);
}

/** A table of id and parent. Without a header, its columns come in that order. */
export async function* readParentTable(
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryRecord[]> {
  const table = await openTable(input, {
    ...options,
    names: COLUMN_NAMES,
    allColumns: true,
    isData: isConceptRow,
  });
  const { id, parents } = table.hasHeader ? columnsOf(table) : { id: 0, parents: [1] };
  if (parents.length === 0) table.require(["parent"]);
  yield* readRows(table, { id, parents, synonyms: [], otherIds: [] }, bad, {});
}

function readAnyTable(
  table: Table,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncIterable<DictionaryRecord[]> {
  return readRows(table, columnsOf(table, options.onWarning), bad, options);
}

async function* readRows(
  table: Table,
  columns: Columns,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryRecord[]> {
  const { file } = table.place;
  const wanted = filterOf(options.types);
  const hasTerms = columns.term !== undefined || columns.synonyms.length > 0;
  const typeLists = new Map<string, string[]>();
  let named = "";
  const recordsOf = (cells: readonly string[], line: number): DictionaryRecord[] => {
    const cell = (column: number | undefined): string => cells[column ?? -1]?.trim() ?? "";
    const values = (list: readonly number[], separator: RegExp): string[] =>
      list.flatMap((column) => split(cell(column), separator));
    const [id, name, type] = [cell(columns.id), cell(columns.name), cell(columns.type)];
    const terms = [cell(columns.term), ...values(columns.synonyms, SYNONYM_SEPARATOR)].filter(Boolean);
    const [parents, aliases] = [values(columns.parents, /[|;,\n]/), values(columns.otherIds, /[|;,\n]/)];
    if (!id || (hasTerms && !name && terms.length === 0))
      throw badInput(`The row has no ${id ? "term" : "concept id"}. Fill it in or remove the row.`, {
        file,
        line,
      });
    for (const one of [id, ...parents]) checkId(one, { file, line });
    const links = parents.map((parent) => ({ id, parent }));
    if (type && !typeLists.has(type)) typeLists.set(type, split(type, /[|;]/));
    const types = typeLists.get(type);
    if (!hasTerms || !wanted(types)) return links;
    const entries = terms.map((term): DictionaryEntry => (types ? { id, term, types } : { id, term }));
    if (name && name !== terms[0] && (named !== id || terms.length === 0))
      entries.unshift({ id, term: name, ...(types && { types }), preferred: true });
    named = id;
    if (aliases.length > 0) entries[0].aliases = aliases;
    return links.length === 0 ? entries : [...entries, ...links];
  };
  for await (const rows of table.batches([], bad)) {
    const records: DictionaryRecord[] = [];
    for (const { line, cells } of rows) {
      if (isComment(cells)) continue;
      try {
        for (const record of recordsOf(cells, line)) records.push(record);
      } catch (error) {
        bad.add(error);
      }
    }
    yield records;
  }
}

function split(cell: string, separator: RegExp): string[] {
  return cell === ""
    ? []
    : cell
        .split(separator)
        .map((value) => value.trim())
        .filter(Boolean);
}

/** CTD's and cTAKES's files have such lines. */
function isComment(cells: readonly string[]): boolean {
  return (
    /^(?:# |\/\/)/.test(cells[0]) ||
    (cells[0].startsWith("#") && cells.every((cell, at) => at === 0 || cell === ""))
  );
}
