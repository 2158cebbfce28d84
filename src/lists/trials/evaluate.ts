/** The paper's second experiment: how many new sentences the patterns miss, against mutual information. */

import { MedsemError } from "../../errors.js";
import type { Model } from "../../model/model.js";
import { compareText } from "../../numeric/order.js";
import { sample, seededRandom } from "../../numeric/random.js";
import { wholeNumber } from "../../options.js";
import type { Feedback } from "../entry.js";
import { createPatternProposer } from "../propose/create.js";
import { resolveLengths, resolveMethod, resolvePseudoRounds } from "../propose/settings.js";
import { mutualInformation } from "./baseline.js";
import { type Coverage, CoverageTest } from "./coverage.js";
import { StandInJudge } from "./judge.js";
import { categoryKey, type Halves, loadHalves } from "./labels.js";
import { loadSeeds, SeedRun, type Seeds, type TrialOptions } from "./run.js";

interface Categorised {
  key: string;
  category: string;
  /** With these it matches as in a table. Without them it is a set of words, as in the paper. */
  words?: readonly string[];
}

export interface EvaluatePatternsOptions extends TrialOptions {
  /** Seeds to induce patterns from, with half of the labelled sentences as the judge. */
  seeds?: Seeds;
  /** In place of seeds: patterns that people have judged, from `Study.accepted`. */
  patterns?: readonly Categorised[];
  /** Judged rounds for each seed and length. 5 by default. */
  rounds?: number;
  /** Rounds of pseudo feedback after those, in the paper's method. None by default. */
  pseudoRounds?: number;
  /** 1 to 3 by default, and 2 to 4 in the paper's method. */
  lengths?: readonly number[];
  /** How many labelled sentences the baseline learns from. 300 by default. */
  baselineSentences?: number;
}

export interface PatternEvaluation {
  /** `test` has every category; `baseline` counts those of `steering` that the baseline learned from. */
  sentences: { steering: number; test: number; baseline: number };
  induced: Coverage;
  /** With its threshold set, on the test sentences themselves, to match the precision of `induced`. */
  baseline: Coverage & { threshold: number | null };
  /** The baseline with no threshold: the most that it can cover. */
  wholeBaseline: Coverage;
  categories: { category: string; sentences: number; induced: Coverage; baseline: Coverage }[];
}

/**
 * Gives the out-of-pattern rate and the precision of induced patterns, and of the paper's baseline.
 *
 * @example const { induced, baseline } = await evaluatePatterns(model, { seeds: "seeds.tsv", labels: "sad.tsv" });
 */
export async function evaluatePatterns(
  model: Model,
  options: EvaluatePatternsOptions,
): Promise<PatternEvaluation> {
  const size = wholeNumber("The number of the baseline's sentences", options.baselineSentences ?? 300, 1);
  const { patterns, halves } = await obtainPatterns(model, options);
  const names = new Map(patterns.map(({ category }) => [categoryKey(category), category]));
  const categories = [...names.keys()];
  const training = sample(
    halves.steering
      .filter(({ category }) => names.has(category))
      .sort((a, b) => compareText(a.analysis.text, b.analysis.text) || compareText(a.category, b.category)),
    size,
    seededRandom("baseline"),
  );
  const ours = new CoverageTest(
    halves.test,
    patterns.map(({ key, words, category }) => ({ key, words, category: categoryKey(category), score: 0 })),
  );
  const theirs = new CoverageTest(halves.test, mutualInformation(training));
  const induced = ours.coverage(categories);
  const threshold = theirs.thresholdFor(induced.precision ?? 0);
  return {
    sentences: { steering: halves.steering.length, test: halves.test.length, baseline: training.length },
    induced,
    baseline: { ...theirs.coverage(categories, threshold), threshold: threshold ?? null },
    wholeBaseline: theirs.coverage(categories),
    categories: [...names].map(([key, category]) => ({
      category,
      sentences: halves.test.filter((sentence) => sentence.category === key).length,
      induced: ours.coverage([key]),
      baseline: theirs.coverage([key], threshold),
    })),
  };
}

async function obtainPatterns(
  model: Model,
  options: EvaluatePatternsOptions,
): Promise<{ patterns: readonly Categorised[]; halves: Halves }> {
  const { seeds, patterns, labels } = options;
  if (seeds !== undefined && !patterns) return induce(model, seeds, options);
  if (seeds !== undefined || !patterns?.length)
    throw new MedsemError("bad-option", "Give either seeds or the patterns of a study.");
  const categories = [...new Set(patterns.map(({ category }) => category))];
  return { patterns, halves: await loadHalves(labels, model.analyser, categories, options) };
}

/** As a study in which each seed is finished before the next begins. The seeds are among the patterns. */
async function induce(
  model: Model,
  given: Seeds,
  options: EvaluatePatternsOptions,
): Promise<{ patterns: Categorised[]; halves: Halves }> {
  const { method } = resolveMethod(options);
  const rounds = wholeNumber("The number of rounds", options.rounds ?? 5, 1);
  const pseudoRounds = resolvePseudoRounds(method, options.pseudoRounds);
  const lengths = resolveLengths(method, options.lengths);
  const proposer = await createPatternProposer(model, options);
  const seeds = await loadSeeds(given, proposer, options);
  const halves = await loadHalves(
    options.labels,
    model.analyser,
    seeds.map(({ category }) => category),
    options,
  );
  const judge = new StandInJudge(halves.steering);
  const decided = new Map<string, Feedback>();
  const patterns = new Map<string, Categorised>();
  for (const [at, { seed, category, key }] of seeds.entries()) {
    options.onProgress?.({ stage: "Inducing", done: at / seeds.length });
    const others = decided.get(categoryKey(category)) ?? { accepted: [], rejected: [] };
    const run = new SeedRun({ seed, category, method, proposer, judge, others });
    for (const length of lengths) {
      await run.judgeUpTo(length, rounds);
      await run.presume(length, pseudoRounds);
    }
    const all = [others, ...run.rounds];
    const accepted = all.flatMap((round) => round.accepted);
    decided.set(categoryKey(category), { accepted, rejected: all.flatMap((round) => round.rejected) });
    for (const found of [{ key }, ...accepted])
      patterns.set(`${categoryKey(category)}\t${found.key}`, { key: found.key, category });
  }
  return { patterns: [...patterns.values()], halves };
}
