/** A model's documents, or a sample of them, as the codes that induction works on. */

import { cached } from "../../model/cache.js";
import type { Model } from "../../model/model.js";
import { sampleDocuments } from "../../model/text-index.js";
import { type DocumentTokens, type Forms, formOf, LoadedTokens } from "../../model/tokens.js";
import { accumulate, intersect } from "../../numeric/sparse.js";
import type { Token } from "../../text/analyser.js";
import { PAUSE, SENTENCE_START } from "../../text/boundaries.js";
import { type WordForm, wordForm } from "../../text/word-form.js";
import { NEGATION, NEGATORS, wordsOfKey } from "../pattern.js";
import { CODE_FLAG_BITS, NEGATION_NUMBER } from "./nearby.js";

/** Of a larger corpus, a seeded sample of this size is read. Building a space holds about ten bytes for each token. */
export const MOST_TOKENS = 30_000_000;
/** Their numbers fit 16 bits. */
const MOST_COMMON_WORDS = 20_000;

/** One document. */
export interface CodedDocument {
  /** Its position in the coded corpus. */
  document: number;
  codes: Uint32Array;
}

interface Numbering {
  /** The vocabulary's id of each word number. */
  ids: Uint32Array;
  occurrences: Float64Array;
  /** The words that are not rare, which have the lowest numbers. */
  common: string[];
}

/** Words are numbered by falling frequency, after one number for all the negators. */
export class CodedCorpus {
  readonly model: Model;
  /** The model's number of each document, rising. */
  readonly documents: Uint32Array;
  /** A hash of each document's text. */
  readonly hashes: Uint32Array;
  /** All documents end to end, and where each starts. */
  readonly codes: Uint32Array;
  readonly offsets: Uint32Array;
  readonly occurrences: Float64Array;
  /** The normalised words that are not rare, by number. Candidates and contexts are made of these alone. */
  readonly common: readonly string[];
  readonly #tokens: LoadedTokens;
  readonly #ids: Uint32Array;
  readonly #numbers: Uint32Array;
  readonly #wordForms = new Map<Forms, WordForm[]>();
  readonly #rareWords = new Map<number, string>();
  #postings: { offsets: Uint32Array; documents: Uint32Array } | undefined;

