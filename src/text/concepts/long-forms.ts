/** Whether a concept is what a short or ambiguous form stands for in a text. */

import { isFunctionWord } from "../function-words.js";
import { alignLetters } from "./abbreviations.js";
import { knownSenses } from "./known-senses.js";
import { uninverted } from "./variants.js";

/** `open` means that the concept's names do not say what the form stands for. */
export type Agreement = "agrees" | "open" | "differs";

/** Enough of a word to pass over its ending, and to tell "hypertension" from "hypertrophy". */
const STEM_LETTERS = 7;
const SHORTEST_ONE_WORD_LONG_FORM = 7;

/** `short` is in lower case, as are the keys of `knownSenses`. */
export function agreementOf(short: string, longForm: string, names: readonly string[]): Agreement {
  const sense = knownSenses(short).find((known) => known.names.some((name) => saysTheSame(name, longForm)));
  const wordings = [longForm, ...(sense?.names ?? [])];
  const others = names.filter((name) => name.toLowerCase() !== short);
  if (others.some((name) => wordings.some((wording) => saysTheSame(name, wording)))) return "agrees";
  return others.some((name) => couldStandFor(short, name)) ? "differs" : "open";
}

export function couldStandFor(short: string, name: string): boolean {
  return (
    spellsOut(short, name) ||
    knownSenses(short).some(({ names }) => names.some((known) => saysTheSame(known, name)))
  );
}

/** Whether the letters of `short` run through the name from its first word. */
export function spellsOut(short: string, name: string): boolean {
  if (!name.toLowerCase().includes(short[0])) return false;
  const words = wordsOf(uninverted(name));
  if (words[0]?.[0] !== short[0] || (words.length === 1 && words[0].length < SHORTEST_ONE_WORD_LONG_FORM))
    return false;
  return words.length <= short.length + 2 && alignLetters(words, short) >= 0 && !words.includes(short);
}

/** "Chronic heart failure" says the same as "heart failure", and as "congestive heart failure". */
function saysTheSame(a: string, b: string): boolean {
  const [fewer, more] = [stemsOf(a), stemsOf(b)].sort((x, y) => x.length - y.length);
  const shared = fewer.filter((stem) => more.includes(stem)).length;
  return shared > 0 && 3 * shared >= 2 * more.length;
}

function wordsOf(name: string): string[] {
  return (
    name
      .toLowerCase()
      .replace(/['’]s\b/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

function stemsOf(name: string): string[] {
  return wordsOf(name)
    .filter((word) => !isFunctionWord(word))
    .map((word) =>
      word
        .replace(/[ao]e/g, "e")
        .replace(/our/, "or")
        .replace(/e?s$|e$/, "")
        .slice(0, STEM_LETTERS),
    );
}
