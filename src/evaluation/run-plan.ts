import type { Progress } from "../documents/inputs.js";
import { MedsemError, type Warn } from "../errors.js";
import type { PairScore } from "../measures/measure.js";
import { bothOccur, countPairs } from "../measures/pair-counts.js";
import { plugInValues } from "../measures/plug-in.js";
import { ppmi } from "../measures/ppmi.js";
import { createMeasure } from "../measures/registry.js";
import type { Model } from "../model/model.js";
import { type Interval, mean, percentileInterval } from "../numeric/correlation.js";
import { openModel } from "../open-model.js";
import { VERSION } from "../package.js";
import { resolvePairs } from "../queries/score.js";
import { counted, formatCount } from "../wording.js";
import { type CorrelationName, orNull } from "./agreement.js";
import { usualResamples } from "./bootstrap.js";
import { usualMeasures } from "./evaluate.js";
import { correctFamily } from "./holm.js";
import { indexScores, type ScoreLookup } from "./outside-scores.js";
import type { CheckedPlan, PlannedSet, TrialName } from "./plan.js";
import { loadRated, type RatedSet, seemsReversed, tuningNote } from "./rated.js";
import { analyseRetrieval, loadRetrieval, type RetrievalInputs, type RetrievalTrial } from "./retrieval.js";
import { analyseSplit, describeTrial, type Split, usualSplits } from "./splits.js";
import { analyseTrial, type ScoredSet, type Trial } from "./trial.js";

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onWarning?: Warn;
}

export interface Experiment {
  title: string;
  /** Of medsem. */
  version: string;
  correlation: CorrelationName;
  missing: "median" | "zero";
  models: { name: string; documents: number; tokens: number; fingerprint: string }[];
  measures: string[];
  /** Each measure's correlation, averaged over the trials. Null if it has none in one of them. */
  means: { measure: string; correlation: number | null; interval: Interval | null }[];
  splits: Split[];
  trials: Trial[];
  retrieval: RetrievalTrial[];
  warnings: string[];
}

const SIGNIFICANT = 0.05;

type Measures = NonNullable<CheckedPlan["measures"]>;

interface Inputs {
  models: Map<string, Model>;
  sets: Map<string, RatedSet>;
  measures: Measures;
  outside: Map<string, ScoreLookup>;
  retrieval: RetrievalInputs[];
}

type Scored = ScoredSet & { ppmi: (number | null)[] };

export async function runPlan(plan: CheckedPlan, options: RunOptions): Promise<Experiment> {
  const warnings = new Set<string>();
  const onWarning: Warn = (message) => {
    if (!warnings.has(message)) options.onWarning?.(message);
    warnings.add(message);
  };
  const opened: Model[] = [];
  try {
    const inputs = await loadInputs(plan, opened, onWarning);
    const onProgress: RunOptions["onProgress"] = (progress) => {
      options.signal?.throwIfAborted();
      options.onProgress?.(progress);
    };
    const scored = await scoreAll(inputs, { onProgress, onWarning });
    const analysed = scored.map((set) => analyseTrial(set, plan));
    const trials = analysed.map(({ trial }) => trial);
    const splits = findSplits(plan, scored, trials);
    const retrieval: RetrievalTrial[] = [];
    for (const trial of inputs.retrieval)
      retrieval.push(await analyseRetrieval(trial, plan.resamples, { onProgress, onWarning }));
    correctTests(trials, splits, retrieval);
    for (const note of notesOn(trials, splits, plan)) onWarning(note);
    const measures = inputs.measures.map(({ name }) => name);
    return {
      title: plan.title ?? (retrieval.length > 0 ? "Experiment" : "Agreement with people's ratings"),
      version: VERSION,
      correlation: plan.correlation,
      missing: plan.missing,
      models: [...inputs.models].map(([name, { manifest, fingerprint }]) => {
        return { name, documents: manifest.documents, tokens: manifest.tokens, fingerprint };
      }),
      measures,
      means: measures.map((measure, at) => ({
        measure,
        correlation: orNull(mean(trials.map(({ results }) => results[at][plan.correlation] ?? Number.NaN))),
        interval: intervalOfMean(analysed.map(({ trial, draws }) => ({ set: trial.set, draws: draws[at] }))),
      })),
      splits,
      trials,
      retrieval,
      warnings: [...warnings],
    };
  } finally {
    for (const model of opened) await model.close();
  }
}

/**
 * Trials of one set share its resamples, as they share its pairs. All sets draw from one seed, so each set's
 * resamples are taken from another starting point, which makes the sets independent.
 */
function intervalOfMean(trials: readonly { set: string; draws: number[] }[]): Interval | null {
  const starts = trials.map(({ set }) => trials.findIndex((other) => other.set === set));
  const length = Math.max(...trials.map(({ draws }) => draws.length));
  return percentileInterval(
    Array.from({ length }, (_, draw) =>
      mean(trials.map(({ draws }, at) => draws[(draw + starts[at]) % draws.length])),
    ),
  );
}

/** A family is one column of p values in one table. */
function correctTests(
  trials: readonly Trial[],
  splits: readonly Split[],
  retrieval: readonly RetrievalTrial[],
): void {
  const differences = trials.flatMap((trial) => trial.differences);
  correctFamily(differences.map(({ byPair }) => byPair));
  correctFamily(differences.flatMap(({ byConcept }) => byConcept ?? []));
  correctFamily(splits.flatMap(({ results }) => results.map(({ againstPpmi }) => againstPpmi)));
  correctFamily(retrieval.flatMap((trial) => trial.differences));
}

