/** Finds abbreviations that a document defines, as in "myocardial infarction (MI)", by Schwartz and Hearst's rule. */

import { SENTENCE_START } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";

export interface Definition {
  /** The abbreviation's token. The long form ends just before it. */
  token: number;
  /** The first token of the long form. */
  longStart: number;
}

const LONGEST_ABBREVIATION = 10;

export function findDefinitions(text: string, tokens: Tokeniser): Definition[] {
  const definitions: Definition[] = [];
  if (!text.includes("(")) return definitions;
  for (let token = 1; token < tokens.count; token++) {
    if (text.charCodeAt(tokens.starts[token] - 1) !== 0x28 || tokens.flags[token] & SENTENCE_START) continue;
    const short = tokens.formAt(token).text;
    if (short.length > LONGEST_ABBREVIATION || !/^[);,]$/.test(text.charAt(tokens.ends[token]))) continue;
    if (!/^[A-Za-z]\w*[A-Z\d]/.test(short) || !/[A-Z]/.test(short)) continue;
    const longStart = alignLongForm(tokens, token, short.replace(/s$/, "").toLowerCase());
    if (longStart >= 0) definitions.push({ token, longStart });
  }
  return definitions;
}

/** Seeks the letters right to left in the words before; the first letter must begin a word. */
function alignLongForm(tokens: Tokeniser, shortToken: number, letters: string): number {
  const mostWords = Math.min(letters.length + 5, 2 * letters.length);
  let letter = letters.length - 1;
  for (let token = shortToken - 1; token >= Math.max(0, shortToken - mostWords); token--) {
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
