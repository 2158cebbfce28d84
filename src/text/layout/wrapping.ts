/** Tells a line break that only wraps a line from one that ends a sentence, an item or a heading. */

import { commonTags, isListed } from "../lexicon.js";
import { wordForm } from "../word-form.js";
import { isInvisible, PAD, space } from "./padding.js";

/** No sentence ends in one of these, so the next line goes on with it. */
const UNFINISHED: ReadonlySet<string> = new Set(
  `a an the any some and or nor but of for with without to from in on at by as than that which who whose if no not
  is are was were has have had be been his her their my our your he she denies denied deny denying include includes including
  de del la el los las un una y o ni con sin por para en que su niega presenta refiere`.split(/\s+/),
);
/** No line of a list starts with one of these. */
const CONTINUES = /^(?:and|or|nor|but|of|was|were|y|ni) /;
const KEEPS_HYPHEN: ReadonlySet<string> = new Set(
  "non ex self well anti semi cross half long short high low post pre co".split(" "),
);

const BULLET = /^(?:[-*•·▪◦●○–#>+|☐☑☒]+\s|[-•#+](?=\p{L})|\[.?\]|\(?[a-z]\)\s)/u;
const NUMBERED = /^\(?(\d{1,2})[.)](?:\s|\p{L})/u;
const LABEL = /^(?:\p{Lu}[\p{L}/&' -]{0,40}|\p{Ll}[\p{L}/]{0,15}(?: \p{L}{1,15})?):(?!\d\d)/u;

/** One break is no proof of wrapping, so the lines must then be of a usual width. */
const USUAL_WIDTHS = { least: 28, most: 200 };
/** With this many breaks inside sentences, any width is believed. */
const ENOUGH_BREAKS = 3;
const LEAST_WIDTH = 12;
/** People who wrap by eye break early, and masking a name changes the length of its line. */
const SLACK = 0.7;

/** A single line break between two lines that hold text, with the blanks around it. */
interface Break {
  start: number;
  end: number;
  /** The first and last characters of the line before, and the first of the line after. */
  head: string;
  tail: string;
  next: string;
  /** The length of the line before, and what it would be with the next word on it. */
  length: number;
  needed: number;
}

/** Each break that only wraps a line becomes a space. */
export function unwrapped(text: string): string {
  if (!hasOpenLine(text)) return text;
  const breaks = findBreaks(text);
  const width = wrapWidth(text, breaks);
  let joined = "";
  let from = 0;
  let lastNumber = 0;
  for (const found of breaks) {
    lastNumber = Number(NUMBERED.exec(found.head)?.[1] ?? lastNumber);
    if (!isWrap(found, width, lastNumber)) continue;
    const start = found.start - Number(splitsWord(found));
    const closesUp = start < found.start || /\S[-/]$|\p{Script=Han}$/u.test(found.tail);
    joined += text.slice(from, start) + (closesUp ? PAD.repeat(found.end - start) : space(found.end - start));
    from = found.end;
  }
  return joined + text.slice(from);
}

/** Whether any line but the last lacks a full stop. Only such a break can change a sentence, and most texts have none. */
function hasOpenLine(text: string): boolean {
  let at = text.indexOf("\n");
  if (at < 0) return true;
  for (; at >= 0; at = text.indexOf("\n", at + 1)) if (!".?!\n".includes(text[at - 1])) return true;
  return false;
}

function findBreaks(text: string): Break[] {
  const isBlank = (at: number): boolean => {
    const code = text.charCodeAt(at);
    return code === 0x20 || code === 0x09 || code === 0x0d || isInvisible(code);
  };
  const newLine = text.includes("\n") ? "\n" : "\r";
  const breaks: Break[] = [];
  for (let line = 0, at = text.indexOf(newLine); at >= 0; line = at + 1, at = text.indexOf(newLine, line)) {
    let [start, end] = [at, at + 1];
    while (start > line && isBlank(start - 1)) start--;
    while (text[end] !== newLine && isBlank(end)) end++;
    if (start === line || end === text.length || text[end] === newLine) continue;
    const next = text.slice(end, end + 48).split(newLine, 1)[0];
    const isChinese = text.charCodeAt(end) > 0x2e80;
    const length = (start - line) * (isChinese ? 2 : 1);
    breaks.push({
      start,
      end,
      head: text.slice(line, Math.min(start, line + 12)).trimStart(),
      tail: text.slice(Math.max(line, start - 40), start),
      next,
      length,
      needed: length + 1 + (isChinese ? 2 : `${next} `.search(/\s/)),
    });
  }
  return breaks;
}

function endsSentence({ tail }: Break): boolean {
  return /[.!?。！？]["')\]]?$/.test(tail.slice(-2));
}

function opensItem({ next }: Break): boolean {
  return BULLET.test(next) || NUMBERED.test(next) || LABEL.test(next);
}

/** The line ends in a word or mark that needs more. After a label, as in "Fever: no", the word is an answer. */
function isUnfinished({ tail }: Break): boolean {
  if (/[,(、，]$/.test(tail)) return true;
  const [, before, word = ""] = /(^|[^\s\p{L}]|\p{L} )\s*(\p{L}+)$/u.exec(tail.slice(-14)) ?? [];
  return (
    word !== "A" && UNFINISHED.has(word.toLowerCase()) && !/^[:=?|/\]-]/.test(before) && !tail.includes("\t")
  );
}

function goesOn(found: Break): boolean {
  if (endsSentence(found) || found.tail.endsWith(":") || opensItem(found)) return false;
  const { tail, next } = found;
  // An acronym or a number shows nothing by its case, and neither does a text in capitals.
  const isCaseless = /[a-z]$/.test(tail)
    ? /^(?:[A-Z]{2,5}\b|[\d(])/.test(next)
    : /[A-Z]$/.test(tail) && !/[a-z]/.test(tail + next);
  return /^\p{Ll}/u.test(next) || isCaseless || /\p{Script=Han}$/u.test(tail) || isUnfinished(found);
}

/** The width at which the text was wrapped, judged from the breaks inside its sentences; Infinity if it was not. */
function wrapWidth(text: string, breaks: readonly Break[]): number {
  const inside = breaks.filter(goesOn);
  if (inside.length === 0) return Infinity;
  const width = inside.map(({ length }) => length).sort((a, b) => a - b)[Math.floor(inside.length * 0.8)];
  const full = inside.filter(({ needed }) => needed > width * SLACK);
  // The lines of a list in small letters also go on in small letters, but they end in no full stop and no "and".
  const unfinished = full.filter(isUnfinished).length;
  const last = full[full.length - 1];
  const closes = /^[^\n]*[.!?。](?:\s|$|\p{Script=Han})/u.test(text.slice(last.end, last.end + 2 * width));
  const overlong = breaks.filter(({ length }) => length > width * 1.5).length;
  // In wrapped prose no line is much too long, and few full lines happen to end a sentence.
  const paragraphs = breaks.filter((found) => found.needed > width && endsSentence(found)).length;
  if (overlong > full.length || paragraphs > 2 * full.length + 1) return Infinity;
  if (last.needed >= USUAL_WIDTHS.least && width <= USUAL_WIDTHS.most && (unfinished > 0 || closes))
    return width;
  const isProse = unfinished * 8 >= full.length || (closes && unfinished > 0);
  return full.length >= ENOUGH_BREAKS && width >= LEAST_WIDTH && isProse ? width : Infinity;
}

/** `lastNumber` is that of the last numbered item, to tell the next item from a number that ends a sentence. */
function isWrap(found: Break, width: number, lastNumber: number): boolean {
  const { tail, next, needed } = found;
  const isFull = needed > width;
  const number = NUMBERED.exec(next)?.[1];
  if (number)
    return isFull && !endsSentence(found) && Number(number) > 1 && Number(number) !== lastNumber + 1;
  if (BULLET.test(next)) return false;
  if (LABEL.test(next)) {
    // A heading may itself be wrapped, as in "... pain. FAMILY" and "HISTORY: ...".
    const splitsHeading =
      /(?:^|[.:] +)[A-Z][A-Z ]+$/.test(tail) && /^[A-Z ]+:/.test(next) && /[a-z]|^[A-Z ]+$/.test(tail);
    return isFull && (splitsHeading || /^\p{Ll}/u.test(next) || (isUnfinished(found) && !tail.endsWith(",")));
  }
  if (/^\p{Ll}/u.test(next) && !endsSentence(found) && !tail.endsWith(":"))
    return needed > width * SLACK || CONTINUES.test(next) || (isUnfinished(found) && tail.includes(" "));
  if (isUnfinished(found)) return needed > width * SLACK || / (?!no$|not$)\p{Ll}+$/u.test(tail);
  // A capital on an everyday word starts a sentence, unless it goes on with a name.
  const first = /^\p{Lu}\p{Ll}+/u.exec(next)?.[0];
  const startsSentence =
    first !== undefined &&
    (!wordForm(first).content || (/(?:^| )[\p{Ll}\d]+$/u.test(tail) && isEveryday(first)));
  return isFull && (!startsSentence || endsSentence(found));
}

function isEveryday(written: string): boolean {
  const [tag] = commonTags(written.toLowerCase());
  return (tag !== undefined && tag !== "NNP") || !wordForm(written).content;
}

/** Whether the typist broke a word here, as in "pneu-" and "monia". "Drug-" and "induced" are two words. */
function splitsWord({ tail, next }: Break): boolean {
  if (!tail.endsWith("-")) return false;
  const [first, rest] = [
    /(?<![\p{L}\d])(\p{L}{2,})-$/u.exec(tail)?.[1].toLowerCase(),
    /^\p{Ll}{2,}/u.exec(next)?.[0],
  ];
  if (!first || !rest) return false;
  const isWord = (part: string): boolean =>
    part.length > 2 && (isEveryday(part) || isListed(wordForm(part).word));
  if (KEEPS_HYPHEN.has(first)) return first.length <= 4 && !isWord(rest) && isWord(first + rest);
  return isWord(first + rest) || !(isWord(rest) && (rest.length > 3 || isWord(first)));
}
