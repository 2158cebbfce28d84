/** Compiles the dictionaries that a new model is given. */

import type { Warn } from "../errors.js";
import { readDictionary } from "../formats/dictionary/read.js";
import type { Arrays } from "../storage/array-file.js";
import { DictionaryCompiler } from "../text/concepts/compile.js";

export interface DictionaryChoice {
  /** Paths of dictionaries. Where two list the same term, the earlier wins. */
  dictionaries?: readonly string[];
  /** UMLS languages to keep, such as `SPA`. English by default. */
  dictionaryLanguages?: string[];
  /** UMLS source vocabularies to keep, such as `MSH`. All by default. */
  dictionarySources?: string[];
  /** Keep only concepts of these types. */
  dictionaryTypes?: string[];
  /** The path of MRSTY.RRF, if it does not lie beside MRCONSO.RRF. */
  dictionaryTypesFile?: string;
  encoding?: string;
  skipBad?: boolean;
  onWarning?: Warn;
}

export async function compileDictionaries(choice: DictionaryChoice): Promise<Arrays> {
  const compiler = new DictionaryCompiler();
  const { encoding, skipBad, onWarning } = choice;
  for (const path of choice.dictionaries ?? []) {
    const batches = readDictionary(path, {
      encoding,
      skipBad,
      onWarning,
      languages: choice.dictionaryLanguages,
      sources: choice.dictionarySources,
      types: choice.dictionaryTypes,
      typesFile: choice.dictionaryTypesFile,
    });
    for await (const entries of batches) for (const entry of entries) compiler.add(entry);
  }
  return compiler.finish();
}
