/** Finds abbreviations that a text defines, as in "myocardial infarction (MI)", by Schwartz and Hearst's rule. */

import { PAUSE, SENTENCE_START } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";

/** Each form runs from its first token up to but not including its end. */
export interface Definition {
  shortStart: number;
  shortEnd: number;
  longStart: number;
  longEnd: number;
}

const LONGEST_ABBREVIATION = 10;
const MOST_SHORT_TOKENS = 3;
const MOST_LONG_WORDS = 15;

export function findDefinitions(text: string, tokens: Tokeniser): Definition[] {
  const definitions: Definition[] = [];
  if (!text.includes("(") && !text.includes("[")) return definitions;
  const { count, flags, starts } = tokens;
  for (let token = 1; token < count; token++) {
    if (flags[token] !== PAUSE) continue;
    const opening = text.charCodeAt(starts[token] - 1);
    if (opening !== 0x28 && opening !== 0x5b) continue;
    const definition = withShortInside(text, tokens, token) ?? withLongInside(text, tokens, token);
    if (definition) definitions.push(definition);
  }
  return definitions;
}

/** "5-hydroxytryptamine (5-HT)". */
function withShortInside(text: string, tokens: Tokeniser, shortStart: number): Definition | undefined {
  const limit = Math.min(tokens.count, shortStart + MOST_SHORT_TOKENS);
  let shortEnd = shortStart + 1;
  while (shortEnd < limit && /[-/]/.test(text.charAt(tokens.ends[shortEnd - 1]))) shortEnd++;
  if (!closes(text, tokens, shortEnd)) return undefined;
  const letters = lettersOf(text.slice(tokens.starts[shortStart], tokens.ends[shortEnd - 1]));
  if (letters === undefined) return undefined;
  const longStart = alignLongForm(tokens, shortStart, letters);
  return longStart < 0 ? undefined : { shortStart, shortEnd, longStart, longEnd: shortStart };
}

/** "MI (myocardial infarction)", but not the citation in "a PE (Perez, 2001)". */
function withLongInside(text: string, tokens: Tokeniser, longStart: number): Definition | undefined {
  const short = tokens.formAt(longStart - 1);
  const letters = short.acronym ? lettersOf(short.text) : undefined;
  if (letters === undefined) return undefined;
  const limit = Math.min(tokens.count, longStart + MOST_LONG_WORDS);
  let longEnd = longStart + 1;
  while (longEnd < limit && tokens.flags[longEnd] === 0) longEnd++;
  const inside = text.slice(tokens.starts[longStart], tokens.ends[longEnd - 1] + 6);
  if (/^[A-Z][a-z]+[,;]|\bet al\b|\b(?:19|20)\d\d\b/.test(inside)) return undefined;
  return closes(text, tokens, longEnd) && alignLongForm(tokens, longEnd, letters) === longStart
    ? { shortStart: longStart - 1, shortEnd: longStart, longStart, longEnd }
    : undefined;
}

function closes(text: string, tokens: Tokeniser, endToken: number): boolean {
  return /^[)\];,:]$/.test(text.charAt(tokens.ends[endToken - 1]));
}

/** What the long form must hold, if this looks like an abbreviation. */
function lettersOf(short: string): string | undefined {
  if (short.length > LONGEST_ABBREVIATION || !/^\w[\w./-]*[A-Z\d]/.test(short) || !/[A-Z]/.test(short))
    return undefined;
  return short.replace(/['’]?s$|[-./]/g, "").toLowerCase();
}

/** The first token of the long form that ends at `longEnd`, or -1. */
function alignLongForm(tokens: Tokeniser, longEnd: number, letters: string): number {
  const mostWords = Math.min(letters.length + 5, 2 * letters.length);
  let first = longEnd - 1;
  while (first > 0 && longEnd - first < mostWords && !(tokens.flags[first] & SENTENCE_START)) first--;
  const words = Array.from({ length: longEnd - first }, (_, at) =>
    tokens.formAt(first + at).text.toLowerCase(),
  );
  // Initials come first: in "congestive cardiac failure (CCF)", "cardiac failure" alone holds the letters too.
  // They may be in the order of another language, as in "myotonic dystrophy (DM)".
  const initials = words.slice(-letters.length).map((word) => word[0]);
  const byInitials = words.length - letters.length;
  let start = initials.join("") === letters ? byInitials : alignLetters(words, letters);
  if (start < 0 && initials.sort().join("") === [...letters].sort().join("")) start = byInitials;
  return start < 0 ? -1 : first + start;
}

/** Seeks the letters right to left in the words, and gives the word that the first letter begins, or -1. */
export function alignLetters(words: readonly string[], letters: string): number {
  let letter = letters.length - 1;
  for (let word = words.length - 1; word >= 0 && words[word] !== letters; word--) {
    for (let at = words[word].length - 1; at >= 0; at--) {
      if (words[word][at] !== letters[letter] || (letter === 0 && at > 0)) continue;
      if (letter-- === 0) return word;
    }
  }
  return -1;
}
