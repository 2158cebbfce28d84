/** OMOP's vocabulary tables: CONCEPT, and beside it CONCEPT_SYNONYM and CONCEPT_ANCESTOR or CONCEPT_RELATIONSHIP. */

import type { BadRecords } from "../input/bad-records.js";
import { detached } from "../input/detached.js";
import { checkId } from "../table/ids.js";
import type { Table } from "../table/read.js";
import type { DictionaryEntry, DictionaryRecord, ParentLink } from "./entry.js";
import { type DictionaryOptions, filterOf } from "./options.js";
import { filesBeside, readCells } from "./releases.js";

export const CONCEPT_COLUMNS: readonly string[] = ["concept_id", "concept_name", "domain_id"];
export const SYNONYM_COLUMNS: readonly string[] = [
  "concept_id",
  "concept_synonym_name",
  "language_concept_id",
];
export const OPTIONAL_COLUMNS: readonly string[] = ["vocabulary_id", "standard_concept", "invalid_reason"];

/** OMOP's concepts for languages, by their UMLS codes. */
const LANGUAGES: Readonly<Record<string, string>> = { 4180186: "ENG", 4182511: "SPA", 4182948: "CHI" };
const BATCH = 10_000;

/** Standard concepts come first, so that a term goes to one of them where it can. */
export async function* readOmop(
  table: Table,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryRecord[]> {
  const { file } = table.place;
  const needed = CONCEPT_COLUMNS.map((name) => table.require([name]));
  const columns = [...needed, ...OPTIONAL_COLUMNS.map((name) => table.find([name]) ?? -1)];
  const [isWantedType, isWantedSource] = [filterOf(options.types), filterOf(options.sources)];
  const kept = new Set<number>();
  /** As id, domain and name between tabs, which takes a third of the memory of an entry. */
  const others: string[] = [];
  for await (const rows of table.batches(needed, bad)) {
    yield rows.flatMap(({ line, cells }) => {
      const [id, name, domain, source, standard, invalid] = columns.map(
        (column) => cells[column]?.trim() ?? "",
      );
      checkId(id, { file, line });
      if (!id || !name || /^[DU]$/.test(invalid) || !isWantedType([domain]) || !isWantedSource([source]))
        return [];
      kept.add(Number(id));
      if (standard === "S") return entryOf(id, domain, name);
      others.push(detached(`${id}\t${domain}\t${name}`));
      return [];
    });
  }
  while (others.length > 0)
    yield others
      .splice(0, 100 * BATCH)
      .map((row) => entryOf(...(row.split("\t", 3) as [string, string, string])));
  for (const path of await filesBeside(file, /^CONCEPT_SYNONYM\./i))
    for await (const rows of readCells(path, SYNONYM_COLUMNS, options))
      yield synonymsIn(
        rows.filter(([id]) => kept.has(Number(id))),
        options,
      );
  for await (const links of readLinks(file, options)) yield links.filter(({ id }) => kept.has(Number(id)));
}

/** CONCEPT_SYNONYM by itself. */
export async function* readOmopSynonyms(
  table: Table,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryRecord[]> {
  const columns = SYNONYM_COLUMNS.map((name) => table.require([name]));
  for await (const rows of table.batches(columns, bad))
    yield synonymsIn(
      rows.map(({ cells }) => columns.map((column) => cells[column].trim())),
      options,
    );
}

function entryOf(id: string, domain: string, name: string): DictionaryEntry {
  return {
    id: detached(id),
    term: detached(name),
    types: domain ? [domain] : [],
    preferred: true,
    aliases: [`OMOP:${id}`],
  };
}

function synonymsIn(rows: readonly string[][], { languages = [] }: DictionaryOptions): DictionaryEntry[] {
  const isWanted = filterOf(languages.length > 0 ? languages : ["ENG"]);
  return rows
    .filter(
      ([, term, language]) =>
        term && isWanted([language, LANGUAGES[language] ?? (Number(language) ? "" : "ENG")]),
    )
    .map(([id, term]) => ({ id, term: detached(term) }));
}

/** CONCEPT_ANCESTOR also puts drugs under their classes, which "Is a" does not. */
async function* readLinks(file: string, options: DictionaryOptions): AsyncGenerator<ParentLink[]> {
  const [ancestors] = await filesBeside(file, /^CONCEPT_ANCESTOR\./i);
  const [relationships] = await filesBeside(file, /^CONCEPT_RELATIONSHIP\./i);
  if (ancestors) {
    const columns = ["descendant_concept_id", "ancestor_concept_id", "min_levels_of_separation"];
    for await (const rows of readCells(ancestors, columns, options))
      yield rows
        .filter(([id, parent, levels]) => Number(levels) <= 1 && id !== parent)
        .map(([id, parent]) => ({ id, parent }));
  } else if (relationships) {
    const columns = ["concept_id_1", "concept_id_2", "relationship_id", "invalid_reason"];
    for await (const rows of readCells(relationships, columns, options))
      yield rows
        .filter(([, , kind, invalid]) => kind === "Is a" && !/^[DU]$/.test(invalid))
        .map(([id, parent]) => ({ id, parent }));
  }
}
