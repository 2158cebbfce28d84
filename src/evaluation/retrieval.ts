/** The retrieval part of an experiment: several methods on one set of judged queries. */

import type { Progress } from "../documents/inputs.js";
import type { Warn } from "../errors.js";
import { type Query, readQueries } from "../formats/trec/queries.js";
import { readRun } from "../formats/trec/read-run.js";
import { type RankedDocument, trecId } from "../formats/trec/run.js";
import type { Model } from "../model/model.js";
import { type Interval, mean, percentileInterval } from "../numeric/correlation.js";
import { rankQuery, readJudgments } from "../search/batch.js";
import { type Expansion, expansionSettings } from "../search/expansion.js";
import {
  eachMetric,
  inRunOrder,
  METRICS,
  type Metric,
  type Metrics,
  measureRanking,
  randomisationTest,
} from "../search/metrics.js";
import { counted, quoted } from "../wording.js";
import { bootstrapMean, type PairedTest } from "./bootstrap.js";
import type { CheckedRetrieval, PlannedMethod, Sweep } from "./plan.js";

export type Estimates = Record<Metric, { mean: number; interval: Interval | null }>;

export interface RetrievalTrial {
  name: string;
  model: string;
  /** The most documents that count for a query. */
  top: number;
  /** Means over the judged queries, in the plan's order. */
  results: { method: string; metrics: Estimates }[];
  /** The first method less each other one. `p` is from a paired randomisation test. */
  differences: ({ method: string; other: string; metric: Metric; difference: number } & PairedTest)[];
  /** The first method that expands, with one setting changed at a time. */
  sweeps: { method: string; setting: keyof Sweep; points: { value: number; metrics: Estimates }[] }[];
  /** The judged queries. `scores` are in the order of `results`. */
  queries: { id: string; scores: Metrics[] }[];
}

/** All that is read from files, so that a wrong path shows before the slow work. */
export interface RetrievalInputs extends CheckedRetrieval {
  name: string;
  opened: Model;
  judged: (Query & { grades: ReadonlyMap<string, number> })[];
  outside: Map<string, Map<string, RankedDocument[]>>;
}

interface Listeners {
  onWarning: Warn;
  onProgress?: (progress: Progress) => void;
}

export async function loadRetrieval(
  name: string,
  plan: CheckedRetrieval,
  opened: Model,
  onWarning: Warn,
): Promise<RetrievalInputs> {
  const reading = { encoding: plan.encoding, onWarning };
  const queries = await readQueries(plan.queries, reading);
  const qrels = await readJudgments(opened, plan.qrels, queries, reading);
  const judged = queries.flatMap((query) => {
    const grades = qrels.get(query.id);
    return grades ? { ...query, grades } : [];
  });
  const outside: RetrievalInputs["outside"] = new Map();
  for (const { name: method, run } of plan.methods) {
    if (run === undefined) continue;
    const rankings = await readRun(run, reading);
    const lacking = judged.filter(({ id }) => !rankings.has(trecId(id)));
    if (lacking.length > 0) {
      const count = counted(lacking.length, "judged query", "judged queries");
      onWarning(`${run}: The run lacks ${count}, such as ${quoted(lacking[0].id)}. Each counts as 0.`);
    }
    outside.set(method, rankings);
  }
  return { ...plan, name, opened, judged, outside };
}

export async function analyseRetrieval(
  inputs: RetrievalInputs,
  resamples: number | undefined,
  { onWarning, onProgress }: Listeners,
): Promise<RetrievalTrial> {
  const { name, model, top, methods, judged } = inputs;
  const swept = methods.find(({ run, expand }) => run === undefined && expand !== "none");
  const grids = swept ? gridsFor(inputs.sweep, swept.expand as Expansion) : [];
  const steps = grids.reduce((sum, [, values]) => sum + values.length, methods.length);
  let step = 0;
  const measure = (method: PlannedMethod, warn?: Warn): Promise<Metrics[]> => {
    onProgress?.({ stage: `${method.name} on ${name}`, done: step++ / steps });
    return measureMethod(inputs, method, warn);
  };
  const estimate = (scores: readonly Metrics[]): Estimates =>
    eachMetric((metric) => {
      const values = scores.map((score) => score[metric]);
      return { mean: mean(values), interval: percentileInterval(bootstrapMean(values, resamples)) };
    });

  const columns: Metrics[][] = [];
  for (const method of methods) columns.push(await measure(method, onWarning));
  const sweeps: RetrievalTrial["sweeps"] = [];
  for (const [setting, values] of grids) {
    const method = swept as PlannedMethod;
    const points = [];
    for (const value of values)
      points.push({ value, metrics: estimate(await measure({ ...method, [setting]: value })) });
    sweeps.push({ method: method.name, setting, points });
  }
  return {
    name,
    model,
    top,
    results: methods.map((method, at) => ({ method: method.name, metrics: estimate(columns[at]) })),
    differences: methods.slice(1).flatMap((other, at) =>
      METRICS.map((metric) => {
        const gains = columns[0].map((score, query) => score[metric] - columns[at + 1][query][metric]);
        const interval = percentileInterval(bootstrapMean(gains, resamples));
        const names = { method: methods[0].name, other: other.name, metric };
        return { ...names, difference: mean(gains), interval, p: randomisationTest(gains) };
      }),
    ),
    sweeps,
    queries: judged.map(({ id }, query) => ({ id, scores: columns.map((column) => column[query]) })),
  };
}

/** rm3 has no γ. */
function gridsFor(sweep: Sweep, expand: Expansion): [keyof Sweep, readonly number[]][] {
  return (Object.entries(sweep) as [keyof Sweep, readonly number[] | undefined][]).flatMap(
    ([setting, values]) =>
      !values || (setting === "gamma" && expand === "rm3")
        ? []
        : [[setting, values.toSorted((a, b) => a - b)]],
  );
}

async function measureMethod(
  { opened, judged, outside, top }: RetrievalInputs,
  method: PlannedMethod,
  onWarning: Warn | undefined,
): Promise<Metrics[]> {
  const run = outside.get(method.name);
  const scores: Metrics[] = [];
  for (const query of judged) {
    const ranking = run
      ? inRunOrder(run.get(trecId(query.id)) ?? []).slice(0, top)
      : (await rankQuery(opened, query, top, { ...expansionSettings(method), onWarning })).ranking;
    scores.push(measureRanking(ranking, query.grades));
  }
  return scores;
}
