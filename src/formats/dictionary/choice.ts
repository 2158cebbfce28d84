/** The dictionaries that a user chooses, as one stream of records. */

import { MedsemError, type Warn } from "../../errors.js";
import { checkId } from "../table/ids.js";
import type { DictionaryEntry, DictionaryRecord, ParentLink } from "./entry.js";
import { filterOf } from "./options.js";
import { readDictionaryRecords, readParents } from "./read.js";
import { dictionaryFiles } from "./releases.js";

export interface DictionaryChoice {
  /** Paths of files or folders, entries, or arrays of entries. Where two list the same term, the earlier wins. */
  dictionaries?: readonly (string | DictionaryEntry | readonly DictionaryEntry[])[];
  /** The path of a table of id and parent, or several such paths or links. They add to the dictionaries' own. */
  parents?: string | readonly (string | ParentLink)[];
  /** Of the dictionaries' files, whatever that of the documents. UTF-8 by default. */
  dictionaryEncoding?: string;
  /** UMLS or OMOP languages to keep, such as `SPA`. English by default. */
  dictionaryLanguages?: string[];
  /** UMLS or OMOP vocabularies to keep, such as `MSH`. All by default. */
  dictionarySources?: string[];
  /** Keep only concepts of these types. */
  dictionaryTypes?: string[];
  /** The path of MRSTY.RRF, if it does not lie beside MRCONSO.RRF. */
  dictionaryTypesFile?: string;
  skipBad?: boolean;
  onWarning?: Warn;
}

export async function* readDictionaries(choice: DictionaryChoice): AsyncGenerator<DictionaryRecord[]> {
  const { dictionaries = [], skipBad, onWarning } = choice;
  const parents = [choice.parents ?? []].flat();
  if (!Array.isArray(dictionaries))
    throw new MedsemError("bad-option", 'dictionaries must be an array, such as ["terms.csv"].');
  if (parents.length > 0 && dictionaries.length === 0)
    throw new MedsemError(
      "bad-option",
      "Parents link the concepts of a dictionary. Name one with --dictionary.",
    );
  const options = {
    skipBad,
    onWarning,
    encoding: choice.dictionaryEncoding,
    encodingFlag: "--dictionary-encoding",
    languages: choice.dictionaryLanguages,
    sources: choice.dictionarySources,
    types: choice.dictionaryTypes,
    typesFile: choice.dictionaryTypesFile,
  };
  const wanted = filterOf(options.types);
  const files = await dictionaryFiles(dictionaries.filter((source) => typeof source === "string"));
  for (const [at, source] of dictionaries.entries()) {
    if (typeof source === "string")
      for (const file of files.shift() ?? []) yield* readDictionaryRecords(file, options);
    else if (!Array.isArray(source))
      yield [checkedEntry(source, `dictionaries[${at}]`)].filter(({ types }) => wanted(types));
    else
      yield source
        .map((entry, row) => checkedEntry(entry, `dictionaries[${at}][${row}]`))
        .filter(({ types }) => wanted(types));
  }
  for (const [at, source] of parents.entries()) {
    if (typeof source === "string") yield* readParents(source, options);
    else
      yield [
        {
          id: checkedId(source?.id, "id", `parents[${at}]`),
          parent: checkedId(source?.parent, "parent", `parents[${at}]`),
        },
      ];
  }
}

const LISTS = ["types", "aliases", "parents"] as const;
const FIELDS: readonly string[] = ["id", "term", "preferred", ...LISTS];

function checkedEntry(entry: DictionaryEntry, file: string): DictionaryEntry {
  const fault = (message: string): MedsemError => new MedsemError("bad-input", message, { file });
  const id = checkedId(entry?.id, "id", file);
  if (typeof entry.term !== "string" || entry.term.trim() === "")
    throw fault('The entry has no term. Give it one, as in { id: "D1", term: "gout" }.');
  const unknown = Object.keys(entry).find((field) => !FIELDS.includes(field));
  if (unknown) throw fault(`An entry has no field "${unknown}". Its fields are ${FIELDS.join(", ")}.`);
  for (const field of LISTS) {
    const values = entry[field] ?? [];
    if (!Array.isArray(values) || values.some((value) => typeof value !== "string"))
      throw fault(`${field} must be an array of strings.`);
  }
  return { ...entry, id, term: entry.term.trim() };
}

function checkedId(value: unknown, field: string, file: string): string {
  const id = typeof value === "string" || Number.isSafeInteger(value) ? String(value).trim() : "";
  if (id === "")
    throw new MedsemError("bad-input", `The ${field} is missing. Give it as a string.`, { file });
  checkId(id, { file });
  return id;
}
