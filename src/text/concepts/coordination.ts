/** Terms whose words are shared with another term or turned round: "breast and ovarian cancer", "pain in the chest". */

import { PAUSE, SENTENCE_START } from "../boundaries.js";
import { commonTags } from "../lexicon.js";
import type { Tokeniser } from "../tokeniser.js";
import type { WordForm } from "../word-form.js";
import { isNumber, piecesOf } from "./pieces.js";

/** Of one item, such as "left ventricular", and of all the items after the first. */
const MOST_ITEM_WORDS = 2;
const MOST_LIST_WORDS = 12;

/** These describe the head, and are no alternative to the first item: "the chest and severe pain". */
const DEGREE =
  /^(?:severe|mild|moderate|slight|significant|marked|new|recent|possible|probable|frequent|occasional|constant|increase|decrease|reduce|high|low|good|poor|normal|abnormal|subsequent|associate|relate|overall|total|mean)$/;
const DETERMINER = /^(?:the|a|an|his|her|my|their|your|both)$/;

export function isConjunction({ word }: WordForm): boolean {
  return word === "and" || word === "or" || word === "nor";
}

/** Where the next item of a list starts if a separator stands at `token`, or else -1. */
function nextItem(text: string, tokens: Tokeniser, token: number): number {
  if (token >= tokens.count || tokens.flags[token] & SENTENCE_START) return -1;
  const gap =
    tokens.flags[token] & PAUSE ? text.slice(tokens.ends[token - 1], tokens.starts[token]).trim() : "";
  if (gap !== "" && !/^-?[,/&]$/.test(gap)) return -1;
  let next = token;
  while (next < tokens.count && isConjunction(tokens.formAt(next))) next++;
  if (next === tokens.count || tokens.flags[next] & SENTENCE_START) return -1;
  return next > token || gap !== "" ? next : -1;
}

/** A comma alone does not end a list, which needs "and", "or" or a slash. */
function closesList(text: string, tokens: Tokeniser, separator: number, item: number): boolean {
  return item > separator || text[tokens.ends[item - 1]] !== ",";
}

/**
 * The tokens at which a head may begin that the words before `separator` share with the items after it:
 * "cancer" for "breast" in "breast, lung and ovarian cancer".
 */
export function sharedHeads(text: string, tokens: Tokeniser, separator: number): number[] {
  let item = nextItem(text, tokens, separator);
  if (item < 0 || isPlural(tokens.formAt(separator - 1))) return [];
  const heads: number[] = [];
  let isLast = closesList(text, tokens, separator, item);
  for (let token = item; token < separator + MOST_LIST_WORDS && token + 1 < tokens.count; ) {
    if (token - item === MOST_ITEM_WORDS || !isModifier(tokens.formAt(token))) break;
    const next = nextItem(text, tokens, ++token);
    if (next >= 0) {
      isLast = closesList(text, tokens, token, next);
      item = token = next;
    } else if (tokens.flags[token] !== 0) break;
    else if (isLast && (token === item + 1 || isOneItem(text, tokens, item))) heads.push(token);
  }
  return heads;
}

/** "Type 2", "left ventricular" and "non-small" are each one item, but in "lung disease risk" two words are not. */
function isOneItem(text: string, tokens: Tokeniser, first: number): boolean {
  const { word } = tokens.formAt(first);
  return (
    text[tokens.ends[first]] === "-" ||
    labelKind(tokens.formAt(first + 1)) !== undefined ||
    /^(?:left|right|upper|lower|small|large)$/.test(word)
  );
}

/**
 * The later items that share the words before `first` with it: "C" in "hepatitis B and C", and "ovary" in
 * "cancer of the breast and ovary".
 */
export function sharingItems(text: string, tokens: Tokeniser, first: number): number[] {
  if (nextItem(text, tokens, first + 1) < 0 || tokens.flags[first] !== 0) return [];
  const kind = labelKind(tokens.formAt(first));
  if (!kind && !/^(?:of|the)$/.test(tokens.formAt(first - 1).word)) return [];
  const items: number[] = [];
  for (let token = first; token < first + MOST_LIST_WORDS; ) {
    token = nextItem(text, tokens, token + 1);
    if (token < 0) break;
    // Not the "C" of "C. difficile", nor "I" the pronoun.
    if (kind ? labelKind(tokens.formAt(token)) !== kind : !endsNounPhrase(tokens, token + 1)) break;
    if (kind && /^(?:[A-Z]\. ?[a-z]|I (?!and|or))/.test(text.substr(tokens.starts[token], 6))) break;
    items.push(token);
  }
  return items;
}

/**
 * For the preposition in "pain in the left arm", the tokens of the words that would stand before "pain".
 * "In" needs a determiner, since "pain in children" names no kind of pain.
 */
export function modifierAfter(
  tokens: Tokeniser,
  preposition: number,
): [first: number, end: number] | undefined {
  if (preposition === 0 || preposition + 1 >= tokens.count || tokens.flags[preposition] !== 0)
    return undefined;
  if (!tokens.formAt(preposition - 1).content) return undefined;
  const hasDeterminer = DETERMINER.test(tokens.formAt(preposition + 1).word);
  if (!hasDeterminer && tokens.formAt(preposition).word === "in") return undefined;
  const first = preposition + (hasDeterminer ? 2 : 1);
  for (let end = first + 1; end <= Math.min(tokens.count, first + MOST_ITEM_WORDS + 1); end++) {
    if (tokens.flags[end - 1] !== 0 || !tokens.formAt(end - 1).content) return undefined;
    if (endsNounPhrase(tokens, end)) return [first, end];
  }
  return undefined;
}

function endsNounPhrase(tokens: Tokeniser, end: number): boolean {
  if (end === tokens.count || tokens.flags[end] !== 0) return true;
  const { content, noun, word } = tokens.formAt(end);
  return (
    (!content && !isNumber(word)) || noun !== word || /^(?:today|yesterday|tonight|last)$|ly$/.test(word)
  );
}

function labelKind({ text, word }: WordForm): "number" | "letter" | undefined {
  if (isNumber(piecesOf(word)[0])) return "number";
  return /^(?:[A-Z]|[b-z])\d*$|^(?:alpha|beta|gamma|delta)$/.test(word.length > 3 ? word : text)
    ? "letter"
    : undefined;
}

function isModifier(form: WordForm): boolean {
  if (!form.content) return labelKind(form) !== undefined;
  return (
    !isPlural(form) && !DEGREE.test(form.word) && !/^(?:VB[DZP]?|RB)$/.test(commonTags(form.noun)[0] ?? "")
  );
}

function isPlural({ text, noun }: WordForm): boolean {
  return text.endsWith("s") && !noun.endsWith("s") && !/['’]s$/.test(text);
}
