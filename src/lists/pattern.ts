/**
 * What a pattern is: a few words in order. A place in it may offer a choice, as in "failed exam|test" or "{relative} died".
 * Words after an exclamation mark must not stand next to the match, as in "fired !up".
 */

import { MedsemError } from "../errors.js";
import { containsHan } from "../text/chinese.js";
import { isContentWord } from "../text/function-words.js";
import { Tokeniser } from "../text/tokeniser.js";
import type { WordForm } from "../text/word-form.js";
import { listed, quoted } from "../wording.js";
import type { Pattern } from "./entry.js";
import { WORD_GROUPS } from "./word-groups.js";

/** Raised whenever typed text would get another key, so that a study works its keys out again. */
export const PATTERN_KEY_VERSION = 3;

/** In main words: see `isMainWord`. */
export const LONGEST_PATTERN = 4;

/** In a key, this stands for any of `NEGATORS`. */
export const NEGATION = "not";

/** Normalised, so "not" covers "can't", "cant", "didn't" and the like. */
export const NEGATORS: ReadonlySet<string> = new Set(
  "not no never unable without 不 没 没有 不能 不会 无法 未 从不 从未".split(" "),
);

/** Function words that change what a verb means: "laid off", "broke up". */
export const PARTICLES: ReadonlySet<string> = new Set(["up", "down", "out", "off"]);

/** Words that a text may have between a pattern's words anyway, and so are left out of it: "lost my job" is "lost job". */
const FILLERS: ReadonlySet<string> = new Set(
  "a an the this that some any his her their your i im ive we and of just really very my our".split(" "),
);
/** Forms of "be" and "have". They are left out of "dad was abusive", but not out of "was fired" or "not have job". */
const HELPING_VERBS: ReadonlySet<string> = new Set(
  "am is are was were be been being have has had having do does did".split(" "),
);

/** What a normalised word of the text is to a pattern. */
export function patternWord(word: string): string {
  return NEGATORS.has(word) ? NEGATION : word;
}

/** Whether a pattern's word is a content word, a negation or a particle. Induction combines only these. */
export function isMainWord(word: string): boolean {
  return word === NEGATION || PARTICLES.has(word) || isContentWord(word);
}

/** The distinct main words of some forms, as a pattern has them. */
export function mainWordsOf(forms: readonly WordForm[]): string[] {
  return [...new Set(forms.map(({ word }) => patternWord(word)).filter(isMainWord))];
}

/** The main words of a pattern, with the first choice wherever it offers several. */
export function wordsOfKey(key: string): string[] {
  const firsts = key.split(" ").flatMap((place) => (place.startsWith("!") ? [] : place.split("|")[0]));
  return [...new Set(firsts.map((word) => WORD_GROUPS.get(word)?.[0] ?? word).filter(isMainWord))];
}

const tokenisers = new Map<string, Tokeniser>();

/** The forms of a few typed words. */
export function formsOf(text: string, language: string = "en"): WordForm[] {
  if (tokenisers.get(language)?.isFull !== false) tokenisers.set(language, new Tokeniser(language));
  const tokens = tokenisers.get(language) as Tokeniser;
  tokens.tokenise(text);
  return Array.from({ length: tokens.count }, (_, token) => tokens.formAt(token));
}

/** The forms that one of a pattern's `words` accepts, with its groups written out. */
export function choicesOf(place: string, language?: string): WordForm[] {
  return place
    .replace(/^!/, "")
    .split("|")
    .flatMap((option) => membersOf(option.toLowerCase()) ?? formsOf(option, language).slice(0, 1));
}

const groups = new Map<string, WordForm[]>();

function membersOf(group: string): WordForm[] | undefined {
  const words = WORD_GROUPS.get(group);
  if (words && !groups.has(group))
    groups.set(
      group,
      words.flatMap((word) => formsOf(word)),
    );
  return groups.get(group);
}

/** For each place of a pattern, in order, the normalised words that may fill it. Words to avoid are left out. */
export function placesOf(words: readonly string[]): string[][] {
  return words
    .filter((place) => !place.startsWith("!"))
    .map((place) => [...new Set(choicesOf(place).map(({ word }) => patternWord(word)))]);
}

/** One place of a pattern, as it is typed and as its key has it. */
interface TypedPlace {
  text: string;
  key: string;
}

