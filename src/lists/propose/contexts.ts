/** Counts of the words around a word. */

import { IntList } from "../../numeric/int-list.js";
import type { SparseMatrix } from "../../numeric/product.js";
import { drain, groupPositions, type SparseRow } from "../../numeric/sparse.js";
import { SENTENCE_START } from "../../text/boundaries.js";
import type { CodedCorpus } from "./coded-corpus.js";
import { CODE_FLAG_BITS } from "./nearby.js";

/** A word's two vectors in the Hyperspace Analogue to Language. */
export interface Sides<T> {
  left: T;
  right: T;
}

const DOCUMENT_START = 2;

/** Some documents, with the places of each word in them. Rare words keep their places but are no contexts. */
export class Contexts {
  readonly #words: Uint32Array;
  readonly #starts: Uint8Array;
  readonly #offsets: Uint32Array;
  readonly #positions: Uint32Array;
  readonly #sums: Float64Array;

  /** Of the whole corpus or, given a word, of just enough to count that word's contexts. */
  constructor(corpus: CodedCorpus, word?: number) {
    const passages = word === undefined ? undefined : [...corpus.passages(corpus.holding([word]))];
    const length = passages?.reduce((sum, { codes }) => sum + codes.length, 0) ?? corpus.codes.length;
    this.#words = new Uint32Array(length);
    this.#starts = new Uint8Array(length + 1);
    let end = 0;
    for (const { codes } of passages ?? corpus.passages()) {
      for (let at = 0; at < codes.length; at++, end++) {
        this.#words[end] = codes[at] >>> CODE_FLAG_BITS;
        this.#starts[end] = (codes[at] & SENTENCE_START) | (at === 0 ? DOCUMENT_START : 0);
      }
    }
    this.#starts[end] = SENTENCE_START | DOCUMENT_START;
    const grouped = groupPositions(this.#words.subarray(0, end), corpus.occurrences.length);
    this.#offsets = grouped.offsets;
    this.#positions = grouped.positions;
    this.#sums = new Float64Array(corpus.common.length);
  }

  /** HAL: a word d tokens away in the same sentence adds window − d + 1. */
  hal(word: number, window: number): Sides<SparseRow> {
    this.#add(word, -1, window, SENTENCE_START);
    const left = drain(this.#sums);
    this.#add(word, 1, window, SENTENCE_START);
    return { left, right: drain(this.#sums) };
  }

  /** The same weights on both sides at once, running across the sentences of a document. */
  around(word: number, window: number): SparseRow {
    this.#add(word, -1, window, DOCUMENT_START);
    this.#add(word, 1, window, DOCUMENT_START);
    return drain(this.#sums);
  }

  #add(word: number, step: -1 | 1, window: number, barrier: number): void {
    const [words, starts, sums] = [this.#words, this.#starts, this.#sums];
    // A start lies before its token, so it is met on leaving the token leftward or on entering it rightward.
    const ahead = step > 0 ? 1 : 0;
    for (let place = this.#offsets[word]; place < this.#offsets[word + 1]; place++) {
      let at = this.#positions[place];
      for (let weight = window; weight > 0 && !(starts[at + ahead] & barrier); weight--) {
        at += step;
        if (words[at] < sums.length) sums[words[at]] += weight;
      }
    }
  }
}

/** Collects rows, one after another, into a matrix. */
export class MatrixBuilder {
  readonly #columns: number;
  readonly #offsets: number[] = [0];
  readonly #ids = new IntList();
  readonly #values = new IntList();

  constructor(columns: number) {
    this.#columns = columns;
  }

  /** Its values must be whole numbers. */
  add({ ids, values }: SparseRow): void {
    for (let at = 0; at < ids.length; at++) {
      this.#ids.push(ids[at]);
      this.#values.push(values[at]);
    }
    this.#offsets.push(this.#ids.length);
  }

  build(): SparseMatrix {
    return {
      columns: this.#columns,
      offsets: Uint32Array.from(this.#offsets),
      ids: this.#ids.view().slice(),
      values: new Float32Array(this.#values.view()),
    };
  }
}

/** The HAL counts of every word that is not rare. */
export function halMatrices(contexts: Contexts, size: number, window: number): Sides<SparseMatrix> {
  const [left, right] = [new MatrixBuilder(size), new MatrixBuilder(size)];
  for (let word = 0; word < size; word++) {
    const rows = contexts.hal(word, window);
    left.add(rows.left);
    right.add(rows.right);
  }
  return { left: left.build(), right: right.build() };
}
