/** Finds abbreviations that a document defines, as in "myocardial infarction (MI)", by Schwartz and Hearst's rule. */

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
const MOST_LONG_WORDS = 15;

export function findDefinitions(text: string, tokens: Tokeniser): Definition[] {
  const definitions: Definition[] = [];
  if (!text.includes("(") && !text.includes("[")) return definitions;
  for (let token = 1; token < tokens.count; token++) {
    if (tokens.flags[token] !== PAUSE) continue;
    const opening = text.charCodeAt(tokens.starts[token] - 1);
    if (opening !== 0x28 && opening !== 0x5b) continue;
    const definition = withShortInside(text, tokens, token) ?? withLongInside(text, tokens, token);
    if (definition) definitions.push(definition);
  }
  return definitions;
}

/** "5-hydroxytryptamine (5-HT)". */
function withShortInside(text: string, tokens: Tokeniser, shortStart: number): Definition | undefined {
  const isHyphenated = text[tokens.ends[shortStart]] === "-" && shortStart + 1 < tokens.count;
  const shortEnd = shortStart + (isHyphenated ? 2 : 1);
  if (!closes(text, tokens, shortEnd)) return undefined;
  const letters = lettersOf(text.slice(tokens.starts[shortStart], tokens.ends[shortEnd - 1]));
  const longStart = letters === undefined ? -1 : alignLongForm(tokens, shortStart, letters);
  return longStart < 0 ? undefined : { shortStart, shortEnd, longStart, longEnd: shortStart };
}

/** "MI (myocardial infarction)". */
function withLongInside(text: string, tokens: Tokeniser, longStart: number): Definition | undefined {
  const short = tokens.formAt(longStart - 1);
  const letters = short.acronym ? lettersOf(short.text) : undefined;
  if (letters === undefined) return undefined;
  const limit = Math.min(tokens.count, longStart + MOST_LONG_WORDS);
  let longEnd = longStart + 1;
  while (longEnd < limit && tokens.flags[longEnd] === 0) longEnd++;
  return closes(text, tokens, longEnd) && alignLongForm(tokens, longEnd, letters) === longStart
    ? { shortStart: longStart - 1, shortEnd: longStart, longStart, longEnd }
    : undefined;
}

function closes(text: string, tokens: Tokeniser, endToken: number): boolean {
  return /^[)\];,]$/.test(text.charAt(tokens.ends[endToken - 1]));
}

/** What the long form must hold, if this looks like an abbreviation. */
function lettersOf(short: string): string | undefined {
  if (short.length > LONGEST_ABBREVIATION || !/^\w[\w-]*[A-Z\d]/.test(short) || !/[A-Z]/.test(short))
    return undefined;
  return short.replace(/s$|-/g, "").toLowerCase();
}

/** Seeks the letters right to left in the words before `longEnd`; the first letter must begin a word. */
function alignLongForm(tokens: Tokeniser, longEnd: number, letters: string): number {
  const mostWords = Math.min(letters.length + 5, 2 * letters.length);
  let letter = letters.length - 1;
  for (let token = longEnd - 1; token >= Math.max(0, longEnd - mostWords); token--) {
    const word = tokens.formAt(token).text.toLowerCase();
    if (word === letters) return -1;
    for (let at = word.length - 1; at >= 0; at--) {
      if (word[at] !== letters[letter] || (letter === 0 && at > 0)) continue;
      if (letter-- === 0) return token;
    }
    if (tokens.flags[token] & SENTENCE_START) break;
  }
  return -1;
}
