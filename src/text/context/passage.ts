/** A tokenised text, with the few questions of grammar that the context rules ask. */

import type { Analysis, Token } from "../analyser.js";
import { isHan } from "../chinese.js";
import { commonTags } from "../lexicon.js";

export type Passage = Pick<Analysis, "text" | "tokens" | "sentences">;

/** No rule looks further than this many tokens, so text without full stops takes linear time. */
export const FURTHEST = 120;

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

const AUXILIARIES = wordSet(
  "am is are was were has have had do does did will would can could should may might must",
);
const DETERMINERS = wordSet("a an the my our his her their your this that some any no");

/** The characters between a token and the one before; past the last token, the rest of the text. */
export function gapBefore({ text, tokens }: Passage, at: number): string {
  return text.slice(tokens[at - 1]?.end ?? 0, tokens[at]?.start ?? text.length);
}

export function isAuxiliary(token: Token | undefined): boolean {
  return token !== undefined && AUXILIARIES.has(token.form.noun) && !token.form.acronym;
}

export function isDeterminer(token: Token | undefined): boolean {
  return token !== undefined && DETERMINERS.has(token.form.noun);
}

/** The likeliest Penn Treebank tag of a common English word, or "". */
export function tagOf(token: Token | undefined): string {
  return (token && commonTags(token.form.text.toLowerCase())[0]) ?? "";
}

export function isChinese(token: Token): boolean {
  return isHan(token.form.noun);
}

/** The last of some rising ranges that starts at or before a token. */
export function lastFrom<T extends { firstToken: number }>(
  ranges: readonly T[],
  token: number,
): T | undefined {
  const at = lastWhere(ranges.length, (middle) => ranges[middle].firstToken <= token);
  return at < 0 ? undefined : ranges[at];
}

/** The last position below `length` at which a test holds, or -1. The test must hold at all earlier positions too. */
export function lastWhere(length: number, holds: (at: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
