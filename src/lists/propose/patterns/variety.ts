/** Keeps a round from being thirty variations on one phrase. */

import { topPositions } from "../../../numeric/order.js";

/** What a long candidate loses, in log-odds, for each chosen one that differs from it in a single word. */
const REPETITION = 0.5;
/** Each place in the result is contested by this many of the best candidates. */
const CONTENDERS = 8;

/** The positions of `limit` good candidates, by falling score. */
export function varied(
  candidates: readonly { words: number[] }[],
  scores: readonly number[],
  limit: number,
): number[] {
  if (candidates[0]?.words.length <= 2) return topPositions(scores, limit);
  const contenders = topPositions(scores, CONTENDERS * limit);
  const stems = contenders.map((at) =>
    candidates[at].words.map((_, slot, words) => words.toSpliced(slot, 1).join()),
  );
  const sharing = new Map<string, number[]>(stems.flat().map((stem) => [stem, []]));
  for (const [place, own] of stems.entries()) for (const stem of own) sharing.get(stem)?.push(place);
  const adjusted = contenders.map((at) => scores[at]);
  for (let chosen = 0; chosen < Math.min(limit, contenders.length); chosen++) {
    const [best] = topPositions(adjusted, 1);
    adjusted[best] = -Infinity;
    for (const stem of stems[best])
      for (const place of sharing.get(stem) ?? []) adjusted[place] -= REPETITION;
  }
  return contenders.filter((_, place) => adjusted[place] === -Infinity);
}
