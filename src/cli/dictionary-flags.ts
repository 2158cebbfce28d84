/** The flags that choose dictionaries. */

import type { Command } from "commander";
import type { DictionaryChoice } from "../indexing/dictionary.js";
import { commaList, repeated } from "./options.js";

export interface DictionaryFlags {
  dictionary?: string[];
  dictionaryLanguage?: string[];
  dictionarySource?: string[];
  dictionaryType?: string[];
}

export function withDictionaryFlags(command: Command): Command {
  return command
    .option(
      "--dictionary <file>",
      "a table of id, term and type, or UMLS, MeSH or OBO; may be repeated",
      repeated,
    )
    .option("--dictionary-language <codes>", "UMLS languages to keep (default: ENG)", commaList)
    .option("--dictionary-source <codes>", "UMLS source vocabularies to keep, such as MSH", commaList)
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
  };
}
