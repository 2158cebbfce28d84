/** Everything that ranking needs to know of the corpus's phrases, as plain data that can be cached. */

import { defaultMinDocuments } from "../measures/shortlist.js";
import { stemOf } from "../measures/vectors/stems.js";
import { readTokenSample, type TokenSample } from "../measures/windows/sample.js";
import { fitWindow, slotWindow, topicWindow } from "../measures/windows/space.js";
import type { Model } from "../model/model.js";
import { sampleDocuments } from "../model/text-index.js";
import { type ByteVectors, newByteVectors, setVector, vectorAt } from "../numeric/byte-vectors.js";
import { addScaled, normalise } from "../numeric/dense.js";
import { IntList } from "../numeric/int-list.js";
import { type InvertedIndex, invertedIndex } from "../numeric/inverted-index.js";
import { KeyTable } from "../numeric/key-table.js";
import { mix32 } from "../numeric/random.js";
import { groupPositions } from "../numeric/sparse.js";
import { type Definition, findDefinitions } from "../text/concepts/abbreviations.js";
import { findLinks, type Links } from "./links.js";
import { type FoundPhrase, findPhrases, wordOf } from "./phrases.js";
import { initialsOf, trigramsOf } from "./spelling.js";

/** A larger corpus is sampled. */
const MOST_TOKENS = 20_000_000;
const SIZE = { width: 128, fittedWords: 8000, occurrences: 600 };
/** Of a phrase's documents, the first so many in the sample's random order are kept. */
export const KEPT_DOCUMENTS: number = 500;

/** List i is `values` from `offsets[i]` to `offsets[i + 1]`. */
export interface Lists {
  offsets: Uint32Array;
  values: Uint32Array;
}

export interface PhraseData
  extends Record<"documents" | "freeStart" | "freeEnd" | "wholeness" | "attachment", Float32Array> {
  /** In documents. */
  sampleSize: number;
  words: string[];
  /** Each phrase's commonest spelling. */
  texts: string[];
  phraseWords: Lists;
  phraseDocuments: Lists;
  /** The slots of a `KeyTable` from a phrase's `sequenceKey` to its number plus one. */
  numbers: Uint32Array;
  /** From the words near each phrase, the words beside it, and the topics of its own words. */
  topics: ByteVectors;
  slots: ByteVectors;
  parts: ByteVectors;
  trigrams: InvertedIndex;
  stems: InvertedIndex;
  initials: InvertedIndex;
  links: Links;
}

export function listAt({ offsets, values }: Lists, at: number): Uint32Array {
  return values.subarray(offsets[at], offsets[at + 1]);
}

/** Two hashes of some word numbers in a row. */
export function sequenceKey(words: ArrayLike<number>, start: number, end: number): [number, number] {
  let [first, second] = [1, 2];
  for (let at = start; at < end; at++) {
    first = mix32(first + words[at]);
    second = (Math.imul(second, 0x01000193) + words[at] + 1) >>> 0;
  }
  return [first, second];
}

export function idfOf({ sampleSize }: Pick<PhraseData, "sampleSize">, documents: number): number {
  return Math.log(1 + sampleSize / (1 + documents));
}

/** The numbers of the documents that the phrases come from, in the sample's order. */
export function sampledDocuments(model: Model): Promise<Uint32Array> {
  return sampleDocuments(model.text, { mostTokens: MOST_TOKENS });
}

