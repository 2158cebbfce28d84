/** What two terms' letters say about them. Words are normalised, as `wordOf` gives them. */

import { requireLazily } from "../package.js";
import { isFunctionWord } from "../text/function-words.js";

const LONGEST_ABBREVIATION = 6;
export const SHORTEST_MISSPELT: number = 6;
const SHORTEST_WITH_TWO_SLIPS = 12;

export function lettersOf(words: readonly string[]): string {
  return words.join("").toLowerCase();
}

/** The runs of three characters in each word, with a space at each end of it. */
export function trigramsOf(words: readonly string[]): string[] {
  const trigrams: string[] = [];
  for (const word of words) {
    const padded = ` ${word.toLowerCase()} `;
    for (let at = 0; at + 3 <= padded.length; at++) trigrams.push(padded.slice(at, at + 3));
  }
  return trigrams;
}

/** What a term shares with its initials: both "sb" and "sob" for "shortness of breath", and "sob" for "SOB". */
export function initialsOf(words: readonly string[]): string[] {
  if (words.length === 1) return words[0].length <= LONGEST_ABBREVIATION ? [lettersOf(words)] : [];
  return [words, words.filter((word) => !isFunctionWord(word) && !isFunctionWord(word, "es"))].map((chosen) =>
    lettersOf(chosen.map((word) => word[0])),
  );
}

/** 3 if `short` is the initials of `long`, 2 if it has every word's initial and other letters in order, 1 if only its letters are in order. */
export function abbreviationFit(short: readonly string[], long: readonly string[]): number {
  const [few, many] = [lettersOf(short), lettersOf(long)];
  if (few.length > LONGEST_ABBREVIATION || many.length < 2 * few.length || few[0] !== many[0]) return 0;
  if (long.length > 1 && initialsOf(long).includes(few)) return 3;
  if (!isSubsequence(few, many)) return 0;
  return isSubsequence(long.length > 1 ? initialsOf(long)[1] : few[0], few) ? 2 : 1;
}

function isSubsequence(part: string, whole: string): boolean {
  let found = 0;
  for (let at = 0; at < whole.length && found < part.length; at++) if (whole[at] === part[found]) found++;
  return found === part.length;
}

let distance: ((a: string, b: string) => number) | undefined;

/** The number of characters to add, drop or change. */
export function editsBetween(first: string, second: string): number {
  distance ??= (requireLazily("fastest-levenshtein") as typeof import("fastest-levenshtein")).distance;
  return distance(first, second);
}

/** One letter is wrong or two are swapped, or two are wrong inside a long word. "Pruritic" is no slip of "pruritus". */
export function isSlipOf(word: string, slip: string): boolean {
  const [right, wrong] = [word.toLowerCase(), slip.toLowerCase()];
  const sorted = (text: string): string => [...text].sort().join("");
  const isDerived = right.slice(-2) !== wrong.slice(-2) && /(?:ic|al|ed|ing)$/.test(wrong);
  if (right[0] !== wrong[0] || /\d/.test(wrong) || isDerived) return false;
  const edits = editsBetween(right, wrong);
  const isLong = right.length >= SHORTEST_WITH_TWO_SLIPS && right.slice(-3) === wrong.slice(-3);
  return edits === 1 || (edits === 2 && (isLong || sorted(right) === sorted(wrong)));
}

/** From 0 to 1, for the same letters. */
export function letterLikeness(first: string, second: string): number {
  return 1 - editsBetween(first, second) / Math.max(1, first.length, second.length);
}

export function sharedStart(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}
