/** The rounds of one seed, taken as a study takes them, but in memory and with a stand-in judge. */

import type { Progress } from "../../documents/inputs.js";
import { MedsemError } from "../../errors.js";
import type { ReadOptions } from "../../formats/input/bad-records.js";
import { readSeeds, type Seed } from "../../formats/seeds.js";
import type { Feedback, Pattern, Proposer } from "../entry.js";
import type { PatternProposer } from "../propose/create.js";
import type { Method, MethodOptions } from "../propose/settings.js";
import type { StandInJudge } from "./judge.js";
import type { Labels } from "./labels.js";

export const ROUND_SIZE = 30;

export interface TrialOptions extends MethodOptions, ReadOptions {
  /** Sentences with the columns `sentence` and `category`. */
  labels: Labels;
  onProgress?: (progress: Progress) => void;
}

/** The path of a seed file, or the seeds themselves. */
export type Seeds = string | readonly Seed[];

/** Checks every seed before the long work begins. A seed without a category is its own. */
export async function loadSeeds(
  seeds: Seeds,
  proposer: Proposer,
  options: ReadOptions,
): Promise<{ seed: string; category: string; key: string }[]> {
  const loaded = [];
  for (const { seed, category } of typeof seeds === "string" ? await readSeeds(seeds, options) : seeds)
    loaded.push({ seed, category: category || seed, key: (await proposer.parse(seed, { known: true })).key });
  if (loaded.length === 0) throw new MedsemError("bad-input", "A trial needs at least one seed.");
  return loaded;
}

export interface Setting {
  seed: string;
  category: string;
  method: Method;
  proposer: PatternProposer;
  judge: StandInJudge;
  /** What the category's other seeds have had decided. */
  others?: Feedback;
}

type ScoredSet = Pattern & { score: number };

interface Round extends Feedback {
  accepted: ScoredSet[];
}

export class SeedRun {
  readonly rounds: Round[];
  readonly #setting: Required<Setting>;

  constructor(setting: Setting, rounds: Round[] = []) {
    this.#setting = { others: { accepted: [], rejected: [] }, ...setting };
    this.rounds = rounds;
  }

  /** A run that goes on from here by itself. */
  branch(): SeedRun {
    return new SeedRun(this.#setting, [...this.rounds]);
  }

  /** Takes judged rounds until the length has had `total`, or has ended. */
  async judgeUpTo(length: number, total: number): Promise<void> {
    const { method, judge, category } = this.#setting;
    for (let taken = this.rounds.filter((round) => round.length === length).length; taken < total; taken++) {
      if (method === "paper" && taken > 0 && this.rounds.at(-1)?.accepted.length === 0) return;
      if (!(await this.#take(length, ({ key }) => judge.accepts(key, category)))) return;
    }
  }

  /** Accepts unseen whatever scores as well as the worst that the judge accepted last. */
  async presume(length: number, most: number): Promise<void> {
    const last = this.rounds.at(-1);
    if (last?.length !== length) return;
    const threshold = Math.min(...last.accepted.map(({ score }) => score));
    for (let taken = 0; taken < most && this.rounds.at(-1)?.accepted.length; taken++)
      if (!(await this.#take(length, ({ score }) => score >= threshold))) return;
  }

  /** The top of the whole ranked list, judged patterns included. */
  top(length: number): Promise<ScoredSet[]> {
    return this.#propose(length, new Set());
  }

  async #take(length: number, accepts: (proposal: ScoredSet) => boolean): Promise<boolean> {
    const asked = [this.#setting.others, ...this.rounds].flatMap(({ accepted, rejected }) => [
      ...accepted,
      ...rejected,
    ]);
    const proposals = await this.#propose(length, new Set(asked.map(({ key }) => key)));
    if (proposals.length === 0) return false;
    const accepted = proposals.filter(accepts);
    this.rounds.push({
      length,
      accepted,
      rejected: proposals.filter((proposal) => !accepted.includes(proposal)),
    });
    return true;
  }

  #propose(length: number, exclude: ReadonlySet<string>): Promise<ScoredSet[]> {
    const { proposer, seed, others } = this.#setting;
    return proposer.rankSets({
      seed,
      length,
      rounds: this.rounds,
      category: others,
      exclude,
      limit: ROUND_SIZE,
    });
  }
}
