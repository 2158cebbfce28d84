/** The paper's paradigmatic measure, as printed. */

import type { Unit } from "../model/counts.js";
import type { Model } from "../model/model.js";
import { compareText, topPositions } from "../numeric/order.js";
import { DenseRow, forEachShared, type SparseRow } from "../numeric/sparse.js";
import type { Measure, PairScore, SharedContext, TermPair } from "./measure.js";
import { countPairs, type PairCounts } from "./pair-counts.js";
import { mapRowPairs } from "./rows.js";

export function paraMeasure(model: Model): Measure {
  return {
    name: "para",
    score: async (pairs): Promise<PairScore[]> =>
      (await paraValues(model, pairs, await countPairs(model, pairs))).map((score) => ({ score })),
  };
}

export async function paraValues(
  model: Model,
  pairs: readonly TermPair[],
  counts: readonly PairCounts[],
): Promise<(number | null)[]> {
  // The longer row of a pair is spread out, once for all the pairs that have it.
  const turned = pairs.map(([a, b]): TermPair => (a.term.documents < b.term.documents ? [b, a] : [a, b]));
  const order = [...pairs.keys()].sort((x, y) => compareText(turned[x][0].key, turned[y][0].key));
  const dense = new DenseRow(model.contexts.size);
  const values = new Array<number | null>(pairs.length).fill(null);
  await mapRowPairs(
    order.map((pair) => turned[pair]),
    (units) => contextRows(model, units),
    (a, b, at) => {
      const pair = order[at];
      values[pair] = sumContributions(dense.of(a), b, directCount(pairs[pair], counts[pair]));
    },
  );
  return values;
}

/** The contexts that add most to `para`. Among equals, those that both terms meet more often come first. */
export async function paraContexts(model: Model, pair: TermPair, limit: number): Promise<SharedContext[]> {
  const [counted] = await countPairs(model, [pair]);
  const shared: { id: number; value: number; count: number }[] = [];
  await mapRowPairs(
    [pair],
    (units) => contextRows(model, units),
    (a, b) =>
      forEachShared(a, b, (id, inA, inB) =>
        shared.push({ id, value: contribution(inA, inB, directCount(pair, counted)), count: inA }),
      ),
  );
  shared.sort((a, b) => b.count - a.count);
  const total = shared.reduce((sum, { value }) => sum + value, 0);
  const { keys, names } = model.contexts;
  return topPositions(
    shared.map(({ value }) => value),
    limit,
    0,
  ).map((at) => {
    const { id, value } = shared[at];
    return { id: keys.at(id), name: names.at(id), weight: value / total };
  });
}

/** A merge of two sparse rows would mispredict its branches, so one is dense. */
function sumContributions(dense: Float64Array, { ids, values }: SparseRow, direct: number): number {
  let sum = 0;
  for (let at = 0; at < ids.length; at++) sum += contribution(dense[ids[at]], values[at], direct);
  return sum;
}

/** f(i,q) · f(i,w) / max(f(i,q), f(i,w), f(q,w))² */
export function contribution(inA: number, inB: number, direct: number): number {
  const largest = larger(larger(inA, inB), Math.max(1, direct));
  return (inA * inB) / (largest * largest);
}

/** Exact for whole numbers, and free of branches, which `Math.max` is not. */
function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) / 2;
}

/** f(q,w), where f(q,q) is 0. */
function directCount([a, b]: TermPair, { together }: PairCounts): number {
  return a.key === b.key ? 0 : together;
}

/** f(i,q) for each context i, where f(q,q) is 0. */
async function contextRows(model: Model, units: readonly Unit[]): Promise<SparseRow[]> {
  const { field } = model.contexts;
  const rows = await model.counts.rows(units, field);
  for (const [at, { field: own, ids }] of units.entries()) {
    const self = own === field && ids.length === 1 ? rows[at].ids.indexOf(ids[0]) : -1;
    if (self >= 0) rows[at].values[self] = 0;
  }
  return rows;
}
