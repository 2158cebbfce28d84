/** Finds the sets of words that match somewhere in the corpus. */

import { IntList } from "../../numeric/int-list.js";
import { KeyTable } from "../../numeric/key-table.js";
import { groupPositions } from "../../numeric/sparse.js";
import { SENTENCE_START } from "../../text/boundaries.js";
import type { CodedCorpus, CodedDocument } from "./coded-corpus.js";
import { CODE_FLAG_BITS, NEGATION_NUMBER, reachOf } from "./nearby.js";

/** Sets of one length, end to end. Each is rising, and they are in lexical order. */
export interface WordSets {
  length: number;
  words: Uint16Array;
}

export function setCount({ length, words }: WordSets): number {
  return words.length / length;
}

export function setAt({ length, words }: WordSets, at: number): number[] {
  const set: number[] = [];
  for (let slot = at * length; slot < (at + 1) * length; slot++) set.push(words[slot]);
  return set;
}

/** The position of a set, or -1. */
export function findSet(sets: WordSets, set: readonly number[]): number {
  for (let low = 0, high = set.length === sets.length ? setCount(sets) : 0; low < high; ) {
    const middle = (low + high) >>> 1;
    let order = 0;
    for (let slot = 0; slot < set.length && order === 0; slot++)
      order = sets.words[middle * set.length + slot] - set[slot];
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return -1;
}

/** Numbers sets of common words as they turn up. */
export class SetTable {
  readonly length: number;
  readonly #numbers = new KeyTable();
  readonly #words = new IntList();

  constructor(length: number) {
    this.length = length;
  }

  get size(): number {
    return this.#numbers.size;
  }

  /** The number of a rising set, which is added if it is new. */
  add(set: ArrayLike<number>): number {
    const known = this.#numbers.get(half(set, 0), half(set, 2));
    if (known > 0) return known - 1;
    for (let slot = 0; slot < this.length; slot++) this.#words.push(set[slot]);
    this.#numbers.set(half(set, 0), half(set, 2), this.size + 1);
    return this.size - 1;
  }

  has(set: ArrayLike<number>): boolean {
    return this.#numbers.get(half(set, 0), half(set, 2)) > 0;
  }

  /** The sets that pass, in lexical order, and the number that each had here. */
  select(passes: (number: number) => boolean = (): boolean => true): {
    sets: WordSets;
    numbers: Uint32Array;
  } {
    const { length } = this;
    const all = this.#words.values;
    let numbers = new Uint32Array(this.size).map((_, number) => number).filter(passes);
    for (let slot = length - 1; slot >= 0; slot--) {
      const unsorted = numbers;
      const column = unsorted.map((number) => all[number * length + slot]);
      numbers = groupPositions(column, 2 ** 16).positions.map((at) => unsorted[at]);
    }
    const words = new Uint16Array(numbers.length * length);
    for (let at = 0; at < words.length; at++)
      words[at] = all[numbers[Math.floor(at / length)] * length + (at % length)];
    return { sets: { length, words }, numbers };
  }
}

function half(set: ArrayLike<number>, first: number): number {
  return ((first < set.length ? set[first] : 0) << 16) | (first + 1 < set.length ? set[first + 1] : 0);
}

export interface Search {
  length: number;
  /** 1 for each common word that may be in a set. */
  eligible: Uint8Array;
  /** Sets that are one word shorter. If given, only the sets that hold one of them are sought. */
  parents?: readonly (readonly number[])[];
  /** Sees each match, with its set's number. `tokens` is overwritten afterwards. */
  observe?: (set: number, passage: CodedDocument, tokens: readonly number[]) => void;
}

/** Every set that has a match, and the number of sentences in which it has one. */
export function gatherSets(corpus: CodedCorpus, search: Search): { table: SetTable; sentences: Uint32Array } {
  const { length, eligible, parents, observe } = search;
  const table = new SetTable(length);
  const [sentences, lastSentence] = [new IntList(), new IntList()];
  const lineage = parents && new Lineage(parents, length - 1, eligible.length);
  const tokens = new Array<number>(length).fill(0);
  const set = new Array<number>(length).fill(0);
  let sentence = 0;

  const record = (passage: CodedDocument): void => {
    for (let slot = 0; slot < length; slot++)
      insert(set, slot, passage.codes[tokens[slot]] >>> CODE_FLAG_BITS);
    if (lineage && !lineage.hasParentOf(set)) return;
    const number = table.add(set);
    if (number === sentences.length) {
      sentences.push(0);
      lastSentence.push(0);
    }
    if (lastSentence.values[number] !== sentence) sentences.values[number]++;
    lastSentence.values[number] = sentence;
    observe?.(number, passage, tokens);
  };

  /** `strangers` counts the words so far that no parent has. */
  const extend = (passage: CodedDocument, at: number, slot: number, strangers: number): void => {
    const { codes } = passage;
    const word = codes[at] >>> CODE_FLAG_BITS;
    if (word >= eligible.length || !eligible[word]) return;
    const nowStrangers = lineage ? strangers + 1 - lineage.words[word] : 0;
    if (nowStrangers > 1) return;
    for (let earlier = 0; earlier < slot; earlier++)
      if (codes[tokens[earlier]] >>> CODE_FLAG_BITS === word) return;
    tokens[slot] = at;
    if (slot + 1 < length) {
      for (let next = at + 1, end = reachOf(codes, at); next < end; next++)
        extend(passage, next, slot + 1, nowStrangers);
    } else if (word !== NEGATION_NUMBER) record(passage);
  };

  for (const passage of corpus.passages(parents && documentsOf(corpus, parents))) {
    for (let at = 0; at < passage.codes.length; at++) {
      if (passage.codes[at] & SENTENCE_START) sentence++;
      extend(passage, at, 0, 0);
    }
  }
  return { table, sentences: sentences.view() };
}

/** The shorter sets from which longer ones grow. */
class Lineage {
  /** 1 for each word of any parent. */
  readonly words: Uint8Array;
  readonly #parents: SetTable;
  readonly #subset: number[];

  constructor(parents: readonly (readonly number[])[], length: number, size: number) {
    this.words = new Uint8Array(size);
    this.#parents = new SetTable(length);
    this.#subset = new Array<number>(length).fill(0);
    for (const parent of parents.filter((words) => words.every((word) => word < size))) {
      this.#parents.add(parent);
      for (const word of parent) this.words[word] = 1;
    }
  }

  hasParentOf(set: readonly number[]): boolean {
    for (let left = 0; left < set.length; left++) {
      for (let slot = 0; slot + 1 < set.length; slot++)
        this.#subset[slot] = set[slot < left ? slot : slot + 1];
      if (this.#parents.has(this.#subset)) return true;
    }
    return false;
  }
}

function documentsOf(corpus: CodedCorpus, parents: readonly (readonly number[])[]): number[] {
  const documents = new Set<number>();
  for (const parent of parents) for (const document of corpus.holding(parent)) documents.add(document);
  return [...documents].sort((a, b) => a - b);
}

/** Adds a word to the first `count` of a rising set. */
function insert(set: number[], count: number, word: number): void {
  let slot = count;
  for (; slot > 0 && set[slot - 1] > word; slot--) set[slot] = set[slot - 1];
  set[slot] = word;
}