export async function buildPhraseData(model: Model, onProgress: (done: number) => void): Promise<PhraseData> {
  const definitions: Definition[] = [];
  const sample = await readTokenSample(model, await model.memo(sampledDocuments), {
    wordOf,
    onDocument: (tokens, offset) => {
      for (const { shortStart, shortEnd, longStart, longEnd } of findDefinitions(tokens.text, tokens)) {
        definitions.push({
          shortStart: offset + shortStart,
          shortEnd: offset + shortEnd,
          longStart: offset + longStart,
          longEnd: offset + longEnd,
        });
      }
    },
    onProgress: (done) => onProgress(0.3 * done),
  });
  const { words, tokens, content, documentCount: sampleSize } = sample;
  const occurrences = groupPositions(tokens, words.length);
  const leastDocuments = defaultMinDocuments(model);
  const abbreviations = new Set(definitions.map(({ shortStart }) => tokens[shortStart]));
  const phrases = findPhrases(sample, occurrences, leastDocuments, abbreviations);
  const numbers = new KeyTable();
  for (const [at, { starts, length }] of phrases.entries())
    numbers.set(...sequenceKey(tokens, starts[0], starts[0] + length), at + 1);
  const phraseAt = (start: number, end: number): number =>
    numbers.get(...sequenceKey(tokens, start, end)) - 1;

  const [topics, slots, parts] = [0, 1, 2].map(() => newByteVectors(phrases.length, SIZE.width));
  const embedTopic = await fitWindow(sample, occurrences, topicWindow(sample, occurrences), SIZE);
  const embedSlots = await fitWindow(sample, occurrences, slotWindow(sample, occurrences), SIZE);
  for (const [at, { starts, length }] of phrases.entries()) {
    setVector(topics, at, embedTopic(starts, length));
    setVector(slots, at, embedSlots(starts, length));
    if (at % 1000 === 0) onProgress(0.5 + (0.35 * at) / phrases.length);
  }
  for (const [at, { starts, length }] of phrases.entries()) {
    const sum = new Float32Array(SIZE.width);
    for (let token = starts[0]; token < starts[0] + length; token++) {
      const word = phraseAt(token, token + 1);
      if (word >= 0) addScaled(sum, idfOf({ sampleSize }, phrases[word].documents), vectorAt(topics, word));
    }
    setVector(parts, at, normalise(sum));
  }

  const phraseWords = listsOf(phrases, ({ starts, length }) =>
    tokens.subarray(starts[0], starts[0] + length),
  );
  const wordsAt = (at: number): string[] => Array.from(listAt(phraseWords, at), (word) => words[word]);
  const stems = words.map((word, at) => (content[at] ? [stemOf(word)] : []));
  const column = (name: keyof FoundPhrase & keyof PhraseData): Float32Array =>
    Float32Array.from(phrases, (phrase) => phrase[name]);
  return {
    sampleSize,
    words,
    texts: phrases.map(({ text }) => text),
    documents: column("documents"),
    freeStart: column("freeStart"),
    freeEnd: column("freeEnd"),
    wholeness: column("wholeness"),
    attachment: column("attachment"),
    phraseWords,
    phraseDocuments: listsOf(phrases, ({ starts }) => firstDocuments(sample, starts)),
    numbers: numbers.slots,
    topics,
    slots,
    parts,
    trigrams: invertedIndex(phrases.length, (at) => trigramsOf(wordsAt(at))),
    stems: invertedIndex(phrases.length, (at) => [...listAt(phraseWords, at)].flatMap((word) => stems[word])),
    initials: invertedIndex(phrases.length, (at) => initialsOf(wordsAt(at))),
    links: findLinks(sample, definitions, phrases.length, phraseAt),
  };
}

function firstDocuments({ documents }: TokenSample, starts: Uint32Array): number[] {
  const found: number[] = [];
  for (let at = 0; at < starts.length && found.length < KEPT_DOCUMENTS; at++)
    if (documents[starts[at]] !== found.at(-1)) found.push(documents[starts[at]]);
  return found;
}

function listsOf<T>(items: readonly T[], listOf: (item: T) => Iterable<number>): Lists {
  const values = new IntList();
  const offsets = new Uint32Array(items.length + 1);
  for (const [at, item] of items.entries()) {
    for (const value of listOf(item)) values.push(value);
    offsets[at + 1] = values.length;
  }
  return { offsets, values: values.view().slice() };
}
