/** Scores that another program gave, matched to rated pairs by what both files call the terms. */

import type { Warn } from "../errors.js";
import type { GivenPair } from "../queries/score.js";
import { counted } from "../wording.js";
import type { RatedSet } from "./rated.js";

export type ScoreLookup = (pair: GivenPair) => number | null;

/** A pair is found by its terms before its ids, and in its own order before the other. */
export function indexScores({ pairs, ratings }: RatedSet, onWarning: Warn): ScoreLookup {
  const scores = new Map<string, number>();
  let conflicts = 0;
  for (const [at, { a, b }] of pairs.entries()) {
    const keys = keysOf(a, b);
    if ((scores.get(keys[0]) ?? ratings[at]) !== ratings[at]) conflicts++;
    for (const key of keys) if (!scores.has(key)) scores.set(key, ratings[at]);
  }
  if (conflicts > 0) onWarning(`Left out ${counted(conflicts, "score")} whose pair had another one earlier.`);
  return ({ a, b }) => {
    const reversed = keysOf(b, a);
    const keys = keysOf(a, b).flatMap((key, at) => [key, reversed[at]]);
    return keys.map((key) => scores.get(key)).find((score) => score !== undefined) ?? null;
  };
}

function keysOf(a: GivenPair["a"], b: GivenPair["b"]): string[] {
  const [first, second] = [a, b].map((side) => {
    const { term, id } = typeof side === "string" ? { term: side, id: undefined } : side;
    return [term ?? id, id ?? term].map((label) => label?.trim().replace(/\s+/g, " ").toLowerCase());
  });
  return first.map((label, at) => `${label}\n${second[at]}`);
}
