/** What search, matching, examples and proposing read of a corpus. The local index and the cluster both provide it. */

import { topPositions } from "../numeric/order.js";
import { mix32 } from "../numeric/random.js";
import type { SparseRow } from "../numeric/sparse.js";
import type { StoredDocument, Unit } from "./counts.js";
import type { TokenBatch } from "./tokens.js";

/** A document with its position in the corpus. Positions hold only while the model is open; ids last. */
export interface NumberedDocument extends StoredDocument {
  number: number;
}

/** Numbers of documents. */
export type DocumentNumbers = readonly number[] | Uint32Array;

/**
 * Documents are numbered from 0 in the order in which they were added. Each call may be a round trip
 * to a cluster, so ask for many things at once. Callers must not change the arrays that they get.
 */
export interface TextIndex {
  readonly size: number;
  /** These documents, in the order given. */
  read(documents: DocumentNumbers): Promise<NumberedDocument[]>;
  /** These documents (by rising number) or else all, a few megabytes at a time. */
  scan(documents?: DocumentNumbers): AsyncIterable<NumberedDocument[]>;
  /** Every document in order, with its id, columns, date and notes. All but `withText` (by rising number) have the text "". */
  scanAll(withText: DocumentNumbers): AsyncIterable<NumberedDocument[]>;
  /** The tokens of these documents (by rising number) or else of all. */
  scanTokens(documents?: DocumentNumbers): AsyncIterable<TokenBatch>;
  /** The ids of these documents, in the order given. */
  ids(documents: DocumentNumbers): Promise<string[]>;
  /** The number of the first document with each id, or -1. */
  numbersOf(ids: readonly string[]): Promise<number[]>;
  /** For each concept, word or phrase: the documents that count it, and how often each has it. */
  postings(units: readonly Unit[]): Promise<SparseRow[]>;
  /**
   * The documents, rising, that have every word of at least one set, in any order and negated or not.
   * Words are positions in `model.words`. An empty set selects every document.
   */
  withWords(sets: readonly (readonly number[])[]): Promise<Uint32Array>;
  /** For each document, its concepts (positions in `model.concepts`) and how often it has each. */
  concepts(documents: DocumentNumbers): Promise<SparseRow[]>;
  /** For each word, every way in which the corpus writes it, sorted. */
  writtenForms(words: readonly number[]): Promise<string[][]>;
  /** Each document's number of tokens. */
  lengths(): Promise<Uint32Array>;
  /** A hash of each document's text, for pseudo-random choices that do not depend on the order of input. */
  hashes(): Promise<Uint32Array>;
}

export interface SampleOptions {
  /** Another seed gives another sample. */
  seed?: number;
  mostDocuments?: number;
  mostTokens?: number;
  /** Draws from these documents alone. */
  among?: DocumentNumbers;
}

/**
 * The numbers of a seeded sample of documents, or of all that are within the limits. Neither the sample
 * nor its order depends on the order of input. Sort it for a scan.
 */
export async function sampleDocuments(
  text: TextIndex,
  { seed = 0, mostDocuments = Infinity, mostTokens = Infinity, among }: SampleOptions,
): Promise<Uint32Array> {
  const [hashes, lengths] = [await text.hashes(), await text.lengths()];
  const pool = among ? Uint32Array.from(among) : hashes.map((_, document) => document);
  const draws = pool.map((document) => mix32(hashes[document] ^ mix32(seed)));
  let tokens = 0;
  const drawn = topPositions(draws, Math.min(pool.length, mostDocuments)).filter((at) => {
    tokens += lengths[pool[at]];
    return tokens <= mostTokens;
  });
  return Uint32Array.from(drawn, (at) => pool[at]);
}