  private constructor(
    model: Model,
    documents: Uint32Array,
    hashes: Uint32Array,
    tokens: LoadedTokens,
    numbering: Numbering,
  ) {
    const { ids } = numbering;
    this.model = model;
    this.documents = documents;
    this.hashes = documents.map((document) => hashes[document]);
    this.occurrences = numbering.occurrences;
    this.common = numbering.common;
    this.#tokens = tokens;
    this.#ids = ids;
    this.#numbers = new Uint32Array(model.words.size).fill(NEGATION_NUMBER);
    for (let number = 1; number < ids.length; number++) this.#numbers[ids[number]] = number;
    this.codes = new Uint32Array(this.occurrences.reduce((sum, count) => sum + count, 0));
    this.offsets = new Uint32Array(documents.length + 1);
    let document = 0;
    for (const batch of tokens.batches) {
      const numbers = batch.forms.words.map((id) => this.#numbers[id]);
      for (let at = 0; at < batch.documents.length; at++, document++)
        this.offsets[document + 1] = encode(batch.tokensAt(at), numbers, this.codes, this.offsets[document]);
    }
  }

  static async open(model: Model, mostTokens: number = MOST_TOKENS): Promise<CodedCorpus> {
    const { text } = model;
    const isWhole = model.manifest.tokens <= mostTokens;
    const documents = isWhole
      ? new Uint32Array(text.size).map((_, document) => document)
      : (await sampleDocuments(text, { mostTokens })).sort();
    const tokens = await LoadedTokens.load(text.scanTokens(isWhole ? undefined : documents));
    const numbering = await cached(model, `pattern-words-${mostTokens}`, () => numberWords(model, tokens));
    return new CodedCorpus(model, documents, await text.hashes(), tokens, numbering);
  }

  /** The number of a pattern's word, or -1 if the corpus lacks it. */
  numberOf(word: string): number {
    if (NEGATORS.has(word)) return NEGATION_NUMBER;
    const id = this.model.words.keys.indexOf(word);
    return id < 0 || this.occurrences[this.#numbers[id]] === 0 ? -1 : this.#numbers[id];
  }

  /** The numbers of a pattern's main words, rising; none if the corpus lacks one. */
  numbersOf(key: string): number[] | undefined {
    const numbers = wordsOfKey(key).map((word) => this.numberOf(word));
    return numbers.includes(-1) ? undefined : numbers.sort((a, b) => a - b);
  }

  wordOf(number: number): string {
    if (number < this.common.length) return this.common[number];
    if (!this.#rareWords.has(number))
      this.#rareWords.set(number, this.model.words.keys.at(this.#ids[number]));
    return this.#rareWords.get(number) as string;
  }

  keyOf(numbers: readonly number[]): string {
    return numbers.map((number) => this.wordOf(number)).join(" ");
  }

  /** A word's commonest written form. */
  nameOf(number: number): string {
    return number === NEGATION_NUMBER ? NEGATION : this.model.words.names.at(this.#ids[number]);
  }

  /** A document's tokens as the model stores them, which give the written forms. */
  storedTokens(document: number): DocumentTokens {
    return this.#tokens.of(this.documents[document]);
  }

  /** Some of a document's tokens as matching reads them, without their offsets. */
  tokensOf(document: number, firstToken: number, endToken: number): Token[] {
    const { tokens, forms } = this.storedTokens(document);
    const known = this.#wordForms.get(forms) ?? new Array<WordForm>(forms.words.length);
    this.#wordForms.set(forms, known);
    const read: Token[] = [];
    for (let at = firstToken; at < endToken; at++) {
      const id = formOf(tokens[at]);
      known[id] ??= wordForm(forms.text(id));
      read.push({ start: 0, end: 0, form: known[id], formId: id, pause: (tokens[at] & PAUSE) !== 0 });
    }
    return read;
  }

  /** The documents that hold all of these words, rising. */
  holding(numbers: readonly number[]): Uint32Array {
    this.#postings ??= invert(this);
    const { offsets, documents } = this.#postings;
    return numbers
      .map((number): Uint32Array => documents.subarray(offsets[number], offsets[number + 1]))
      .sort((a, b) => a.length - b.length)
      .reduce(intersect);
  }

  /** These documents, or else all. */
  *passages(documents?: ArrayLike<number>): Generator<CodedDocument> {
    for (let at = 0; at < (documents ?? this.documents).length; at++)
      yield this.passage(documents ? documents[at] : at);
  }

  passage(document: number): CodedDocument {
    return { document, codes: this.codes.subarray(this.offsets[document], this.offsets[document + 1]) };
  }
}

/** Writes the codes of stored tokens from `start` on, and returns their end. */
function encode(tokens: Uint32Array, numbers: Uint32Array, codes: Uint32Array, start: number): number {
  for (let at = 0; at < tokens.length; at++)
    codes[start + at] =
      (numbers[formOf(tokens[at])] << CODE_FLAG_BITS) | (tokens[at] & (SENTENCE_START | PAUSE));
  return start + tokens.length;
}

/** Each word's documents. */
function invert({ codes, offsets: starts, occurrences }: CodedCorpus): {
  offsets: Uint32Array;
  documents: Uint32Array;
} {
  const visit = (next: Uint32Array, documents?: Uint32Array): void => {
    const last = new Int32Array(occurrences.length).fill(-1);
    for (let document = 0; document + 1 < starts.length; document++) {
      for (let at = starts[document], end = starts[document + 1]; at < end; at++) {
        const word = codes[at] >>> CODE_FLAG_BITS;
        if (last[word] === document) continue;
        last[word] = document;
        if (documents) documents[next[word]] = document;
        next[word]++;
      }
    }
  };
  const offsets = new Uint32Array(occurrences.length + 1);
  visit(offsets.subarray(1));
  accumulate(offsets);
  const documents = new Uint32Array(offsets[occurrences.length]);
  visit(offsets.slice(), documents);
  return { offsets, documents };
}

/** How often a word must occur not to be rare: five times, or less in a corpus too small to spare any. */
function leastOccurrences(tokens: number): number {
  return tokens < 50_000 ? 1 : tokens < 500_000 ? 3 : 5;
}

function numberWords({ words }: Model, { batches }: LoadedTokens): Numbering {
  const keys = words.keys.all();
  const counts = new Float64Array(keys.length);
  for (const batch of batches)
    for (let at = 0; at < batch.documents.length; at++)
      for (const token of batch.tokensAt(at)) counts[batch.forms.words[formOf(token)]]++;
  const others = [...keys.keys()].filter((id) => !NEGATORS.has(keys[id]));
  const ids = Uint32Array.from([0, ...others.sort((a, b) => counts[b] - counts[a] || a - b)]);
  const occurrences = Float64Array.from(ids, (id) => counts[id]);
  occurrences[NEGATION_NUMBER] = keys.reduce((sum, key, id) => sum + (NEGATORS.has(key) ? counts[id] : 0), 0);
  const least = leastOccurrences(counts.reduce((sum, count) => sum + count, 0));
  const common = others.filter((id) => counts[id] >= least).slice(0, MOST_COMMON_WORDS);
  return { ids, occurrences, common: [NEGATION, ...common.map((id) => keys[id])] };
}
