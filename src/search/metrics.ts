/** How good a ranking is, by the rules of trec_eval. */

import type { RankedDocument } from "../formats/trec/run.js";
import { seededRandom } from "../numeric/random.js";

export const METRICS = ["map", "precision10", "ndcg10"] as const;

/** trec_eval's `map`, `P_10` and `ndcg_cut_10`. For one query, `map` is its average precision. */
export type Metrics = Record<(typeof METRICS)[number], number>;

const CUTOFF = 10;

/** An unjudged document is not relevant. The order of `ranking` is ignored: equal scores go by id, the greatest first. */
export function measureRanking(
  ranking: readonly RankedDocument[],
  grades: ReadonlyMap<string, number>,
): Metrics {
  const gains = ranking
    .toSorted((a, b) => b.score - a.score || Buffer.compare(Buffer.from(b.id), Buffer.from(a.id)))
    .map(({ id }) => Math.max(0, grades.get(id) ?? 0));
  const ideal = [...grades.values()].filter((grade) => grade > 0).sort((a, b) => b - a);
  if (ideal.length === 0) return { map: 0, precision10: 0, ndcg10: 0 };
  let found = 0;
  let precisions = 0;
  for (const [at, gain] of gains.entries()) if (gain > 0) precisions += ++found / (at + 1);
  return {
    map: precisions / ideal.length,
    precision10: gains.slice(0, CUTOFF).filter((gain) => gain > 0).length / CUTOFF,
    ndcg10: discountedGain(gains) / discountedGain(ideal),
  };
}

function discountedGain(gains: readonly number[]): number {
  return gains.slice(0, CUTOFF).reduce((sum, gain, at) => sum + gain / Math.log2(at + 2), 0);
}

const DRAWS = 2 ** 14;
const ROUNDING = 1e-9;

/**
 * The two-sided p of a paired randomisation test: the share of the ways to flip the differences' signs
 * that give a sum as far from zero. All ways are tried when there are few, and else a fixed sample.
 */
export function randomisationTest(differences: readonly number[]): number {
  const changed = differences.filter((difference) => difference !== 0);
  const observed = Math.abs(changed.reduce((sum, difference) => sum + difference, 0));
  const exact = 2 ** changed.length <= DRAWS;
  const ways = exact ? 2 ** changed.length : DRAWS;
  const random = seededRandom("paired test");
  // The first way flips nothing, so p is never 0.
  let asFar = 1;
  for (let way = 1; way < ways; way++) {
    let sum = 0;
    for (let at = 0; at < changed.length; at++)
      sum += (exact ? (way >> at) & 1 : random() < 0.5) ? -changed[at] : changed[at];
    if (Math.abs(sum) >= observed - ROUNDING) asFar++;
  }
  return asFar / ways;
}
