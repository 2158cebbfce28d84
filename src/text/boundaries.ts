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

const NEW_LINE = /[\n\r\f\v\u0085\u2028\u2029。！？…]/;
const JOINER = /^(?:[\s'"’‘“”]*|['’]?[-‐‑–_]|[-‐‑]\s|[*_]{1,2} [*_]{0,2}| [*_]{1,2})$/u;
/** The columns of a table are set apart like this. */
const WIDE_SPACE = /\t| {4}/;
/** Invisible characters, and the raised numbers of citations. */
const UNREAD = /\p{Cf}|[¹²³⁰⁴-⁹](?:[,⁻–-](?=[¹²³⁰⁴-⁹]))?/gu;
const FILE_OR_SITE = /^(?:com|org|net|edu|gov|txt|pdf|docx?|jpg|png|html?)\b/i;

/** The flags of the token at `next`, given the token before it. */
export function boundary(text: string, previousStart: number, previousEnd: number, next: number): number {
  // The commonest gaps are told without making a string.
  if (next === previousEnd) return 0;
  if (next === previousEnd + 1 && (text[previousEnd] === "-" || text[previousEnd] === " ")) return 0;
  if (next === previousEnd + 2 && isPlainPause(text[previousEnd], text[previousEnd + 1])) return PAUSE;
  const written = text.slice(previousEnd, next);
  const isWord = previousEnd - previousStart > LONGEST_ABBREVIATION && text[previousEnd - 2] !== ".";
  if (written === ". " && isWord) return SENTENCE_BREAK;
  const gap = written.replace(UNREAD, "");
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

function isPlainPause(first: string, second: string): boolean {
  return second === " " ? first === "," || first === ")" : first === " " && second === "(";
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
