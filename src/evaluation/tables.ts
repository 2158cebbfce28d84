/** An experiment's numbers, unrounded, one table for each CSV file. */

import type { Cell } from "../formats/table/write.js";
import type { Interval } from "../numeric/correlation.js";
import type { PairedTest } from "./bootstrap.js";
import type { Estimates, RetrievalTrial } from "./retrieval.js";
import type { Experiment } from "./run-plan.js";
import type { Trial } from "./trial.js";

export interface ExperimentTable {
  name: string;
  /** The header first. */
  rows: Cell[][];
}

type Entry = Record<string, Cell>;

export function experimentTables({ trials, splits, means, retrieval }: Experiment): ExperimentTable[] {
  const ofTrials = (entries: (trial: Trial) => Entry[]): Entry[] =>
    trials.flatMap((trial) =>
      entries(trial).map((entry) => ({ model: trial.model, set: trial.set, ...entry })),
    );
  const tables: Record<string, Entry[]> = {
    means: means.map(({ interval, ...mean }) => ({ ...mean, ...intervalCells("correlation", interval) })),
    splits: splits.flatMap(({ train, test, overlap, ppmi, results }) =>
      results.map(({ againstPpmi, ...result }) => ({
        test_model: test.model,
        test_set: test.set,
        train_model: train.model,
        train_set: train.set,
        ...result,
        ppmi,
        ...testCells("difference", againstPpmi),
        overlap,
        difference_p_holm: againstPpmi.pHolm,
      })),
    ),
    correlations: ofTrials(({ results, covered }) =>
      results.map(({ pearsonInterval, spearmanInterval, conceptInterval, ...result }, at) => ({
        ...result,
        ...intervalCells("pearson", pearsonInterval),
        ...intervalCells("spearman", spearmanInterval),
        ...intervalCells("by_concept", conceptInterval),
        covered: covered.pairs,
        covered_pearson: covered.results[at].pearson,
        covered_spearman: covered.results[at].spearman,
      })),
    ),
    differences: ofTrials(({ differences }) =>
      differences.map(({ byPair, byConcept, ...difference }) => ({
        ...difference,
        ...testCells("by_pair", byPair),
        ...testCells("by_concept", byConcept),
        by_pair_p_holm: byPair.pHolm,
        by_concept_p_holm: byConcept?.pHolm,
      })),
    ),
    gamma: ofTrials(({ curves }) =>
      curves.flatMap(({ measure, points }) => points.map((point) => ({ measure, ...point }))),
    ),
    "worst-pairs": ofTrials(({ worst, pairs }) =>
      worst.map(({ measure, pair, ratingRank, scoreRank }) => ({
        measure,
        ...pairCells(pairs[pair]),
        rating_rank: ratingRank,
        score_rank: scoreRank,
      })),
    ),
    scores: ofTrials(({ pairs, results }) =>
      results.flatMap(({ measure }, at) =>
        pairs.map((pair) => ({ measure, ...pairCells(pair), score: pair.scores[at] })),
      ),
    ),
    ...retrievalTables(retrieval),
  };
  return Object.entries(tables)
    .filter(([, entries]) => entries.length > 0)
    .map(([name, entries]) => ({ name, rows: [Object.keys(entries[0]), ...entries.map(Object.values)] }));
}

function retrievalTables(trials: readonly RetrievalTrial[]): Record<string, Entry[]> {
  const ofTrials = (entries: (trial: RetrievalTrial) => Entry[]): Entry[] =>
    trials.flatMap((trial) => entries(trial).map((entry) => ({ trial: trial.name, ...entry })));
  return {
    retrieval: ofTrials(({ results }) =>
      results.map(({ method, metrics }) => ({ method, ...estimateCells(metrics) })),
    ),
    "retrieval-differences": ofTrials(({ differences }) =>
      differences.map(({ interval, p, pHolm, ...difference }) => ({
        ...difference,
        ...intervalCells("difference", interval),
        p,
        p_holm: pHolm,
      })),
    ),
    "retrieval-sweep": ofTrials(({ sweeps }) =>
      sweeps.flatMap(({ method, setting, points }) =>
        points.map(({ value, metrics }) => ({ method, setting, value, ...estimateCells(metrics) })),
      ),
    ),
    "retrieval-queries": ofTrials(({ queries, results }) =>
      results.flatMap(({ method }, at) =>
        queries.map(({ id, scores }) => ({ method, query: id, ...scores[at] })),
      ),
    ),
  };
}

function estimateCells(estimates: Estimates): Entry {
  return Object.fromEntries(
    Object.entries(estimates).flatMap(([metric, { mean, interval }]) => [
      [metric, mean],
      ...Object.entries(intervalCells(metric, interval)),
    ]),
  );
}

function intervalCells(name: string, interval: Interval | null | undefined): Entry {
  return { [`${name}_low`]: interval?.[0], [`${name}_high`]: interval?.[1] };
}

function testCells(name: string, test: PairedTest | null): Entry {
  return { ...intervalCells(name, test?.interval), [`${name}_p`]: test?.p };
}

function pairCells({ a, b, together, rating }: Trial["pairs"][number]): Entry {
  return {
    term1: a.input,
    term2: b.input,
    documents1: a.documents,
    documents2: b.documents,
    together,
    rating,
  };
}
