/** Keeps a round from being thirty variations on one phrase. */

import { topPositions } from "../../numeric/order.js";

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
  const contenders = topPositions(scores, CONTENDERS * limit);
  const adjusted = contenders.map((at) => scores[at]);
  const chosen = new Set<number>();
  while (chosen.size < Math.min(limit, contenders.length)) {
    const [best] = topPositions(adjusted, 1);
    const { words } = candidates[contenders[best]];
    chosen.add(contenders[best]);
    adjusted[best] = -Infinity;
    for (const [place, at] of contenders.entries()) {
      const shared = candidates[at].words.filter((word) => words.includes(word)).length;
      if (shared > 1 && shared === words.length - 1) adjusted[place] -= REPETITION;
    }
  }
  return contenders.filter((at) => chosen.has(at));
}
