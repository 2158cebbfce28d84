/** Finds the headings of a note, and what each says of the text under it. */

import type { Span, Token, TokenRange } from "../analyser.js";
import { isA } from "./cues.js";
import { gapBefore, isChinese, type Passage } from "./passage.js";

export interface Section {
  heading: Span;
  firstToken: number;
  /** The context that the heading gives to the tokens from `firstToken` up to `endToken`. */
  gives?: { context: "other" | "negated" | "hypothetical"; endToken: number };
}

const LONGEST_HEADING = 6;

/** Tested on a heading's normalised words. A mixed one, such as "Family and social history", gives nothing. */
const MEANINGS: readonly [RegExp, NonNullable<Section["gives"]>["context"]][] = [
  [/^(?:(?:past )?(?:family|fam) (?:(?!social|and)\w+ )?(?:history|hx)|fhx?|家族 ?史)$/, "other"],
  [/^(?:(?:patient )?deny|negative(?: for)?|pertinent negative)$/, "negated"],
  [/^(?:differential(?: diagnosis)?|risk(?: and benefit)?|return precaution|鉴别 ?诊断)$/, "hypothetical"],
];

export function findSections(passage: Passage): Section[] {
  const { tokens } = passage;
  const headings = findHeadings(passage);
  return headings.map((heading, at) => {
    const context = meaningOf(tokens.slice(heading.firstToken, heading.endToken));
    const limit = headings[at + 1]?.firstToken ?? tokens.length;
    return {
      heading: { start: tokens[heading.firstToken].start, end: tokens[heading.endToken - 1].end },
      firstToken: heading.endToken,
      gives: context && {
        context,
        endToken: endOfBlock(passage, heading.endToken, limit, context === "other"),
      },
    };
  });
}

function meaningOf(words: readonly Token[]): NonNullable<Section["gives"]>["context"] | undefined {
  const key = words.map(({ form }) => form.noun).join(" ");
  return MEANINGS.find(([pattern]) => pattern.test(key))?.[1];
}

function findHeadings(passage: Passage): TokenRange[] {
  const { tokens, sentences } = passage;
  const headings: TokenRange[] = [];
  for (const sentence of sentences) {
    for (let endToken = sentence.firstToken + 1; endToken <= sentence.endToken; endToken++) {
      if (tokens[endToken]?.pause === false) continue;
      const firstToken = /^[ *]*[:：]/.test(gapBefore(passage, endToken))
        ? startOfLabel(passage, sentence.firstToken, endToken)
        : endToken === sentence.endToken && isBareHeading(passage, sentence)
          ? sentence.firstToken
          : endToken;
      if (firstToken < endToken) headings.push({ firstToken, endToken });
    }
  }
  return headings;
}

/** A heading before a colon opens its sentence or is in capitals. "Lungs:" and "Fever:" are only labels. */
function startOfLabel(passage: Passage, sentenceStart: number, end: number): number {
  const { text, tokens } = passage;
  const isCapitals = ({ start, end }: Token): boolean => /^[A-Z]+$/.test(text.slice(start, end));
  let first = end;
  while (first > Math.max(sentenceStart, end - LONGEST_HEADING) && isCapitals(tokens[first - 1])) {
    if (/[:,.]/.test(gapBefore(passage, --first))) break;
  }
  const capitals = tokens.slice(first, end);
  if (capitals.some((token) => isA("headings", token) || token.form.text.length > 4))
    return capitals.some((token) => isA("relatives", token) && !isA("headings", token)) ? end : first;
  if (end - sentenceStart > LONGEST_HEADING) return end;
  const words = tokens.slice(sentenceStart, end);
  return meaningOf(words) || isMadeOfHeadingWords(words, 0.5) ? sentenceStart : end;
}

/** A line to itself, made of nothing but the words of headings. */
function isBareHeading(passage: Passage, { firstToken, endToken }: TokenRange): boolean {
  return (
    endToken - firstToken <= LONGEST_HEADING &&
    /^[ *\r]*\n/.test(gapBefore(passage, endToken)) &&
    (firstToken === 0 || gapBefore(passage, firstToken).includes("\n")) &&
    isMadeOfHeadingWords(passage.tokens.slice(firstToken, endToken), 1)
  );
}

function isMadeOfHeadingWords(words: readonly Token[], share: number): boolean {
  const content = words.filter((token) => token.form.content || isChinese(token));
  const known = content.filter((token) => isA("headings", token));
  return (
    known.length > 0 &&
    known.length >= share * content.length &&
    !words.some((token) => isA("subjects", token))
  );
}

/**
 * A heading on a line of its own holds to the next empty line. One with text beside it holds to the end of that
 * line or, short of `wholeLine`, of that sentence, and over any list below.
 */
function endOfBlock(passage: Passage, first: number, limit: number, wholeLine: boolean): number {
  const standsAlone = gapBefore(passage, first).includes("\n");
  for (let at = first + 1; at < limit; at++) {
    if (!passage.tokens[at].pause) continue;
    const gap = gapBefore(passage, at);
    if (/\n\s*\n/.test(gap)) return at;
    if (
      standsAlone ||
      !/[.。]/.test(gap) ||
      (/^\d+$/.test(passage.tokens[at - 1].form.text) && !gap.includes("\n"))
    )
      continue;
    const isListed = /\n\s*[-*•]/.test(gap) || /^\d+$/.test(passage.tokens[at].form.text);
    if (gap.includes("\n") ? !isListed : !wholeLine) return at;
  }
  return limit;
}