/**
 * Reads typed text as a pattern. It needs no model.
 *
 * @example parsePattern("lost my job") // { key: "lose job", words: ["lost", "job"] }
 */
export function parsePattern(text: string): Pattern {
  if (/[,;，；]\s*\D/.test(text)) {
    const advice = 'Give each pattern a line of its own, and its category in a column named "category".';
    throw new MedsemError(
      "bad-input",
      `${quoted(text)} has a comma or semicolon, which no pattern has. ${advice}`,
    );
  }
  const chunks = text.replace(/\s*\|\s*/g, "|").split(/(\S*[|{}]\S*|(?<!\S)!\p{L}+)/u);
  const typed = chunks.flatMap((chunk, at) => (at % 2 === 1 ? readChoice(chunk, text) : readWords(chunk)));
  if (typed.slice(1, -1).some(({ key }) => key.startsWith("!"))) {
    const advice = 'Put the words to avoid at its start or end, as in "fired !up".';
    throw new MedsemError("bad-input", `${quoted(text)} has an exclamation mark in its middle. ${advice}`);
  }
  const main = typed.filter(({ key }) => wordsOfKey(key).length > 0);
  if (!main.some(({ key }) => key !== NEGATION && !PARTICLES.has(key))) {
    const advice = 'Name the event in a few words, as in "lost job".';
    throw new MedsemError("bad-input", `${quoted(text)} has no word that says what happened. ${advice}`);
  }
  const kept = typed.filter((_, at) => isKept(typed, at, main.length));
  const length = kept.filter((place) => main.includes(place)).length;
  if (length > LONGEST_PATTERN || kept.length > 2 * LONGEST_PATTERN) {
    const limit = `a pattern has at most ${LONGEST_PATTERN}. Keep those that name the event.`;
    const count = length > LONGEST_PATTERN ? `${length} content words` : "too many words";
    throw new MedsemError("bad-input", `${quoted(text)} has ${count}, and ${limit}`);
  }
  return { key: kept.map(({ key }) => key).join(" "), words: kept.map((place) => place.text) };
}

function isKept(typed: readonly TypedPlace[], at: number, mainWords: number): boolean {
  const { key } = typed[at];
  const before = typed[at - 1]?.key ?? "!";
  const isFirst = before.startsWith("!") || (at === 1 && /^(?:i|we)$/.test(before));
  if (key === "my" || key === "our") return isFirst && mainWords === 1;
  if (key === "her") return at === typed.length - 1;
  if (key === "of") return PARTICLES.has(before) || /^(?:me|us|him|them)$/.test(typed[at + 1]?.key ?? "");
  if (HELPING_VERBS.has(key))
    return /^ha/.test(key) ? isFirst || before === NEGATION : isFirst && !/^d/.test(key);
  return containsHan(key) ? isMainWord(key) : !FILLERS.has(key);
}

function readWords(text: string): TypedPlace[] {
  return formsOf(text).map((form) => ({ text: form.text, key: patternWord(form.word) }));
}

function readChoice(choice: string, pattern: string): TypedPlace {
  const mark = choice.startsWith("!") ? "!" : "";
  const keys = choice
    .slice(mark.length)
    .split("|")
    .map((option) => {
      if (WORD_GROUPS.has(option.toLowerCase())) return option.toLowerCase();
      if (/[{}]/.test(option)) {
        const groups = listed([...WORD_GROUPS.keys()]);
        throw new MedsemError("bad-input", `${quoted(pattern)} names no known group. Use ${groups}.`);
      }
      const words = readWords(option);
      if (words.length === 1) return words[0].key;
      const advice = 'Put one word on each side of a bar, as in "failed exam|test".';
      throw new MedsemError(
        "bad-input",
        `${quoted(pattern)} offers a choice that is not one word. ${advice}`,
      );
    });
  return { text: choice, key: mark + [...new Set(keys)].join("|") };
}

/**
 * Today's key for a stored pattern. Format 1 sorted the key's words, but kept their order in `words`.
 * A pattern whose words can no longer be read keeps its key.
 */
export function currentKey({ key, words }: Pattern): string {
  try {
    return parsePattern(words.join(" ")).key;
  } catch (error) {
    if (error instanceof MedsemError) return key;
    throw error;
  }
}
