/** The default method: phrases of the corpus, ranked by their likeness to the seed and by what verdicts teach. */

import { dot } from "../../../numeric/dense.js";
import { topPositions } from "../../../numeric/order.js";
import type { CodedCorpus } from "../coded-corpus.js";
import { learn, logistic, type TrainingExample } from "../kernel-logistic.js";
import { NEGATION_NUMBER } from "../nearby.js";
import type { Ranked, Ranker, RankerSettings, RankRequest, Verdicts } from "../ranker.js";
import { findSet, setAt } from "../word-sets.js";
import {
  type Attestation,
  attestationAt,
  attestationOf,
  CandidateFinder,
  type Candidates,
} from "./candidates.js";
import { attestedness, type Described, SeedProfile } from "./features.js";
import { Kernel } from "./kernel.js";
import { WordSpace } from "./space.js";
import { varied } from "./variety.js";
import { VAGUE } from "./word-lists.js";

interface Effort {
  /** The candidates that get a full score. */
  shortlist: number;
  /** The newest verdicts that are learned from. Learning takes the square of this in time. */
  examples: number;
}

/** For the candidates that judges see, and for those that only compete to grow into the next length. */
const FULL_EFFORT: Effort = { shortlist: 2000, examples: 450 };
const EFFORT_FOR_PARENTS: Effort = { shortlist: 600, examples: 150 };
/** A verdict that was given for another seed of the category counts this much. */
const CATEGORY_WEIGHT = 0.5;
/** How far accepted patterns draw the search from the seed, which weighs 1. A few of them draw it less. */
const PULL_OF_ACCEPTED = 1.5;
/** Stands in for the matches of a judged pattern that is no candidate now. */
const ORDINARY: Attestation = { documents: 2, phrases: 1, tones: 0 };

/** What holds for every length of one request. */
interface Search {
  request: RankRequest;
  profile: SeedProfile;
  /** For each common word, its nearness to the topic of the seed and its accepted patterns; NaN rules it out. */
  nearness: Float32Array;
  /** Accepted patterns. A candidate that holds all the words of one adds nothing, unless it negates them. */
  covering: number[][];
  /** The candidates of each length so far. */
  tables: Candidates[];
}

export class LearnedRanker implements Ranker {
  readonly #corpus: CodedCorpus;
  readonly #beam: number;
  readonly #space: WordSpace;
  readonly #finder: CandidateFinder;

  private constructor(corpus: CodedCorpus, settings: RankerSettings, space: WordSpace) {
    this.#corpus = corpus;
    this.#beam = settings.beam;
    this.#space = space;
    this.#finder = new CandidateFinder(corpus, settings.minCount);
  }

  static async open(corpus: CodedCorpus, settings: RankerSettings): Promise<LearnedRanker> {
    return new LearnedRanker(corpus, settings, await WordSpace.open(corpus, settings.window));
  }

