/** Finds the language of a text from its commonest words. A text that shows none, as short English often does, has none. */

import { readable } from "../layout/readable.js";
import { foldCharacters } from "../spelling.js";
import type { WordForm } from "../word-form.js";
import {
  MARKERS,
  SCRIPTS,
  SHORT_MARKERS,
  SPANISH_ENDING,
  UNKNOWN_LANGUAGE,
  WEAK_MARKERS,
} from "./markers.js";

/** How many texts of an input to give to `findLanguage`. */
export const LANGUAGE_SAMPLE: number = 200;

const WORDS_READ = 120;
const CHARACTERS_READ = 1200;
/** English text quotes a foreign word now and then, so another language needs this many words for each English one. */
const LEAD_OVER_ENGLISH = 2;
/** The least share of a text's words that must mark a language. */
const LEAST_SHARE = 0.1;
/** The same, where all of them are weak markers. */
const LEAST_WEAK_SHARE = 0.3;
/** After this many English markers, and no sure sign of another language, no more is read. */
const ENOUGH_ENGLISH = 4;

const NOT_ASCII = /[^ -~]/;

const wordsOf = (list: string): string[] => list.trim().split(/\s+/);
const WEAK = new Set(wordsOf(WEAK_MARKERS));
const SHORT = new Set(wordsOf(SHORT_MARKERS));
const LANGUAGES_OF = new Map<string, string[]>();
for (const [code, list] of Object.entries(MARKERS))
  for (const word of wordsOf(list)) LANGUAGES_OF.set(word, [...(LANGUAGES_OF.get(word) ?? []), code]);

/** The language that a text's first words show, given as written. */
function languageOfWords(words: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  const count = (code: string): number => counts.get(code) ?? 0;
  const certain = new Set<string>();
  const inCapitals = words.every((word) => word === word.toUpperCase());
  for (const written of words) {
    const word = NOT_ASCII.test(written) ? foldCharacters(written) : written.toLowerCase();
    const script = word.charCodeAt(0) > 0x36f ? SCRIPTS.find(([, letters]) => letters.test(word)) : undefined;
    const marked = LANGUAGES_OF.get(word);
    const codes = script ? [script[0]] : (marked ?? (SPANISH_ENDING.test(written) ? ["es"] : undefined));
    // "LA" and "ICH" are acronyms.
    if (!codes || (!script && !inCapitals && /^[A-Z]{2,4}$/.test(written))) continue;
    for (const code of codes) {
      counts.set(code, count(code) + 1);
      if (script || (marked && !isWeak(word))) certain.add(code);
    }
    if (count("en") >= ENOUGH_ENGLISH && certain.size === 1) return "en";
  }
  // Japanese is written with Chinese characters too.
  if (count("ja") * 4 > count("zh")) counts.set("ja", count("ja") + count("zh") + 1);
  const least = Math.max(LEAD_OVER_ENGLISH * count("en"), LEAST_SHARE * words.length);
  const isPlain = (code: string): boolean =>
    !inCapitals &&
    count("en") === 0 &&
    count(code) >= Math.max(code === "es" ? 2 : 3, LEAST_WEAK_SHARE * words.length);
  const [best] = [...counts.keys()]
    .filter((code) => code !== "en" && count(code) >= least && (certain.has(code) || isPlain(code)))
    .sort((a, b) => count(b) - count(a) || Number(b === "es") - Number(a === "es") || (a < b ? -1 : 1));
  if (best || count("en") > 0) return best ?? "en";
  const accented = words.filter(
    (word) => /^\p{Ll}.*[a-z]/u.test(word) && /(?![áéíóúñ])[à-žạ-ỹ]/.test(word),
  ).length;
  return accented >= Math.max(3, LEAST_WEAK_SHARE * words.length) ? UNKNOWN_LANGUAGE : undefined;
}

function isWeak(word: string): boolean {
  return word.length <= 3 ? !SHORT.has(word) : WEAK.has(word);
}

export function languageOfText(text: string): string | undefined {
  const words = readable(text.slice(0, CHARACTERS_READ)).match(/\p{Script=Han}{1,2}|[\p{L}\p{M}]+/gu);
  return languageOfWords(words?.slice(0, WORDS_READ) ?? []);
}

export function languageOfTokens(tokens: readonly { form: WordForm }[]): string | undefined {
  const words: string[] = [];
  for (let at = 0; at < Math.min(WORDS_READ, tokens.length); at++) words.push(tokens[at].form.text);
  return languageOfWords(words);
}

/** How many of the texts show each language, the commonest first. */
export function countLanguages(texts: readonly string[]): [code: string, texts: number][] {
  const counts = new Map<string, number>();
  for (const code of texts.map(languageOfText)) if (code) counts.set(code, (counts.get(code) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
}

/**
 * The language that most of an input's texts are in, as a code such as "es". It is "en" where none shows.
 *
 * @example findLanguage(["Sin fiebre.", "Refiere dolor abdominal."]) // "es"
 */
export function findLanguage(texts: readonly string[]): string {
  return countLanguages(texts)[0]?.[0] ?? "en";
}
