/** Finds the runs of words that may be terms. */

import { GAP, type TokenSample } from "../measures/windows/sample.js";
import { type Occurrences, occurrencesOf } from "../measures/windows/space.js";
import { isAlsoPlain } from "../text/concepts/word-rules.js";
import { isFunctionWord } from "../text/function-words.js";
import type { WordForm } from "../text/word-form.js";

export const LONGEST_PHRASE: number = 5;

/** A phrase of several words must stand between punctuation or function words this often. */
const LEAST_WHOLENESS = 0.06;
/** Its spelling and its neighbours are read from this many of a phrase's occurrences, evenly spread. */
const MOST_READ = 40;
/** A capital that opens a sentence says little about a spelling. */
const OPENING_WEIGHT = 0.01;
const SEPARATORS = [" ", "-", "", ". "];

export interface FoundPhrase {
  /** Its commonest spelling. */
  text: string;
  length: number;
  /** The position of each occurrence, rising. */
  starts: Uint32Array;
  documents: number;
  /** The shares of its occurrences with punctuation or a function word before it, after it, and on both sides. */
  freeStart: number;
  freeEnd: number;
  wholeness: number;
  /** The share that have its commonest neighbour. It is near 1 for a piece of a longer term, such as "artery disease". */
  attachment: number;
}

/** Forms are one word if they differ only in case, number or spelling variant. "AIDS" and "aids" stay apart. */
export function wordOf(form: WordForm): string {
  return form.acronym && !isAlsoPlain(form) ? form.noun.toUpperCase() : form.noun;
}

/** Every phrase in `leastDocuments` or more, and the words among `alsoWanted` however rare. */
export function findPhrases(
  sample: TokenSample,
  occurrences: Occurrences,
  leastDocuments: number,
  alsoWanted: ReadonlySet<number>,
): FoundPhrase[] {
  const { words, tokens, gaps, content } = sample;
  const isFunction = Uint8Array.from(words, (word) => Number(isFunctionWord(word, sample.language)));
  const counts = new Uint32Array(words.length);
  const found: FoundPhrase[] = [];

  const visit = (starts: Uint32Array, length: number): void => {
    const documents = countDocuments(sample, starts);
    if (documents < leastDocuments && !(length === 1 && alsoWanted.has(tokens[starts[0]]))) return;
    const phrase = tokens.subarray(starts[0], starts[0] + length);
    // "A" and "I" are function words, but also end "vitamin A" and "type I".
    const endsInLetter = /^[ai]$/.test(words[phrase[length - 1]]);
    if ((endsInLetter || !isFunction[phrase[length - 1]]) && phrase.some((word) => content[word])) {
      const edges = freedomOf(starts, length);
      if (length === 1 || edges.wholeness >= LEAST_WHOLENESS) {
        const read = spread(starts, MOST_READ);
        const text = spell(sample, read, length);
        const endsWell = !isFunction[phrase[length - 1]] || /[A-Z]$/.test(text);
        // A number starts "5-fluorouracil", but "20 patients" is no term.
        if (endsWell && !/^[\d.,]+ /.test(text))
          found.push({ text, length, starts, documents, ...edges, attachment: attachmentOf(read, length) });
      }
    }
    if (length < LONGEST_PHRASE) for (const longer of extensions(starts, length)) visit(longer, length + 1);
  };

  /** The occurrences, grouped by the word that follows, for the words that follow often enough. */
  const extensions = (starts: Uint32Array, length: number): Uint32Array[] => {
    const followers = new Int32Array(starts.length);
    for (let at = 0; at < starts.length; at++) {
      const end = starts[at] + length;
      followers[at] = gaps[end] < GAP.comma ? tokens[end] : -1;
      if (followers[at] >= 0) counts[followers[at]]++;
    }
    const groups = new Map<number, number[]>();
    for (let at = 0; at < starts.length; at++) {
      const word = followers[at];
      if (word < 0 || counts[word] < leastDocuments) continue;
      const group = groups.get(word);
      if (group) group.push(starts[at]);
      else groups.set(word, [starts[at]]);
    }
    for (const word of followers) if (word >= 0) counts[word] = 0;
    return Array.from(groups.values(), (group) => new Uint32Array(group));
  };

  const isFree = (gap: number, token: number): boolean =>
    gaps[gap] >= GAP.comma || isFunction[tokens[token]] === 1;

  const freedomOf = (
    starts: Uint32Array,
    length: number,
  ): Pick<FoundPhrase, "freeStart" | "freeEnd" | "wholeness"> => {
    let [before, after, both] = [0, 0, 0];
    for (const start of starts) {
      const [left, right] = [isFree(start, start - 1), isFree(start + length, start + length)];
      before += Number(left);
      after += Number(right);
      both += Number(left && right);
    }
    return {
      freeStart: before / starts.length,
      freeEnd: after / starts.length,
      wholeness: both / starts.length,
    };
  };

  const attachmentOf = (read: readonly number[], length: number): number => {
    const before = read.filter((start) => !isFree(start, start - 1)).map((start) => tokens[start - 1]);
    const after = read
      .map((start) => start + length)
      .filter((end) => !isFree(end, end))
      .map((end) => tokens[end]);
    return Math.max(mostRepeats(before), mostRepeats(after)) / read.length;
  };

  const mostRepeats = (neighbours: readonly number[]): number => {
    const most = neighbours.reduce((largest, word) => Math.max(largest, ++counts[word]), 0);
    for (const word of neighbours) counts[word] = 0;
    return most;
  };

  for (let word = 0; word < words.length; word++)
    if (!isFunction[word]) visit(occurrencesOf(occurrences, word), 1);
  return found;
}

function countDocuments({ documents }: TokenSample, starts: Uint32Array): number {
  let count = 0;
  for (let at = 0; at < starts.length; at++)
    if (at === 0 || documents[starts[at]] !== documents[starts[at - 1]]) count++;
  return count;
}

function spread(starts: Uint32Array, most: number): number[] {
  const chosen: number[] = [];
  for (let at = 0; at < starts.length; at += Math.max(1, starts.length / most)) chosen.push(starts[at | 0]);
  return chosen;
}

function spell({ forms, formIds, gaps }: TokenSample, starts: readonly number[], length: number): string {
  const weights = new Map<string, number>();
  for (const start of starts) {
    let text = forms[formIds[start]];
    for (let token = start + 1; token < start + length; token++)
      text += SEPARATORS[gaps[token]] + forms[formIds[token]];
    weights.set(text, (weights.get(text) ?? 0) + (gaps[start] === GAP.sentence ? OPENING_WEIGHT : 1));
  }
  return [...weights].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}
