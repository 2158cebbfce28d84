/**
 * The one definition of a match, for counts, examples, new text and exports.
 *
 * A pattern matches where its words stand in one sentence, in any order and any inflection, with at
 * most `MOST_GAP` tokens between one and the next. Punctuation between two words counts as a token.
 * A negation must come before one of the other words, with no punctuation between them.
 */

import type { Analysis } from "../../text/analyser.js";
import { PAUSE, SENTENCE_START } from "../../text/boundaries.js";
import type { List } from "../entry.js";
import { NEGATION, patternWord, wordsOfKey } from "../pattern.js";
import type { Finder } from "./finder.js";

export const MOST_GAP = 4;

/** Text is matched as codes: `word << CODE_FLAG_BITS | flags`, with `SENTENCE_START` and `PAUSE` as flags. */
export const CODE_FLAG_BITS = 2;
/** The number of `NEGATION` in coded text. */
export const NEGATION_NUMBER = 0;

/** The end of the run of tokens that may follow the one at `at` in a match. */
export function reachOf(codes: ArrayLike<number>, at: number): number {
  const barrier = codes[at] >>> CODE_FLAG_BITS === NEGATION_NUMBER ? PAUSE : SENTENCE_START;
  let end = at + 1;
  for (let gap = 0; end < codes.length && !(codes[end] & barrier); gap++, end++) {
    if (codes[end] & PAUSE) gap++;
    if (gap > MOST_GAP) break;
  }
  return end;
}

/** The tokens of a match of `words` that begins at the token `at`, rising. */
export function matchAt(
  codes: ArrayLike<number>,
  at: number,
  words: readonly number[],
): number[] | undefined {
  return complete(codes, at, words, 0);
}

/** `found` has a bit for each word that an earlier token has supplied. */
function complete(
  codes: ArrayLike<number>,
  at: number,
  words: readonly number[],
  found: number,
): number[] | undefined {
  const slot = words.indexOf(codes[at] >>> CODE_FLAG_BITS);
  if (slot < 0 || found & (1 << slot)) return undefined;
  const nowFound = found | (1 << slot);
  if (nowFound === (1 << words.length) - 1) return words[slot] === NEGATION_NUMBER ? undefined : [at];
  for (let next = at + 1, end = reachOf(codes, at); next < end; next++) {
    const rest = complete(codes, next, words, nowFound);
    if (rest) return [at, ...rest];
  }
  return undefined;
}

/** Of one pattern's matches that share a token, keeps the tightest, then the earliest. */
export function tightest(matches: number[][]): number[][] {
  if (matches.length < 2) return matches;
  const width = (tokens: number[]): number => tokens[tokens.length - 1] - tokens[0];
  const taken = new Set<number>();
  const kept: number[][] = [];
  for (const tokens of matches.toSorted((a, b) => width(a) - width(b) || a[0] - b[0])) {
    if (tokens.some((token) => taken.has(token))) continue;
    for (const token of tokens) taken.add(token);
    kept.push(tokens);
  }
  return kept.sort((a, b) => a[0] - b[0]);
}

export interface PatternMatch {
  /** The position of the pattern's key among those that the matcher was given. */
  pattern: number;
  /** A position in the analysis's `sentences`. */
  sentence: number;
  /** Positions in the analysis's `tokens`, rising, one for each word of the pattern. */
  tokens: number[];
}

/** Finds many patterns at once in analysed text. */
export class PatternMatcher {
  readonly #numbers = new Map<string, number>([[NEGATION, NEGATION_NUMBER]]);
  readonly #patterns: number[][];
  /** Each pattern is listed under one of its words. */
  readonly #byWord = new Map<number, number[]>();

  constructor(keys: readonly string[]) {
    this.#patterns = keys.map((key) => wordsOfKey(key).map((word) => this.#number(word)));
    for (const [pattern, words] of this.#patterns.entries())
      append(this.#byWord, Math.max(...words), pattern);
  }

  /** By first token, then by pattern. A sentence may hold a pattern more than once. */
  find({ tokens, sentences }: Pick<Analysis, "tokens" | "sentences">): PatternMatch[] {
    const otherWord = this.#numbers.size;
    const codes = new Uint32Array(tokens.length);
    const matches: PatternMatch[] = [];
    for (const [sentence, { firstToken, endToken }] of sentences.entries()) {
      const places = new Map<number, number[]>();
      for (let at = firstToken; at < endToken; at++) {
        const word = this.#numbers.get(patternWord(tokens[at].form.word)) ?? otherWord;
        codes[at] = (word << CODE_FLAG_BITS) | (tokens[at].pause ? PAUSE : 0);
        if (word !== otherWord) append(places, word, at);
      }
      const upToEnd = codes.subarray(0, endToken);
      for (const pattern of [...places.keys()].flatMap((word) => this.#byWord.get(word) ?? [])) {
        const words = this.#patterns[pattern];
        if (!words.every((word) => places.has(word))) continue;
        const found = words
          .flatMap((word) => places.get(word) ?? [])
          .map((at) => matchAt(upToEnd, at, words));
        for (const kept of tightest(found.filter((match) => match !== undefined)))
          matches.push({ pattern, sentence, tokens: kept });
      }
    }
    return matches.sort((a, b) => a.tokens[0] - b.tokens[0] || a.pattern - b.pattern);
  }

  #number(word: string): number {
    if (!this.#numbers.has(word)) this.#numbers.set(word, this.#numbers.size);
    return this.#numbers.get(word) as number;
  }
}

function append(lists: Map<number, number[]>, key: number, value: number): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Every order in which a match may have the pattern's words, for a matcher that needs one rule for each. */
export function wordOrders(key: string): string[][] {
  return permutations(wordsOfKey(key)).filter((order) => order.at(-1) !== NEGATION);
}

function permutations(words: string[]): string[][] {
  if (words.length < 2) return [words];
  return words.flatMap((word, at) => permutations(words.toSpliced(at, 1)).map((rest) => [word, ...rest]));
}

export function patternFinder({ accepted }: List): Finder {
  const matcher = new PatternMatcher(accepted.map(({ key }) => key));
  return {
    usualSubject: "writer",
    find: ({ passage }) =>
      matcher.find(passage).map(({ pattern, tokens }) => {
        return { entry: pattern, tokens, spans: tokens.map((token) => passage.tokens[token]) };
      }),
  };
}
