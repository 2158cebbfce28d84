/** Finds the headings of a note and the lines that introduce a list, and how far each holds. */

import type { TokenRange } from "../analyser.js";
import type { Effect } from "./language.js";
import { matchPhrase, type Phrase } from "./phrases.js";
import type { Wording } from "./wording.js";

/** The tokens under a heading, up to the next heading. */
export interface Section extends TokenRange {
  heading: TokenRange;
  /** What the heading says of the tokens before `effectEnd`. */
  effect?: Effect;
  effectEnd: number;
}

/** The items of a list. The sentence before `firstToken` introduces them. */
export type List = TokenRange;

const LONGEST_HEADING = 7;
const COLON = /^[ *_]*[:：]/;
const EMPTY_LINE = /\n[^\S\n]*\n/;

export function findSections(wording: Wording): Section[] {
  const headings = findHeadings(wording);
  return headings.map((heading, at) => {
    const [firstToken, endToken] = [heading.endToken, headings[at + 1]?.firstToken ?? wording.tokens.length];
    const effect = titleOf(wording, heading)?.rule?.effect;
    const effectEnd = effect ? endOfEffect(wording, { firstToken, endToken }, effect) : firstToken;
    return { heading, firstToken, endToken, effect, effectEnd };
  });
}

function titleOf(wording: Wording, { firstToken, endToken }: TokenRange): Phrase | undefined {
  return wording
    .word(firstToken)
    .phrases.titles.find((title) => matchPhrase(wording, title, firstToken) === endToken);
}

function endsLabel({ text, tokens }: Wording, at: number): boolean {
  const end = tokens[at].end;
  const code = text.charCodeAt(end);
  if (code === 0x3a || code === 0xff1a) return true;
  const mayLeadToColon =
    code === 0x2a || code === 0xad || (code === 0x20 && text.charCodeAt(end + 1) === 0x3a);
  return mayLeadToColon && COLON.test(text.slice(end, end + 24).replaceAll("\u00ad", ""));
}

function findHeadings(wording: Wording): TokenRange[] {
  const headings: TokenRange[] = [];
  const { text, tokens } = wording;
  const colons = /[:：]/g;
  let colon = -1;
  for (const sentence of wording.sentences) {
    const known = headings.length;
    if (colon < tokens[sentence.firstToken].start) {
      colons.lastIndex = tokens[sentence.firstToken].start;
      colon = colons.test(text) ? colons.lastIndex - 1 : Infinity;
    }
    const mayHaveLabel = colon < (tokens[sentence.endToken]?.start ?? text.length);
    for (let at = sentence.firstToken; mayHaveLabel && at < sentence.endToken; at++) {
      const heading = endsLabel(wording, at) && headingBefore(wording, sentence.firstToken, at + 1);
      if (heading) headings.push(heading);
    }
    const bare = headings.length === known && bareHeading(wording, sentence);
    if (bare) headings.push(bare);
  }
  return headings;
}

/** A label is a heading if it is made of the words of headings, or is in capitals. "Lungs:" and "Fever:" are only labels. */
function headingBefore(wording: Wording, sentenceStart: number, endToken: number): TokenRange | undefined {
  const { text, tokens } = wording;
  const isCapitals = (at: number): boolean => /^\p{Lu}+$/u.test(text.slice(tokens[at].start, tokens[at].end));
  const earliest = Math.max(sentenceStart, endToken - LONGEST_HEADING);
  let start = endToken - 1;
  while (start > earliest && !/[,.;:，。；：\t]/.test(wording.gap(start))) start--;
  // Where the line breaks were lost, the heading is the end of what stands before the colon.
  for (let firstToken = start; firstToken < endToken; firstToken++) {
    const range = { firstToken, endToken };
    const opens = firstToken === start && wording.pauses(start);
    if (!opens && wording.is(firstToken, "lower") && !isCapitals(firstToken)) continue;
    const isKnown = titleOf(wording, range) || shareOfHeadingWords(wording, range) >= (opens ? 0.5 : 1);
    if (isKnown && (opens || wording.is(firstToken, "content"))) return range;
  }
  let firstToken = endToken;
  while (firstToken > start && isCapitals(firstToken - 1)) firstToken--;
  const words = tokens.slice(firstToken, endToken).map((_, at) => firstToken + at);
  const isLong = words.some((at) => tokens[at].form.text.length > 4 || wording.is(at, "heading"));
  return isLong && !words.some((at) => wording.is(at, "relative")) ? { firstToken, endToken } : undefined;
}

