/** How good the induced patterns are: `npm run bench -- patterns [yield|feedback|coverage] [default|paper]`. */

import { readSeeds, type Seed } from "../src/formats/seeds.js";
import { wordsOfKey } from "../src/lists/pattern.js";
import { createPatternProposer } from "../src/lists/propose/create.js";
import { VAGUE } from "../src/lists/propose/patterns/word-lists.js";
import { METHODS, type Method } from "../src/lists/propose/settings.js";
import { evaluatePatterns } from "../src/lists/trials/evaluate.js";
import { StandInJudge } from "../src/lists/trials/judge.js";
import { loadHalves } from "../src/lists/trials/labels.js";
import { SeedRun } from "../src/lists/trials/run.js";
import { describeFeedback, simulatePatterns } from "../src/lists/trials/simulate.js";
import type { Model } from "../src/model/model.js";
import { withModel } from "../src/open-model.js";
import { benchModel, dataFiles, dataPath } from "./support/data.js";
import { printTable } from "./support/report.js";

const LEAST_YIELD = 45;

const PARTS: Record<string, (model: Model, method: Method) => Promise<void>> = {
  yield: measureYield,
  feedback: measureFeedback,
  coverage: measureCoverage,
};

export async function run(args: readonly string[]): Promise<void> {
  const chosen = <T extends string>(names: readonly T[]): readonly T[] =>
    names.some((name) => args.includes(name)) ? names.filter((name) => args.includes(name)) : names;
  await withModel(await benchModel("forum", dataFiles("forum")), async (model) => {
    for (const part of chosen(Object.keys(PARTS)))
      for (const method of chosen(METHODS)) await PARTS[part](model, method);
  });
}

function inputs(): { seeds: string; labels: string } {
  return { seeds: dataPath("patterns", "seeds.tsv"), labels: dataPath("patterns", "sad.tsv") };
}

/** The paper's method takes a minute for each seed, so its longer trials have only the first seed of each category. */
async function trialOf(method: Method): Promise<{ seeds: Seed[]; labels: string; method: Method }> {
  const all = await readSeeds(inputs().seeds);
  const firsts = all.filter((seed) => seed === all.find(({ category }) => category === seed.category));
  return { seeds: method === "paper" ? firsts : all, labels: inputs().labels, method };
}

/** Labels cannot tell that "want job" names no event, so this judge also refuses any vague word. */
class StrictJudge extends StandInJudge {
  override accepts(key: string, category: string): boolean {
    return !wordsOfKey(key).some((word) => VAGUE.has(word)) && super.accepts(key, category);
  }
}

async function measureYield(model: Model, method: Method): Promise<void> {
  const { steering, test } = await loadHalves(inputs().labels, model.analyser, [], {});
  const judge = new StrictJudge([...steering, ...test]);
  const proposer = await createPatternProposer(model, { method });
  const yields: number[] = [];
  for (const { seed, category = seed } of await readSeeds(inputs().seeds)) {
    const run = new SeedRun({ seed, category, method, proposer, judge });
    await run.judgeUpTo(2, 5);
    yields.push(run.rounds.flatMap(({ accepted }) => accepted).length);
  }
  const mean = yields.reduce((sum, found) => sum + found) / yields.length;
  printTable(
    ["Method", "Accepted of 150", "Worst seed", "Best seed"],
    [[method, mean.toFixed(1), Math.min(...yields), Math.max(...yields)]],
  );
  if (method === "default" && mean < LEAST_YIELD) process.exitCode = 1;
}

async function measureFeedback(model: Model, method: Method): Promise<void> {
  const { precision } = await simulatePatterns(model, await trialOf(method));
  printTable(
    ["Method", "Half", ...precision.map(describeFeedback)],
    (["steering", "test"] as const).map((half) => [
      method,
      half,
      ...precision.map((each) => each[half].toFixed(2)),
    ]),
  );
}

async function measureCoverage(model: Model, method: Method): Promise<void> {
  const { induced, baseline, wholeBaseline } = await evaluatePatterns(model, await trialOf(method));
  const rows = {
    [method]: induced,
    "Baseline, at that precision": baseline,
    "Baseline, with no threshold": wholeBaseline,
  };
  printTable(
    ["Patterns from", "Patterns", "Out of pattern", "Precision"],
    Object.entries(rows).map(([name, each]) => [
      name,
      each.patterns,
      each.outOfPattern.toFixed(2),
      each.precision?.toFixed(2) ?? "-",
    ]),
  );
  if (method === "default" && induced.outOfPattern >= baseline.outOfPattern) process.exitCode = 1;
}