/** Reads all that is quick to read, so that a wrong path shows before the slow work. */
async function loadInputs(plan: CheckedPlan, opened: Model[], onWarning: Warn): Promise<Inputs> {
  const models = new Map<string, Model>();
  for (const [name, source] of Object.entries(plan.models)) {
    const model = typeof source === "string" ? await openModel(source) : source;
    if (model !== source) opened.push(model);
    models.set(name, model);
  }
  const sets = new Map<string, RatedSet>();
  for (const [name, set] of Object.entries(plan.sets)) sets.set(name, await loadSet(set, onWarning));
  const usual = usualMeasures([...models.values()]).map((name) => ({ name }));
  const measures: Measures = sets.size === 0 ? [] : (plan.measures ?? usual);
  const outside = new Map<string, ScoreLookup>();
  for (const { name, scores } of measures) {
    if (!scores) continue;
    const read = await loadSet(scores, onWarning);
    outside.set(
      name,
      indexScores(read, (message) => onWarning(`${name}: ${message}`)),
    );
  }
  const retrieval: RetrievalInputs[] = [];
  for (const [name, trial] of Object.entries(plan.retrieval))
    retrieval.push(
      await inPlanWords(loadRetrieval(name, trial, models.get(trial.model) as Model, onWarning)),
    );
  return { models, sets, measures, outside, retrieval };
}

function loadSet(set: PlannedSet, onWarning: Warn): Promise<RatedSet> {
  return inPlanWords(loadRated(set.pairs, { ...set, onWarning }));
}

/** The readers' advice names flags, which a plan has as keys. */
async function inPlanWords<T>(reading: Promise<T>): Promise<T> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof MedsemError)) throw error;
    const message = error.message
      .replace("--score-column", '"scoreColumn" in the plan')
      .replace("--encoding", '"encoding" in the plan');
    throw new MedsemError(error.code, message);
  }
}

async function scoreAll(
  { models, sets, measures, outside }: Inputs,
  { onProgress, onWarning }: RunOptions,
): Promise<Scored[]> {
  const scored: Scored[] = [];
  const given = [...sets.values()].flatMap(({ pairs }) => pairs);
  let step = 0;
  for (const [modelName, model] of models) {
    // All the sets go through a measure at once, which reads a file of vectors once.
    const pairs = await resolvePairs(model, given);
    const counts = await countPairs(model, pairs);
    const scores = new Map<string, PairScore[]>();
    for (const { name, scores: _, score, measure = name, ...settings } of measures) {
      onProgress?.({ stage: `${name} on ${modelName}`, done: step++ / (models.size * measures.length) });
      const lookUp = outside.get(name);
      const own = score ? await plugInValues(model, score, pairs, counts) : lookUp && given.map(lookUp);
      if (own) {
        scores.set(
          name,
          own.map((value) => ({ score: value })),
        );
        continue;
      }
      const made = await createMeasure(model, {
        ...settings,
        measure: settings.vectors ? "vectors" : measure,
        onWarning,
      });
      scores.set(name, await made.score(pairs));
      const note = settings.gamma === undefined && tuningNote(model, made.name, pairs);
      if (note) onWarning?.(`${modelName}: ${note}`);
    }
    let start = 0;
    for (const [set, { ratings }] of sets) {
      const own = <T>(all: readonly T[]): T[] => all.slice(start, start + ratings.length);
      scored.push({
        model: modelName,
        set,
        pairs: own(pairs),
        ratings,
        together: own(counts).map(({ together }) => together),
        ppmi: own(counts).map((pair) => (bothOccur(pair) ? ppmi(pair) : null)),
        scores: new Map([...scores].map(([name, all]) => [name, own(all)])),
      });
      start += ratings.length;
    }
  }
  return scored;
}

function findSplits(plan: CheckedPlan, scored: readonly Scored[], trials: readonly Trial[]): Split[] {
  const placeOf = (wanted: TrialName): number =>
    trials.findIndex(({ model, set }) => model === wanted.model && set === wanted.set);
  if (trials.every(({ curves }) => curves.length === 0)) return [];
  return (plan.splits ?? usualSplits(trials)).map(({ train, test }) => {
    const tested = scored[placeOf(test)];
    const trainingPairs = scored[placeOf({ model: test.model, set: train.set })].pairs;
    return analyseSplit(
      { train: trials[placeOf(train)], test: tested, trainingPairs, ppmi: tested.ppmi },
      plan,
    );
  });
}

function* notesOn(
  trials: readonly Trial[],
  splits: readonly Split[],
  { resamples }: CheckedPlan,
): Generator<string> {
  const tests = trials.flatMap(({ differences }) => differences).length;
  const drawn = resamples ?? Math.max(...trials.map(({ pairs }) => usualResamples(pairs.length)));
  // The least p is 2 / (resamples + 1), and Holm's correction multiplies it by the number of tests.
  const needed = Math.ceil((2 * tests) / SIGNIFICANT);
  if (tests > 0 && drawn < needed)
    yield `With ${counted(tests, "test")} and ${formatCount(drawn)} resamples, no corrected p can fall below ${SIGNIFICANT}. Set "resamples" to ${formatCount(needed)} or more, or compare fewer measures.`;
  for (const trial of trials) {
    if (seemsReversed(trial.results.map(({ spearman }) => spearman)))
      yield `${describeTrial(trial)}: the correlation is strongly negative. Check whether the ratings are distances, and say so with "distance".`;
    for (const { measure, scored, pairs } of trial.results) {
      if (scored < pairs / 2)
        yield `${describeTrial(trial)}: ${measure} scores only ${scored} of ${counted(pairs, "pair")}.`;
    }
  }
  for (const { train, test, overlap } of splits) {
    if (overlap > 0)
      yield `Trained on ${describeTrial(train)} and tested on ${describeTrial(test)}: the two overlap in ${counted(overlap, "pair")}, so the test is not independent.`;
  }
}
