import type { Model } from "../model/model.js";
import { type TermPair, unitsOf } from "./measure.js";

/** The document counts of a pair. */
export interface PairCounts {
  a: number;
  b: number;
  together: number;
  /** In the whole corpus. */
  documents: number;
}

export async function countPairs(model: Model, pairs: readonly TermPair[]): Promise<PairCounts[]> {
  const units = pairs.map(unitsOf);
  const together = await model.counts.together(units.filter((pair) => pair !== undefined));
  const { documents } = model.manifest;
  let next = 0;
  return pairs.map(([a, b], at) => ({
    a: a.term.documents,
    b: b.term.documents,
    together: units[at] ? together[next++] : 0,
    documents,
  }));
}

/** The documents that two unrelated terms would share. */
export function expectedTogether({ a, b, documents }: PairCounts): number {
  return (a * b) / documents;
}

export function bothOccur({ a, b }: PairCounts): boolean {
  return a > 0 && b > 0;
}
