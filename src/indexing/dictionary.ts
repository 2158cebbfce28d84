/** Compiles the dictionaries that a new model is given. */

import { basename } from "node:path";
import { type DictionaryChoice, readDictionaries } from "../formats/dictionary/choice.js";
import { type ArrayFile, type Arrays, type FileRef, writeArrayFile } from "../storage/array-file.js";
import { StringTable } from "../storage/string-table.js";
import { DictionaryCompiler, termSlots } from "../text/concepts/compile.js";
import type { Transaction } from "./transaction.js";

export type { DictionaryChoice };

export async function compileDictionaries(choice: DictionaryChoice, language?: string): Promise<Arrays> {
  const compiler = new DictionaryCompiler();
  for await (const records of readDictionaries(choice)) for (const record of records) compiler.add(record);
  return compiler.finish(language, choice.onWarning);
}

/** The compiled arrays of a large dictionary take gigabytes, and are let go as soon as they are written. */
export async function writeDictionary(
  choice: DictionaryChoice,
  language: string | undefined,
  transaction: Transaction,
): Promise<FileRef> {
  const arrays = await compileDictionaries(choice, language);
  return writeArrayFile(transaction.folder, transaction.newName("dictionary"), arrays);
}

/** What a model says that it was built with. */
export function dictionaryNames({ dictionaries = [] }: DictionaryChoice): string[] {
  return [
    ...new Set(
      dictionaries.map((source) => (typeof source === "string" ? basename(source) : "entries in memory")),
    ),
  ];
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
    slots: termSlots(new StringTable(file, "terms"), concepts, numbers("nameTerms"), language),
    ...kept,
  };
}
