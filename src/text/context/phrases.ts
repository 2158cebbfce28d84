/** Parses the phrases of the rules, and matches them in a text. `language.ts` gives their syntax. */

import type { TokenRange } from "../analyser.js";
import { isHan } from "../chinese.js";
import type { Rule, Shape, WordClass } from "./language.js";

type Kind = WordClass | Shape;

/** What matching asks of a text's `Wording`. */
interface Text {
  key(at: number): string;
  is(at: number, kind: Kind): boolean;
  pauses(at: number): boolean;
  gap(at: number): string;
  sentenceOf(at: number): TokenRange;
  startsLabel(at: number): boolean;
  startsItem(at: number): boolean;
}

interface Slot {
  words: ReadonlySet<string>;
  kinds: readonly Kind[];
  also?: Kind;
  optional: boolean;
  absent: boolean;
}

/** A string is a mark, which tests the place between two words. */
type Element = Slot | string;

/** A `Rule`, compiled. */
export interface Meaning extends Pick<Rule, "effect" | "reach" | "subject"> {
  needs?: ReadonlySet<string>;
}

export interface Phrase {
  /** Nearest first. */
  before: readonly Element[];
  /** The cue, then `]`, then what must follow it. */
  rest: readonly Element[];
  /** The keys of the words that the cue can start with. */
  firstKeys: readonly string[];
  /** Those of the second word, where it must be one of a list. Most phrases fail on this alone. */
  secondKeys: ReadonlySet<string> | undefined;
  rule: Meaning | undefined;
  /** The user's, which replaces a built-in cue of its length. */
  own: boolean;
}

const MARK = /^(?:[-+/:.(=$~\]]|\^\^?)$/;
const LONGEST_CHINESE_WORD = 5;

/** A Chinese cue may span several of the segmenter's words, so it is filed under its first character. */
export function indexKey(key: string): string {
  return isHan(key) ? key[0] : key;
}

export function parsePhrase(source: string, normalise: (word: string) => string, rule?: Meaning): Phrase {
  const parts = (source.includes("[") ? source : `[${source}]`)
    .replace(/[[\]]/g, " $& ")
    .replaceAll("...", "@any? @any? @any? @any?")
    .trim()
    .split(/\s+/);
  const parse = (part: string): Element => {
    if (MARK.test(part)) return part;
    const [choices, also] = part.replace(/^!|\?$/g, "").split("&@");
    const names = choices.split("|");
    return {
      words: new Set(names.filter((name) => name[0] !== "@").map(normalise)),
      kinds: names.filter((name) => name[0] === "@").map((name) => name.slice(1) as Kind),
      also: also as Kind | undefined,
      optional: part.endsWith("?"),
      absent: part.startsWith("!"),
    };
  };
  const opening = parts.indexOf("[");
  const rest = parts.slice(opening + 1).map(parse);
  const leading = rest.slice(0, rest.findIndex((element) => !(element as Slot).optional) + 1) as Slot[];
  if (leading.some((slot) => slot.kinds?.length !== 0))
    throw new Error(`The cue "${source}" must start with a plain word.`);
  const [first, second] = rest.filter((element) => element !== "]");
  const isPlain = (element: Element | undefined): element is Slot =>
    typeof element === "object" &&
    element.kinds.length === 0 &&
    !element.optional &&
    !element.absent &&
    ![...element.words].some(isHan);
  return {
    before: parts.slice(0, opening).map(parse).reverse(),
    rest,
    firstKeys: [...new Set(leading.flatMap(({ words }) => [...words].map(indexKey)))],
    secondKeys: isPlain(first) && isPlain(second) ? second.words : undefined,
    rule,
    own: false,
  };
}

/** A user's phrase of exactly these normalised words. Punctuation may stand before those marked `pause`. */
export function ownPhrase(
  words: readonly { key: string; pause: boolean }[],
  rule: Meaning | undefined,
): Phrase {
  const rest = words.flatMap(({ key, pause }, at): Element[] => {
    const slot = { words: new Set([key]), kinds: [], also: undefined, optional: false, absent: false };
    return pause && at > 0 ? ["any", slot] : [slot];
  });
  return {
    before: [],
    rest: [...rest, "]"],
    firstKeys: [indexKey(words[0].key)],
    secondKeys: undefined,
    rule,
    own: true,
  };
}

/** The end of the cue, if the phrase's cue starts at this token; otherwise -1. */
export function matchPhrase(wording: Text, phrase: Phrase, first: number): number {
  if (phrase.secondKeys && !phrase.secondKeys.has(wording.key(first + 1))) return -1;
  if (matchFrom(wording, phrase.before, 0, first, -1, false) < 0) return -1;
  return matchFrom(wording, phrase.rest, 0, first, 1, true);
}

/** `place` lies just before the token of that number. `open` says that punctuation there has been allowed for. */
function matchFrom(
  wording: Text,
  elements: readonly Element[],
  index: number,
  place: number,
  step: 1 | -1,
  open: boolean,
): number {
  if (index === elements.length) return place;
  const element = elements[index];
  if (element === "]") return matchFrom(wording, elements, index + 1, place, step, open) < 0 ? -1 : place;
  if (typeof element === "string")
    return hasMark(wording, element, place) ? matchFrom(wording, elements, index + 1, place, step, true) : -1;
  const reachable = open || !wording.pauses(place);
  const next = reachable ? pastSlot(wording, element, place, step) : -1;
  if (element.absent) return next < 0 ? matchFrom(wording, elements, index + 1, place, step, open) : -1;
  const end = next < 0 ? -1 : matchFrom(wording, elements, index + 1, next, step, false);
  return end < 0 && element.optional ? matchFrom(wording, elements, index + 1, place, step, open) : end;
}

/** The place beyond the word that fills the slot, or -1. */
function pastSlot(wording: Text, { words, kinds, also }: Slot, place: number, step: 1 | -1): number {
  const at = step > 0 ? place : place - 1;
  let key = wording.key(at);
  if (key === "") return -1;
  let fills = words.has(key);
  for (let kind = 0; kind < kinds.length && !fills; kind++) fills = wording.is(at, kinds[kind]);
  let past = fills ? place + step : -1;
  if (step > 0 && isHan(key))
    for (let next = at + 1; next < at + LONGEST_CHINESE_WORD && !wording.pauses(next); next++) {
      key += wording.key(next);
      if (words.has(key)) past = next + 1;
    }
  return past >= 0 && also && !wording.is(at, also) ? -1 : past;
}

function hasMark(wording: Text, mark: string, place: number): boolean {
  switch (mark) {
    case "any":
      return true;
    case "^^":
      return wording.sentenceOf(place).firstToken === place;
    case "^":
      return wording.pauses(place);
    case "$":
      return wording.pauses(place) || wording.startsLabel(place);
    case "~":
      return wording.pauses(place) || wording.is(place, "closer") || wording.startsLabel(place);
    case "=":
      return (
        wording.pauses(place) &&
        /[:：=?？|\t]| > |__|\s[-–—]|[-–—]\s|\.\.| {3}/.test(wording.gap(place)) &&
        !wording.startsItem(place)
      );
    case "-":
      return /[-–−]/.test(wording.gap(place));
    default:
      return wording.gap(place).includes(mark);
  }
}
