/** Decides what the characters between two words mean. */

/** The token starts a sentence. */
export const SENTENCE_START = 1;
/** Punctuation other than a hyphen or a quotation mark comes before the token. */
export const PAUSE = 2;

const SENTENCE_BREAK = SENTENCE_START | PAUSE;

/** A full stop after one of these never ends a sentence. */
const TITLES: ReadonlySet<string> = new Set(
  "dr mr mrs ms prof st vs cf approx dra sra srta ud aprox susp poss prob".split(" "),
);
/** A full stop after one of these, or after a single letter, ends a sentence only before a capital. */
const ABBREVIATIONS: ReadonlySet<string> = new Set(
  `al etc fig figs no nos vol sp spp var ca inc jr sr mg ml hr min pt neg pos hx dx sx tx evid hist abd bilat esp incl
  wk yr yrs mo tab sig resp lt rt fam pág núm ej tto izq izda dcha dcho ant comp`.split(/\s+/),
);

const LONGEST_ABBREVIATION = 6;

const NEW_LINE_CODE = 0x0a;
const SPACE = 0x20;
const OPENING = 0x28;
const CLOSING = 0x29;
const COMMA = 0x2c;
const HYPHEN = 0x2d;
const FULL_STOP = 0x2e;
const SLASH = 0x2f;
const COLON = 0x3a;
const SEMICOLON = 0x3b;

const NEW_LINE = /[\n\r\f\v\u0085\u2028\u2029。！？…]/;
const JOINER = /^(?:[\s'"’‘“”]*|['’]?[-‐‑–_]|[-‐‑]\s|[*_]{1,2} [*_]{0,2}| [*_]{1,2})$/u;
/** The columns of a table are set apart like this. */
const WIDE_SPACE = /\t| {4}/;
/** Invisible characters, and the raised numbers of citations. */
const UNREAD = /\p{Cf}|[¹²³⁰⁴-⁹](?:[,⁻–-](?=[¹²³⁰⁴-⁹]))?/gu;
const FILE_OR_SITE = /^(?:com|org|net|edu|gov|txt|pdf|docx?|jpg|png|html?)\b/i;

/** The flags of the token at `next`, given the token before it. */
export function boundary(text: string, previousStart: number, previousEnd: number, next: number): number {
  const gap = text.slice(previousEnd, next).replace(UNREAD, "");
  if (gap === ". ")
    return afterFullStop(text.slice(previousStart, previousEnd), gap, text.slice(next, next + 5));
  if (NEW_LINE.test(gap)) return SENTENCE_BREAK;
  if (JOINER.test(gap)) return WIDE_SPACE.test(gap) ? PAUSE : 0;
  if (/[!?]|\.\./.test(gap)) return SENTENCE_BREAK;
  if (!gap.includes(".")) return PAUSE;
  return afterFullStop(
    text.slice(previousStart, previousEnd),
    gap.replace(/^\. +$/, ". "),
    text.slice(next, next + 5),
  );
}

/** What `boundary` gives for the commonest gaps, told from the text's units without making a string; otherwise -1. */
export function commonBoundary(
  codes: Uint16Array,
  previousStart: number,
  previousEnd: number,
  next: number,
): number {
  const first = codes[previousEnd];
  if (next === previousEnd + 1) return first === SPACE || first === HYPHEN ? 0 : first === SLASH ? PAUSE : -1;
  if (next !== previousEnd + 2) return -1;
  const second = codes[previousEnd + 1];
  if (first === FULL_STOP && second === NEW_LINE_CODE) return SENTENCE_BREAK;
  if (second !== SPACE) return first === SPACE && second === OPENING ? PAUSE : -1;
  if (first === COMMA || first === CLOSING || first === COLON || first === SEMICOLON) return PAUSE;
  const isWord = previousEnd - previousStart > LONGEST_ABBREVIATION && codes[previousEnd - 2] !== FULL_STOP;
  return first === FULL_STOP && isWord ? SENTENCE_BREAK : -1;
}

function afterFullStop(previous: string, gap: string, following: string): number {
  // "MS." and "ST." are acronyms that end a sentence; "Ms." and "St." are titles.
  const word =
    previous.length > LONGEST_ABBREVIATION || /^[A-Z]{2}/.test(previous) ? "" : previous.toLowerCase();
  const isInitial = /^[a-z]$/.test(word);
  if (TITLES.has(word) || previous === "DR" || previous === "MRS") return 0;
  const isAbbreviation = isInitial || ABBREVIATIONS.has(word) || previous[previous.length - 2] === ".";
  if (gap === "." && isInitial) return 0;
  if (gap === "." && /^(?:[A-Z][a-z]|I\W)/.test(following)) return SENTENCE_BREAK;
  // The space after the stop was left out, or a citation stands there: "fever.cough", "asthma.[2] Gout".
  if (/^\.[[(]?$/.test(gap) && !isAbbreviation && /\p{L}{3}$/u.test(previous))
    return /^(?:\p{L}{2}|\d)/u.test(following) && !FILE_OR_SITE.test(following) ? SENTENCE_BREAK : PAUSE;
  if (!/\.["'’”)\]*,]{0,3}\s/.test(gap)) return PAUSE;
  if (gap.startsWith(".,") && (isAbbreviation || !/^[A-Z]/.test(following))) return PAUSE;
  if (!isAbbreviation) return SENTENCE_BREAK;
  if (/^\p{Lu}/u.test(following)) return SENTENCE_BREAK;
  // "E. coli" is one name.
  return gap === ". " ? 0 : PAUSE;
}
