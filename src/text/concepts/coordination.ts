/**
 * Terms whose words are shared with another term or turned round: "breast and ovarian cancer", "pain in the chest".
 * Each function takes the `facts` of every token.
 */

import { PAUSE, SENTENCE_START } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";
import {
  ARTICLE,
  CONJUNCTION,
  CONTENT,
  DETERMINER,
  IN,
  LETTER,
  MODIFIER,
  NUMBER,
  PLURAL,
  PREPOSITION,
  STOPS_NOUNS,
} from "./form-facts.js";

/** Of one item, such as "left ventricular", and of all the items after the first. */
const MOST_ITEM_WORDS = 2;
const MOST_LIST_WORDS = 12;

const LABEL = NUMBER | LETTER;
const [SPACE, AMPERSAND, COMMA, HYPHEN, SLASH] = [0x20, 0x26, 0x2c, 0x2d, 0x2f];
const NONE: readonly number[] = [];

/** Whether a list's separator could stand at the token or the next. */
export function nearsSeparator({ count, flags }: Tokeniser, facts: Uint32Array, token: number): boolean {
  if (token + 1 >= count) return false;
  return (
    flags[token] === PAUSE ||
    flags[token + 1] === PAUSE ||
    ((facts[token] | facts[token + 1]) & CONJUNCTION) !== 0
  );
}

/** The one mark of punctuation before a token, or 0 if there are several. A hyphen may hang, as in "short-, mid-". */
function markBefore({ text, starts, ends }: Tokeniser, token: number): number {
  let mark = 0;
  for (let at = ends[token - 1]; at < starts[token]; at++) {
    const code = text.charCodeAt(at);
    if (code === SPACE || code > 0x7f || (code === HYPHEN && at === ends[token - 1])) continue;
    if (mark !== 0) return 0;
    mark = code;
  }
  return mark;
}

/** Where the next item of a list starts if a separator stands at `token`, or else -1. */
function nextItem(tokens: Tokeniser, facts: Uint32Array, token: number): number {
  const { count, flags } = tokens;
  if (token >= count || flags[token] & SENTENCE_START) return -1;
  if (flags[token] & PAUSE) {
    const mark = markBefore(tokens, token);
    if (mark !== COMMA && mark !== SLASH && mark !== AMPERSAND) return -1;
  } else if (!(facts[token] & CONJUNCTION)) return -1;
  let next = token;
  while (next < count && next < token + 2 && facts[next] & CONJUNCTION) next++;
  return next === count || flags[next] & SENTENCE_START ? -1 : next;
}

/** A comma alone does not end a list, which needs "and", "or" or a slash. */
function closesList(tokens: Tokeniser, separator: number, item: number): boolean {
  return item > separator || markBefore(tokens, item) !== COMMA;
}

/**
 * The tokens at which a head may begin that the words before `separator` share with the items after it:
 * "cancer" for "breast" in "breast, lung and ovarian cancer".
 */
export function sharedHeads(tokens: Tokeniser, facts: Uint32Array, separator: number): readonly number[] {
  if (facts[separator - 1] & PLURAL || !(facts[separator - 1] & (CONTENT | LABEL))) return NONE;
  let item = nextItem(tokens, facts, separator);
  if (item < 0) return NONE;
  let heads = NONE;
  let isLast = closesList(tokens, separator, item);
  for (let token = item; token < separator + MOST_LIST_WORDS && token + 1 < tokens.count; ) {
    if (token - item === MOST_ITEM_WORDS || !(facts[token] & MODIFIER)) break;
    const next = nextItem(tokens, facts, ++token);
    if (next >= 0) {
      isLast = closesList(tokens, token, next);
      item = token = next;
    } else if (tokens.flags[token] !== 0) break;
    else if (isLast && (token === item + 1 || isOneItem(tokens, facts, item))) heads = [...heads, token];
  }
  return heads;
}

/** "Type 2", "left ventricular" and "non-small" are each one item, but in "lung disease risk" two words are not. */
function isOneItem(tokens: Tokeniser, facts: Uint32Array, first: number): boolean {
  return (
    tokens.text.charCodeAt(tokens.ends[first]) === HYPHEN ||
    (facts[first + 1] & LABEL) !== 0 ||
    /^(?:left|right|upper|lower|small|large|type)$/.test(tokens.formAt(first).noun)
  );
}

/**
 * The later items that share the words before `first` with it: "C" in "hepatitis B and C", and "ovary" in
 * "cancer of the breast and ovary".
 */
export function sharingItems(tokens: Tokeniser, facts: Uint32Array, first: number): readonly number[] {
  const label = facts[first] & LABEL;
  const before = facts[first - 1];
  if (
    tokens.flags[first] !== 0 ||
    (label ? !(before & CONTENT) : !(before & (PREPOSITION | ARTICLE)) || before & IN)
  )
    return NONE;
  let items = NONE;
  for (
    let token = nextItem(tokens, facts, first + 1);
    token >= 0 && token < first + MOST_LIST_WORDS;
    token = nextItem(tokens, facts, token + 1)
  ) {
    if (label ? !(facts[token] & label) : !endsNounPhrase(tokens, facts, token + 1)) break;
    // Not the "C" of "C. difficile", "I" the pronoun, nor a number that counts something.
    if (
      label &&
      /^(?:[A-Z]\. ?[a-z]|I (?!and|or)|\d+ ?(?:%|mg|of\b|(?:patient|year|month|week|day)s?\b))/.test(
        tokens.text.substr(tokens.starts[token], 14),
      )
    )
      break;
    items = [...items, token];
  }
  return items;
}

/**
 * For the preposition in "pain in the left arm", the end of the words that would stand before "pain", or -1.
 * They start at `first`. "In" needs a determiner, since "pain in children" names no kind of pain.
 */
export function endOfModifier(
  tokens: Tokeniser,
  facts: Uint32Array,
  preposition: number,
  first: number,
): number {
  if (preposition === 0 || tokens.flags[preposition] !== 0 || !(facts[preposition - 1] & CONTENT)) return -1;
  if (first === preposition + 1 ? facts[preposition] & IN : tokens.flags[preposition + 1] !== 0) return -1;
  for (let end = first + 1; end <= Math.min(tokens.count, first + MOST_ITEM_WORDS + 1); end++) {
    if (tokens.flags[end - 1] !== 0 || !(facts[end - 1] & CONTENT)) return -1;
    if (endsNounPhrase(tokens, facts, end)) return end;
  }
  return -1;
}

export function startOfModifier(facts: Uint32Array, preposition: number): number {
  return preposition + (facts[preposition + 1] & DETERMINER ? 2 : 1);
}

function endsNounPhrase({ count, flags }: Tokeniser, facts: Uint32Array, end: number): boolean {
  return end === count || flags[end] !== 0 || (facts[end] & STOPS_NOUNS) !== 0;
}