/** A line to itself that is a title or is made of the words of headings, or a title before a dash. */
function bareHeading(wording: Wording, sentence: TokenRange): TokenRange | undefined {
  const { firstToken, endToken } = sentence;
  for (const title of wording.word(firstToken).phrases.titles) {
    const end = matchPhrase(wording, title, firstToken);
    if (end > 0 && /^ [-–—]+ $/.test(wording.gap(end))) return { firstToken, endToken: end };
  }
  if (endToken - firstToken > LONGEST_HEADING || !/^[ *\r#=\]-]*\n/.test(wording.gap(endToken)))
    return undefined;
  if (firstToken > 0 && !/\n[^-•]*$/.test(wording.gap(firstToken))) return undefined;
  return titleOf(wording, sentence) || shareOfHeadingWords(wording, sentence) === 1 ? sentence : undefined;
}

function shareOfHeadingWords(wording: Wording, { firstToken, endToken }: TokenRange): number {
  let [known, all] = [0, 0];
  for (let at = firstToken; at < endToken; at++) {
    if (wording.is(at, "heading")) known++;
    else if (wording.is(at, "subject") || wording.is(at, "negator") || wording.is(at, "auxiliary")) return 0;
    else if (!wording.is(at, "content")) continue;
    all++;
  }
  return known / Math.max(1, all);
}

function startsWithLabel(wording: Wording, first: number): boolean {
  for (let at = first; at < Math.min(wording.tokens.length, first + LONGEST_HEADING - 2); at++) {
    if (at > first && wording.pauses(at) && wording.gap(at) !== "/") break;
    if (endsLabel(wording, at)) return true;
  }
  return false;
}

/**
 * A heading holds to the next empty line, and over any list. If text stands beside it, a label or a line about the
 * patient also ends it, and only a history goes on past its own line.
 */
function endOfEffect(wording: Wording, { firstToken, endToken }: TokenRange, effect: Effect): number {
  const isEmpty = wording.is(firstToken, "nothing") && wording.gap(firstToken + 1).includes("\n");
  if (isEmpty) return firstToken;
  const isHistory = effect === "other" || effect === "past";
  const standsAlone = wording.gap(firstToken).includes("\n");
  const hasLabels = standsAlone || startsWithLabel(wording, firstToken);
  for (let at = firstToken; at < endToken; at = wording.sentenceOf(at).endToken) {
    const gap = wording.gap(at);
    if (at === firstToken || wording.startsItem(at) || wording.isItemNumber(at - 1)) continue;
    const aboutRelative = wording.is(at, "relative") || wording.is(at + 1, "relative");
    if (effect === "other" && aboutRelative) continue;
    if (EMPTY_LINE.test(gap)) return at;
    if (startsWithLabel(wording, at) && !(hasLabels && (isHistory || effect === "allergy"))) return at;
    if (standsAlone) continue;
    const aboutPatient = [at, at + 1].some(
      (word) => wording.is(word, "subject") || wording.is(word, "presenting"),
    );
    if (
      gap.includes("\n") ? !isHistory || aboutPatient : !isHistory && (effect !== "allergy" || aboutPatient)
    )
      return at;
  }
  return endToken;
}

/** The lists that follow a colon, and those whose items have bullets or numbers. */
export function findLists(wording: Wording): List[] {
  const lists: List[] = [];
  for (const sentence of wording.sentences) {
    // In "denies: 1. Fever", the number is the last token of the sentence that introduces it.
    const firstToken = sentence.endToken - Number(wording.isItemNumber(sentence.endToken - 1));
    if (firstToken === sentence.firstToken || firstToken === wording.tokens.length) continue;
    // A full stop introduces nothing.
    if (firstToken === sentence.endToken && wording.text[wording.tokens[firstToken - 1].end] === ".")
      continue;
    const afterColon = endsLabel(wording, firstToken - 1);
    if (
      !afterColon &&
      (firstToken < (lists[lists.length - 1]?.endToken ?? 0) || !/^\s*\n/.test(wording.gap(firstToken)))
    )
      continue;
    const hasItems = wording.startsItem(firstToken);
    if (!hasItems && !afterColon) continue;
    let endToken = wording.sentenceOf(sentence.endToken).endToken;
    for (; endToken < wording.tokens.length; endToken = wording.sentenceOf(endToken).endToken) {
      if (endsLabel(wording, wording.sentenceOf(endToken).endToken - 1)) break;
      if (wording.startsItem(endToken) || wording.isItemNumber(endToken - 1)) continue;
      const gap = wording.gap(endToken);
      if (hasItems || EMPTY_LINE.test(gap) || gap.includes(".") || startsWithLabel(wording, endToken)) break;
    }
    lists.push({ firstToken, endToken });
  }
  return lists;
}
