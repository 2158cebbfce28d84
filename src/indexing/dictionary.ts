/** Compiles the dictionaries that a new model is given. */

import type { Warn } from "../errors.js";
import { readDictionary } from "../formats/dictionary/read.js";
import type { ArrayFile, Arrays } from "../storage/array-file.js";
import { StringTable } from "../storage/string-table.js";
import { DictionaryCompiler, termSlots } from "../text/concepts/compile.js";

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

export async function compileDictionaries(choice: DictionaryChoice, language?: string): Promise<Arrays> {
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
  return compiler.finish(language, onWarning);
}

const STRING_TABLES: readonly string[] = ["ids", "types", "lookupIds", "terms"];
const NUMBER_ARRAYS: readonly string[] = [
  "lookupConcepts",
  "nameTerms",
  "conceptTermOffsets",
  "conceptTerms",
  "parentOffsets",
  "parents",
];

/** A stored dictionary under today's rules for reading text. All but its term table is copied as it is. */
export function recompileDictionary(file: ArrayFile, language?: string): Arrays {
  const numbers = (name: string): Uint32Array => file.array(name, Uint32Array).read();
  const kept: Arrays = {};
  for (const name of STRING_TABLES) {
    kept[`${name}.offsets`] = numbers(`${name}.offsets`);
    kept[`${name}.bytes`] = file.array(`${name}.bytes`, Uint8Array).read();
  }
  for (const name of NUMBER_ARRAYS) if (file.has(name)) kept[name] = numbers(name);
  const [offsets, positions] = [numbers("conceptTermOffsets"), numbers("conceptTerms")];
  const concepts = new Uint32Array(positions.length);
  for (let concept = 0; concept + 1 < offsets.length; concept++)
    for (let at = offsets[concept]; at < offsets[concept + 1]; at++) concepts[positions[at]] = concept;
  return {
    slots: termSlots(new StringTable(file, "terms").all(), concepts, numbers("nameTerms"), language),
    ...kept,
  };
}
