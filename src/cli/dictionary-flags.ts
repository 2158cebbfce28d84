/** The flags that choose dictionaries. */

import type { Command } from "commander";
import type { DictionaryChoice } from "../indexing/dictionary.js";
import { commaList, repeated } from "./options.js";

export interface DictionaryFlags {
  dictionary?: string[];
  dictionaryLanguage?: string[];
  dictionarySource?: string[];
  dictionaryType?: string[];
  dictionaryTypesFile?: string;
  dictionaryEncoding?: string;
  parents?: DictionaryChoice["parents"];
}

export function withDictionaryFlags(command: Command): Command {
  return command
    .option(
      "--dictionary <file>",
      "a table of id and term, or UMLS, SNOMED CT, OMOP, MeSH, OBO or ICD; may be a folder, and repeated",
      repeated,
    )
    .option("--parents <file>", "a table of id and parent; may be repeated", repeated)
    .option("--dictionary-encoding <name>", "the encoding of the dictionaries (default: UTF-8)")
    .option("--dictionary-language <codes>", "UMLS or OMOP languages to keep (default: ENG)", commaList)
    .option("--dictionary-source <codes>", "UMLS or OMOP vocabularies to keep, such as MSH", commaList)
    .option("--dictionary-type <type>", "keep only concepts of this type; may be repeated", repeated)
    .option("--dictionary-types-file <file>", "MRSTY.RRF, if it is not beside MRCONSO.RRF");
}

/** A repeated flag is singular, and its option plural. */
export function dictionaryChoice(flags: DictionaryFlags): DictionaryChoice {
  return {
    dictionaries: flags.dictionary,
    dictionaryLanguages: flags.dictionaryLanguage,
    dictionarySources: flags.dictionarySource,
    dictionaryTypes: flags.dictionaryType,
    dictionaryTypesFile: flags.dictionaryTypesFile,
    dictionaryEncoding: flags.dictionaryEncoding,
    parents: flags.parents,
  };
}
