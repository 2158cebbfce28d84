/** Decides what the characters between two words mean. */

/** The token starts a sentence. */
export const SENTENCE_START = 1;
/** Punctuation other than a hyphen or a quotation mark comes before the token. */
export const PAUSE = 2;

const SENTENCE_BREAK = SENTENCE_START | PAUSE;

/** A full stop after one of these never ends a sentence. */
const TITLES: ReadonlySet<string> = new Set("dr mr mrs ms prof st vs cf approx".split(" "));
/** A full stop after one of these, or after a single letter, ends a sentence only before a capital. */
const ABBREVIATIONS: ReadonlySet<string> = new Set(
  "al etc fig figs no nos vol sp spp var ca inc jr sr mg ml hr min pt".split(" "),
);

const LONGEST_ABBREVIATION = 6;

const NEW_LINE = /[\n\r\f\v\u0085\u2028\u2029。！？…]/;
const JOINER = /^(?:[\s'"’‘“”\p{Cf}]*|['’]?[-‐‑–_]|[-‐‑]\s)$/u;

/** The flags of the token at `next`, given the token before it. */
export function boundary(text: string, previousStart: number, previousEnd: number, next: number): number {
  // The commonest gaps are told without making a string.
  if (next === previousEnd) return 0;
  if (next === previousEnd + 1 && (text[previousEnd] === "-" || text[previousEnd] === " ")) return 0;
  if (next === previousEnd + 2 && isPlainPause(text[previousEnd], text[previousEnd + 1])) return PAUSE;
  const gap = text.slice(previousEnd, next);
  if (gap === ". " && previousEnd - previousStart > LONGEST_ABBREVIATION) return SENTENCE_BREAK;
  if (NEW_LINE.test(gap)) return SENTENCE_BREAK;
  if (JOINER.test(gap)) return 0;
  if (/[!?]|\.\./.test(gap)) return SENTENCE_BREAK;
  if (!gap.includes(".")) return PAUSE;
  return afterFullStop(text.slice(previousStart, previousEnd), gap, text.slice(next, next + 2));
}

function isPlainPause(first: string, second: string): boolean {
  return second === " " ? first === "," || first === ")" : first === " " && second === "(";
}

function afterFullStop(previous: string, gap: string, following: string): number {
  // "MS." and "ST." are acronyms that end a sentence; "Ms." and "St." are titles.
  const word =
    previous.length > LONGEST_ABBREVIATION || /^[A-Z]{2}/.test(previous) ? "" : previous.toLowerCase();
  const isInitial = /^[a-z]$/.test(word);
  if (TITLES.has(word) || previous === "DR" || previous === "MRS") return 0;
  if (gap === ".")
    return !isInitial && /^(?:[A-Z][a-z]|I\W)/.test(following) ? SENTENCE_BREAK : isInitial ? 0 : PAUSE;
  if (!/\.["'’”)\]]{0,3}\s/.test(gap)) return PAUSE;
  if (!isInitial && !ABBREVIATIONS.has(word)) return SENTENCE_BREAK;
  if (/^[A-Z]/.test(following)) return SENTENCE_BREAK;
  // "E. coli" is one name.
  return gap === ". " ? 0 : PAUSE;
}
