/**
 * Terms are compared piece by piece, so that it does not matter where a writer puts spaces and hyphens around a
 * number, a Greek letter or a prefix: "IL-6" and "IL6" are both "il", "6". A word's pieces always join to the word.
 */

import { containsHan } from "../chinese.js";

const GREEK = "alpha|beta|gamma|delta|kappa";
const PREFIXES = "non|pre|post|anti";
const LEADING = new RegExp(`^(?:${GREEK}|${PREFIXES})(?=[a-z]{4})`);
const TRAILING = new RegExp(`(?<=[a-z])(?:${GREEK})$`);
const GREEK_LETTER = new RegExp(`^(?:${GREEK})$`);
const PREFIX = new RegExp(`^(?:${PREFIXES})$`);
const MAY_SPLIT = new RegExp(`[^a-z]|^(?:${PREFIXES})|${GREEK}`);
/** The segmenter cuts a Chinese term differently from one text to the next, so each character is a piece. */
const RUNS = /\p{Script=Han}|\d+(?:[.,]\d+)*|[^\d\p{Script=Han}]+/gu;

/** X is left out: chromosome X is not chromosome 10. */
const ROMAN = "i ii iii iv v vi vii viii ix - xi xii xiii".split(" ");
const CARDINALS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split(" ");

const NUMERALS: ReadonlyMap<string, readonly string[]> = new Map<string, readonly string[]>([
  ...[ROMAN, CARDINALS].flatMap((words) => words.map((word, at) => [word, [`${at + 1}`]] as const)),
  ...ORDINALS.map((word, at) => [word, [`${at + 1}`, word.slice(-2)]] as const),
  ...["ii", "iii"].flatMap((word) => [..."abc"].map((sub) => [word + sub, [`${word.length}`, sub]] as const)),
  ...["ia", "ib", "ivb"].map((word) => [word, [word.length === 2 ? "1" : "4", word.slice(-1)]] as const),
]);

export function piecesOf(word: string): readonly string[] {
  return (
    NUMERALS.get(word) ?? (MAY_SPLIT.test(word) ? (word.match(RUNS) ?? [word]).flatMap(splitAffixes) : [word])
  );
}

function splitAffixes(run: string): string[] {
  const cut = LEADING.exec(run)?.[0].length ?? TRAILING.exec(run)?.index;
  return cut === undefined ? [run] : [...splitAffixes(run.slice(0, cut)), ...splitAffixes(run.slice(cut))];
}

/** At the start of a term these are letters or acronyms: "IV fluids" are not four fluids. */
export function isNumeralOnlyLater(word: string): boolean {
  return /^(?:i[abv]?|v)$/.test(word);
}

export function isNumber(piece: string): boolean {
  return piece[0] >= "0" && piece[0] <= "9";
}

/**
 * Sets of normalised words. A text that spells these words in any way holds every word of one set.
 * Undefined if nothing can be said, as for Chinese.
 */
export function wordsOfAnySpelling(words: readonly string[]): string[][] | undefined {
  if (words.some(containsHan)) return undefined;
  const pieces = words.flatMap((word, at) =>
    word === "the" && words[at - 1] === "of" ? [] : piecesOf(word),
  );
  const fuses = (at: number): boolean =>
    at > 0 &&
    at < pieces.length &&
    (PREFIX.test(pieces[at - 1]) ||
      [pieces[at - 1], pieces[at]].some((piece) => isNumber(piece) || GREEK_LETTER.test(piece)));
  const alone = pieces.filter((piece, at) => !isNumber(piece) && !fuses(at) && !fuses(at + 1));
  if (alone.length > 0) return [alone];
  // Shorter pieces may come of a numeral, as "a" does of "IIa".
  const anchor = pieces.findIndex((piece) => !isNumber(piece) && !/^(?:[abc]|st|nd|rd|th)$/.test(piece));
  if (anchor < 0) return undefined;
  return pieces
    .slice(0, anchor + 1)
    .flatMap((_, from) =>
      pieces.slice(anchor).map((_, more) => [pieces.slice(from, anchor + more + 1).join("")]),
    );
}
