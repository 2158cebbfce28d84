/** A tokenised text, and the helpers that all rules over one share. */

import type { Analysis, Token } from "../analyser.js";
import { commonTags } from "../lexicon.js";

export type Passage = Pick<Analysis, "text" | "forms" | "tokens" | "sentences">;

/** No rule looks further than this many tokens, so text without full stops takes linear time. */
export const FURTHEST = 120;

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The likeliest Penn Treebank tag of a common English word, or "". */
export function tagOf(token: Token | undefined): string {
  return (token && commonTags(token.form.text.toLowerCase())[0]) ?? "";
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
