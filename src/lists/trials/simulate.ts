/** The paper's first experiment: how much feedback raises the precision of the top 30. */

import type { Model } from "../../model/model.js";
import { createPatternProposer } from "../propose/create.js";
import { type Method, resolveLengths, resolveMethod } from "../propose/settings.js";
import { StandInJudge } from "./judge.js";
import { loadHalves } from "./labels.js";
import { loadSeeds, ROUND_SIZE, SeedRun, type Seeds, type TrialOptions } from "./run.js";

export interface SimulateOptions extends TrialOptions {
  seeds: Seeds;
  /** Words in a pattern. 2 by default. */
  length?: number;
}

export interface Precision {
  rounds: number;
  pseudoRounds: number;
  /** The share of the top 30 that the sentences which steered accept. This is the paper's figure. */
  steering: number;
  /** The same by the sentences that were held out. */
  test: number;
}

export interface Simulation {
  method: Method;
  length: number;
  sentences: { steering: number; test: number };
  /** Means over the seeds. */
  precision: Precision[];
  seeds: { seed: string; category: string; precision: Precision[] }[];
}

const JUDGED_ROUNDS = [0, 5, 10, 20];
const PSEUDO = { rounds: 10, pseudoRounds: 20 };

/**
 * Lets labelled sentences judge each seed's rounds, and gives the precision at 30 after 0, 5, 10 and 20 of them.
 *
 * @example const { precision } = await simulatePatterns(model, { seeds: "seeds.tsv", labels: "sad.tsv" });
 */
export async function simulatePatterns(model: Model, options: SimulateOptions): Promise<Simulation> {
  const { method } = resolveMethod(options);
  const [length] = resolveLengths(method, [options.length ?? 2]);
  const proposer = await createPatternProposer(model, options);
  const seeds = await loadSeeds(options.seeds, proposer, options);
  const halves = await loadHalves(
    options.labels,
    model.analyser,
    seeds.map(({ category }) => category),
    options,
  );
  const [judge, examiner] = [new StandInJudge(halves.steering), new StandInJudge(halves.test)];
  const results: Simulation["seeds"] = [];
  for (const { seed, category } of seeds) {
    options.onProgress?.({ stage: "Simulating", done: results.length / seeds.length });
    const measure = async (run: SeedRun, rounds: number, pseudoRounds: number): Promise<Precision> => {
      const top = await run.top(length);
      const share = (by: StandInJudge): number =>
        top.filter(({ key }) => by.accepts(key, category)).length / ROUND_SIZE;
      return { rounds, pseudoRounds, steering: share(judge), test: share(examiner) };
    };
    const run = new SeedRun({ seed, category, method, proposer, judge });
    const precision: Precision[] = [];
    let unattended = run;
    for (const rounds of JUDGED_ROUNDS) {
      await run.judgeUpTo(length, rounds);
      precision.push(await measure(run, rounds, 0));
      if (rounds === PSEUDO.rounds) unattended = run.branch();
    }
    if (method === "paper") {
      await unattended.presume(length, PSEUDO.pseudoRounds);
      precision.push(await measure(unattended, PSEUDO.rounds, PSEUDO.pseudoRounds));
    }
    results.push({ seed, category, precision });
  }
  const mean = (at: number, half: "steering" | "test"): number =>
    results.reduce((sum, { precision }) => sum + precision[at][half], 0) / results.length;
  return {
    method,
    length,
    sentences: { steering: halves.steering.length, test: halves.test.length },
    precision: results[0].precision.map((variant, at) => ({
      ...variant,
      steering: mean(at, "steering"),
      test: mean(at, "test"),
    })),
    seeds: results,
  };
}

/** "5 rounds", "10 + pseudo". */
export function describeFeedback({ rounds, pseudoRounds }: Precision): string {
  return pseudoRounds > 0 ? `${rounds} + pseudo` : `${rounds} rounds`;
}
