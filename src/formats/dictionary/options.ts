import type { BadRecords, SkipOptions } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import type { DictionaryEntry } from "./entry.js";

export interface DictionaryOptions extends SkipOptions {
  /** UMLS languages to keep, such as `SPA`. English by default. */
  languages?: string[];
  /** UMLS source vocabularies to keep, such as `MSH`. All by default. */
  sources?: string[];
  /** Keep only concepts of these types. UMLS types go by name or by id, such as `T047`. */
  types?: string[];
  /** The path of MRSTY.RRF, if it does not lie beside MRCONSO.RRF. */
  typesFile?: string;
}

export type DictionaryReader = (
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
) => AsyncIterable<DictionaryEntry[]>;

/** Whether a concept that goes by these names and ids of types is to be kept. */
export function typeFilter({ types = [] }: DictionaryOptions): (labels?: readonly string[]) => boolean {
  const wanted = new Set(types.map((type) => type.trim().toLowerCase()));
  return (labels = []) => wanted.size === 0 || labels.some((label) => wanted.has(label.toLowerCase()));
}
