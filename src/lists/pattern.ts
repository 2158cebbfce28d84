/** What a pattern is: a set of normalised words, of which one may stand for any negation. */

import { MedsemError } from "../errors.js";
import { compareText } from "../numeric/order.js";
import { isFunctionWord } from "../text/function-words.js";
import type { WordForm } from "../text/word-form.js";
import { quoted } from "../wording.js";
import type { Pattern } from "./entry.js";

export const LONGEST_PATTERN = 4;

/** In a key, this stands for any of `NEGATORS`. */
export const NEGATION = "not";

/** Normalised, so "not" covers "can't", "cant", "didn't" and the like. */
export const NEGATORS: ReadonlySet<string> = new Set(
  "not no never unable without 不 没 没有 不能 不会 无法 未 从不 从未".split(" "),
);

/** Function words that change what a verb means: "laid off", "broke up". */
export const PARTICLES: ReadonlySet<string> = new Set(["up", "down", "out", "off"]);

/** What a normalised word of the text is to a pattern. */
export function patternWord(word: string): string {
  return NEGATORS.has(word) ? NEGATION : word;
}

export function keyOf(words: readonly string[]): string {
  return words.toSorted(compareText).join(" ");
}

export function wordsOfKey(key: string): string[] {
  return key.split(" ");
}

/** The forms of typed text that belong in its pattern: "lost my job" is "lost job". */
export function patternForms(forms: readonly WordForm[]): WordForm[] {
  const kept = new Map<string, WordForm>();
  for (const form of forms) {
    const word = patternWord(form.word);
    if (!kept.has(word) && (word === NEGATION || PARTICLES.has(word) || !isFunctionWord(word)))
      kept.set(word, form);
  }
  return [...kept.values()];
}

/** The pattern of typed text, given its forms from `Analyser.forms`. */
export function parsePattern(text: string, typed: readonly WordForm[]): Pattern {
  const forms = patternForms(typed);
  if (!forms.some((form) => form.content && !NEGATORS.has(form.word))) {
    const advice = 'Name the event in a few words, as in "lost job".';
    throw new MedsemError("bad-input", `${quoted(text)} has no word that says what happened. ${advice}`);
  }
  if (forms.length > LONGEST_PATTERN) {
    const limit = `a pattern has at most ${LONGEST_PATTERN}. Keep those that name the event.`;
    throw new MedsemError("bad-input", `${quoted(text)} has ${forms.length} content words, and ${limit}`);
  }
  return { key: keyOf(forms.map((form) => patternWord(form.word))), words: forms.map((form) => form.text) };
}