  async rank(request: RankRequest): Promise<Ranked[]> {
    const { seed, rounds, category, listed } = request;
    const pairs = await this.#finder.pairs();
    const profile = new SeedProfile(this.#corpus, this.#space, this.#finder.valence, seed, pairs);
    const accepted = rounds.flatMap((round) => round.accepted);
    const search = {
      request,
      profile,
      nearness: this.#nearness(profile, [...accepted, ...listed]),
      covering: [seed, ...accepted, ...category.accepted],
      tables: [request.length === 1 ? await this.#finder.words() : pairs],
    };
    // A longer pattern can add to the table only by growing from one that is not accepted.
    const rejected = rounds.flatMap((round) => round.rejected);
    for (let length = 2; length < request.length; length++) {
      const parents = rejected.filter((words) => words.length === length).slice(0, this.#beam >> 1);
      const promising = this.#best(search, parents, this.#beam - parents.length, EFFORT_FOR_PARENTS);
      const eligible = Uint8Array.from(search.nearness, (nearness) => Number(!Number.isNaN(nearness)));
      search.tables.push(
        this.#finder.grow(length + 1, [...parents, ...promising.map(({ words }) => words)], eligible),
      );
    }
    return this.#best(search, request.exclude, request.limit, FULL_EFFORT);
  }

  /** A vague word is ruled out unless the seed or an accepted pattern has it. */
  #nearness(profile: SeedProfile, accepted: number[][]): Float32Array {
    const pull = accepted.flat().map((word) => [word, PULL_OF_ACCEPTED / (accepted.length + 5)] as const);
    const centre = this.#space.direction("topic", [...profile.words, ...pull]);
    const approved = new Set([...profile.words, ...pull].map(([word]) => word));
    return Float32Array.from(this.#corpus.common, (word, number) =>
      VAGUE.has(word) && !approved.has(number)
        ? Number.NaN
        : dot(this.#space.vector("topic", number), centre),
    );
  }

  /** The best candidates of the longest length so far. */
  #best(search: Search, exclude: number[][], limit: number, effort: Effort): Ranked[] {
    if (limit === 0) return [];
    const { profile, tables, nearness, covering } = search;
    const table = tables[tables.length - 1];
    const rough = roughScores(table, nearness);
    for (const at of exclude.map((words) => findSet(table, words))) if (at >= 0) rough[at] = Number.NaN;
    const shortlist = topPositions(rough, Math.max(effort.shortlist, 2 * limit))
      .filter((at) => !isCovered(setAt(table, at), covering))
      .map((at) => profile.describe(setAt(table, at), attestationAt(table, at)))
      .filter(({ words }) => !profile.isContradictedBy(words));
    const examples = examplesOf(search, effort.examples);
    const kernel = new Kernel(this.#space, examples);
    const coefficients = learn(
      examples,
      examples.map((example) => kernel.row(example)),
    );
    const logOdds = shortlist.map((candidate) => {
      const row = kernel.row(candidate);
      return coefficients.reduce((sum, coefficient, at) => sum + coefficient * row[at], candidate.prior);
    });
    return varied(shortlist, logOdds, limit).map((at) => ({
      words: shortlist[at].words,
      score: logistic(logOdds[at]),
    }));
  }
}

function isCovered(words: readonly number[], covering: readonly number[][]): boolean {
  const isNegated = words.includes(NEGATION_NUMBER);
  return covering.some(
    (set) =>
      set.length < words.length &&
      set.includes(NEGATION_NUMBER) === isNegated &&
      set.every((word) => words.includes(word)),
  );
}

/** The part of the prior that is cheap enough to work out for every candidate. */
function roughScores({ length, words, phrases }: Candidates, nearness: Float32Array): Float32Array {
  const scores = new Float32Array(phrases.length);
  for (let at = 0; at < scores.length; at++) {
    let sum = 0;
    let best = -1;
    for (let slot = at * length; slot < (at + 1) * length; slot++) {
      sum += nearness[words[slot]];
      best = Math.max(best, nearness[words[slot]]);
    }
    scores[at] = (5 * sum) / length + 4 * best + attestedness(phrases[at]);
  }
  return scores;
}

/** The verdicts on patterns no longer than those being ranked. */
function examplesOf({ request, profile, tables }: Search, most: number): (Described & TrainingExample)[] {
  const verdictsOf = ({ accepted, rejected }: Verdicts, weight: number): [number[], boolean, number][] => [
    ...rejected.map((words): [number[], boolean, number] => [words, false, weight]),
    ...accepted.map((words): [number[], boolean, number] => [words, true, weight]),
  ];
  return [
    ...verdictsOf(request.category, CATEGORY_WEIGHT),
    ...request.rounds.flatMap((round) => verdictsOf(round, 1)),
  ]
    .filter(([words]) => words.length <= tables[tables.length - 1].length)
    .slice(-most)
    .map(([words, accepted, weight]) => {
      const table = tables.find(({ length }) => length === words.length);
      return {
        ...profile.describe(words, (table && attestationOf(table, words)) ?? ORDINARY),
        accepted,
        weight,
      };
    });
}
