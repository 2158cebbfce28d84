import type { BadRecords, SkipOptions } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import type { DictionaryRecord } from "./entry.js";

export interface DictionaryOptions extends SkipOptions {
  /** Languages to keep, by their UMLS codes such as `SPA`. English by default. */
  languages?: string[];
  /** UMLS source vocabularies or OMOP vocabularies to keep, such as `MSH`. All by default. */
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
) => AsyncIterable<DictionaryRecord[]>;

/** Whether something that goes by these labels is among the chosen, in any letter case. With no choice, all are. */
export function filterOf(chosen: readonly string[] = []): (labels?: readonly string[]) => boolean {
  const wanted = new Set(chosen.map((label) => label.trim().toLowerCase()));
  return (labels = []) => wanted.size === 0 || labels.some((label) => wanted.has(label.toLowerCase()));
}
