/**
 * Finds words that stand near each other in coded text, in any order. This is the quick, loose test by which candidates
 * are gathered; lists/match/patterns.ts decides what is a match.
 */

import { PAUSE, SENTENCE_START } from "../../text/boundaries.js";

/** Tokens between one word and the next. Punctuation counts as one. */
const MOST_GAP = 4;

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
