/** What the finder needs to know of a written form, as bits. It is worked out once, so that no token costs a look at a string. */

import { containsHan } from "../chinese.js";
import { commonTags } from "../lexicon.js";
import type { WordForm } from "../word-form.js";
import { isNumber, piecesOf } from "./pieces.js";

/** The finder sets these two, which depend on its terms. */
export const IS_TERM = 1 << 0;
export const OPENS_TERM = 1 << 1;

/** Set for every form, so that 0 means one that has not been met. */
const MET = 1 << 2;
export const CHINESE = 1 << 3;
export const CONTENT = 1 << 4;
/** "Of" or "in". */
export const PREPOSITION = 1 << 5;
export const IN = 1 << 6;
export const ARTICLE = 1 << 7;
export const DETERMINER = 1 << 8;
export const CONJUNCTION = 1 << 9;
export const NON = 1 << 10;
export const PLURAL = 1 << 11;
/** It can stand before a noun to say which kind: "ovarian", "lung", "B". */
export const MODIFIER = 1 << 12;
export const NUMBER = 1 << 13;
export const LETTER = 1 << 14;
/** It cannot carry on the noun phrase before it. */
export const STOPS_NOUNS = 1 << 15;
/** It can begin an abbreviation that a text defines. */
export const MAY_ABBREVIATE = 1 << 16;
/** The bits from here up hold `bitOf`. */
export const BIT_SHIFT = 17;

/** These describe a noun, and are no alternative to an item before them: "the chest and severe pain". */
const DEGREES =
  "severe mild moderate slight significant marked new recent possible probable frequent occasional constant increase decrease reduce high low good poor normal abnormal subsequent associate relate overall total mean";

const BY_WORD = new Map<string, number>([
  ["of", PREPOSITION],
  ["in", PREPOSITION | IN],
  ["the", ARTICLE | DETERMINER],
  ["non", NON],
  ...withFact("a an his her my their your both", DETERMINER),
  ...withFact("and or nor", CONJUNCTION),
  ...withFact("alpha beta gamma delta", LETTER),
  ...withFact("today yesterday tonight last", STOPS_NOUNS),
]);
const IS_DEGREE: ReadonlySet<string> = new Set(DEGREES.split(" "));

function withFact(words: string, fact: number): [string, number][] {
  return words.split(" ").map((word) => [word, fact]);
}

export function factsOf(form: WordForm): number {
  const { text, noun, word, content } = form;
  let facts = MET | (bitOf(form) << BIT_SHIFT) | (BY_WORD.get(word) ?? 0) | (content ? CONTENT : 0);
  if (word.charCodeAt(0) > 0x7f && containsHan(word)) facts |= CHINESE;
  if (isNumber(piecesOf(word)[0])) facts |= NUMBER;
  else if (/^(?:[A-Z]|[b-z])\d*$/.test(text)) facts |= LETTER;
  if (text.endsWith("s") && !noun.endsWith("s") && !/['’]s$/.test(text)) facts |= PLURAL;
  if ((!content && !isNumber(word)) || noun !== word || word.endsWith("ly")) facts |= STOPS_NOUNS;
  if (form.acronym || form.capitals || text.length === 1 || isNumber(text)) facts |= MAY_ABBREVIATE;
  const modifies = content
    ? !(facts & PLURAL) && !IS_DEGREE.has(word) && !/^(?:VB[DZP]?|RB)$/.test(commonTags(noun)[0] ?? "")
    : facts & (NUMBER | LETTER);
  return modifies ? facts | MODIFIER : facts;
}

/** From 0 to 31, and the same for every form of a word. */
export function bitOf({ noun }: WordForm): number {
  return (noun.charCodeAt(0) + 7 * noun.charCodeAt(noun.length - 1) + noun.length) & 31;
}
