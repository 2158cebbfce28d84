/** What the measures need to know of a corpus. The local index and the cluster both provide it. */

import type { Document } from "../formats/records.js";
import type { SparseRow } from "../numeric/sparse.js";
import { conceptKey, wordsKey } from "./keys.js";

/** The two kinds of thing that a document holds. */
export type Field = "words" | "concepts";

export const FIELDS: readonly Field[] = ["words", "concepts"];

/** Something that can be counted: a concept, a word, or words in a row. */
export interface Unit {
  /** The same in every model; see `unitKey`. */
  key: string;
  field: Field;
  /** Positions in the field's vocabulary. More than one makes a phrase. */
  ids: number[];
  /** A phrase that was typed with punctuation inside may have some in the text. */
  punctuated?: boolean;
  /** The one word counts only where it is written as this acronym: "ALL" is not "all". The key has the capitals too. */
  acronym?: string;
}

export function unitKey(field: Field, keys: readonly string[]): string {
  return field === "concepts" ? conceptKey(keys[0]) : wordsKey(keys);
}

/** What a unit's counts may be kept under: a phrase typed with punctuation may be in more documents than the same words without. */
export function countingKey({ key, punctuated }: Unit): string {
  return punctuated ? `${key},` : key;
}

export interface StoredDocument extends Document {
  /** Its own id or, if it came without one, where it was read. */
  id: string;
}

export interface RowOptions {
  /** Count each document at its `documentWeight`. */
  weighted?: boolean;
}

export interface Counts {
  /** The number of documents that hold each unit. */
  frequencies(units: readonly Unit[]): Promise<number[]>;
  /** The number of documents that hold both units of each pair. */
  together(pairs: readonly (readonly [Unit, Unit])[]): Promise<number[]>;
  /**
   * For each unit, how many of its documents hold each concept or content word, the unit itself included.
   * Ids are positions in the field's vocabulary.
   */
  rows(units: readonly Unit[], field: Field, options?: RowOptions): Promise<SparseRow[]>;
  /** A fixed pseudo-random choice of the documents that hold all the units. */
  documents(units: readonly Unit[], limit: number): Promise<StoredDocument[]>;
  close(): Promise<void>;
}

/** Words in a document of up to this many distinct content words have full weight. */
export const FULL_WEIGHT_WORDS = 30;
/** Weights are whole multiples of one over this, so their sum is exact in any order. */
export const WEIGHT_STEPS = 1024;

/** Two terms that share a long document are less likely to be related than two that share a short one. */
export function documentWeight(distinctContentWords: number): number {
  return (
    Math.ceil((WEIGHT_STEPS * FULL_WEIGHT_WORDS) / Math.max(FULL_WEIGHT_WORDS, distinctContentWords)) /
    WEIGHT_STEPS
  );
}
