/** How good a ranking is, by the rules of trec_eval. */

import type { RankedDocument } from "../formats/trec/run.js";
import { seededRandom } from "../numeric/random.js";

export const METRICS = ["map", "precision10", "ndcg10", "recall", "bpref"] as const;

export type Metric = (typeof METRICS)[number];

/** trec_eval's `map`, `P_10`, `ndcg_cut_10`, `set_recall` and `bpref`. For one query, `map` is its average precision. */
export type Metrics = Record<Metric, number>;

export const METRIC_LABELS: Readonly<Record<Metric, string>> = {
  map: "MAP",
  precision10: "P@10",
  ndcg10: "nDCG@10",
  recall: "Recall",
  bpref: "bpref",
};

const CUTOFF = 10;

export function eachMetric<T>(value: (metric: Metric) => T): Record<Metric, T> {
  return Object.fromEntries(METRICS.map((metric) => [metric, value(metric)])) as Record<Metric, T>;
}

/** By score, and equal scores by id, the greatest first. */
export function inRunOrder<T extends RankedDocument>(ranking: readonly T[]): T[] {
  return ranking.toSorted(
    (a, b) => b.score - a.score || Buffer.compare(Buffer.from(b.id), Buffer.from(a.id)),
  );
}

/** The order of `ranking` is ignored. An unjudged document is not relevant, except that bpref passes over it. */
export function measureRanking(
  ranking: readonly RankedDocument[],
  grades: ReadonlyMap<string, number>,
): Metrics {
  const ideal = [...grades.values()].filter((grade) => grade > 0).sort((a, b) => b - a);
  const relevant = ideal.length;
  if (relevant === 0) return eachMetric(() => 0);
  // trec_eval takes a negative grade for no judgment.
  const irrelevant = [...grades.values()].filter((grade) => grade === 0).length;
  const ranked = inRunOrder(ranking).map(({ id }) => grades.get(id) ?? -1);
  let [found, above, precisions, preferences] = [0, 0, 0, 0];
  for (const [at, grade] of ranked.entries()) {
    if (grade === 0) above++;
    if (grade <= 0) continue;
    precisions += ++found / (at + 1);
    preferences += above === 0 ? 1 : 1 - Math.min(above, relevant) / Math.min(irrelevant, relevant);
  }
  const gains = ranked.slice(0, CUTOFF).map((grade) => Math.max(0, grade));
  return {
    map: precisions / relevant,
    precision10: gains.filter((gain) => gain > 0).length / CUTOFF,
    ndcg10: discountedGain(gains) / discountedGain(ideal),
    recall: found / relevant,
    bpref: preferences / relevant,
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
