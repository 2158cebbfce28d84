/** The default method: phrases of the corpus, ranked by likeness to the seed and by what the verdicts teach. */

import { topPositions } from "../../numeric/order.js";
import type { CodedCorpus } from "../coded-corpus.js";
import type { Ranked, Ranker, RankerSettings, RankRequest } from "../ranker.js";
import { findSet, setAt, setCount } from "../word-sets.js";
import { CandidateFinder, type Candidates } from "./candidates.js";
import { type Attestation, PRIOR_WEIGHTS, SeedProfile, T } from "./features.js";
import { learn, logistic } from "./learner.js";
import { dot, WordSpace } from "./space.js";
import { VAGUE } from "./word-lists.js";

export class LearnedRanker implements Ranker {
  readonly #corpus: CodedCorpus;
  readonly #settings: RankerSettings;
  readonly #space: WordSpace;
  readonly #finder: CandidateFinder;

  private constructor(corpus: CodedCorpus, settings: RankerSettings, space: WordSpace) {
    this.#corpus = corpus;
    this.#settings = settings;
    this.#space = space;
    this.#finder = new CandidateFinder(corpus, settings.minCount);
  }

  static async open(corpus: CodedCorpus, settings: RankerSettings): Promise<LearnedRanker> {
    return new LearnedRanker(corpus, settings, await WordSpace.open(corpus, settings.window));
  }

  async rank(request: RankRequest): Promise<Ranked[]> {
    const { seed, rounds, category, length, limit } = request;
    const accepted = [seed, ...rounds.flatMap((round) => round.accepted)];
    const rejected = rounds.flatMap((round) => round.rejected);
    const tables = [await this.#finder.pairs()];
    for (let stage = 2; stage < length; stage++) {
      const own = accepted.filter((words) => words.length === stage);
      const best = this.#best(
        request,
        tables,
        [...accepted, ...rejected, ...category.rejected],
        this.#settings.beam,
      );
      tables.push(
        this.#finder.grow(
          stage + 1,
          [...own, ...best.map(({ words }) => words)].slice(0, this.#settings.beam),
        ),
      );
    }
    return this.#best(request, tables, request.exclude, limit);
  }

  #best(
    { seed, rounds, category }: RankRequest,
    tables: Candidates[],
    exclude: number[][],
    limit: number,
  ): Ranked[] {
    const space = this.#space;
    const table = tables[tables.length - 1];
    const profile = new SeedProfile(this.#corpus, space, this.#finder.valence, seed);
    const accepted = rounds.flatMap((round) => round.accepted);
    const attestation = (words: number[]): Attestation => {
      const own = tables[words.length - 2];
      const at = own ? findSet(own, words) : -1;
      return at < 0
        ? { documents: 2, phrases: 1, tones: 0 }
        : { documents: own.documents[at], phrases: own.phrases[at], tones: own.tones[at] };
    };
    const describe = (words: number[]) => {
      const features = profile.features(words, attestation(words));
      return { words, features, prior: T.bias + dot(features, PRIOR_WEIGHTS) };
    };
    const lessons = [
      ...accepted.map((words) => ({ ...describe(words), accepted: true, weight: 1 })),
      ...rounds
        .flatMap((round) => round.rejected)
        .map((words) => ({ ...describe(words), accepted: false, weight: 1 })),
      ...category.accepted.map((words) => ({ ...describe(words), accepted: true, weight: 0.5 })),
      ...category.rejected.map((words) => ({ ...describe(words), accepted: false, weight: 0.5 })),
    ];
    const pull = accepted.flatMap((words) =>
      words.map((word) => [word, T.pull / (accepted.length + 5)] as const),
    );
    const centre = space.direction("topic", [...seed.map((word) => [word, 1] as const), ...pull]);
    const allowed = new Set([...seed, ...accepted.flat()]);
    const near = Float32Array.from(this.#corpus.common, (word, number) =>
      VAGUE.has(word) && !allowed.has(number) ? Number.NaN : dot(space.vector("topic", number), centre),
    );
    const rough = new Float32Array(setCount(table));
    for (let at = 0; at < rough.length; at++) {
      let [sum, most] = [0, -1];
      for (let slot = at * table.length; slot < (at + 1) * table.length; slot++) {
        sum += near[table.words[slot]];
        most = Math.max(most, near[table.words[slot]]);
      }
      rough[at] = (4 * sum) / table.length + 3 * most + 0.8 * Math.log(table.phrases[at] + 0.5);
    }
    for (const at of exclude.map((words) => findSet(table, words))) if (at >= 0) rough[at] = Number.NaN;
    const shortlist = topPositions(rough, Math.max(T.short, limit)).map((at) => describe(setAt(table, at)));

    const taught = [...new Set(lessons.flatMap(({ words }) => words))];
    const slots = lessons.map(({ words }) => words.map((word) => taught.indexOf(word)));
    const rows: Float64Array[] = [];
    const rowOf = (word: number): Float64Array => {
      if (rows[word]) return rows[word];
      const sims = taught.map((other) =>
        other === word
          ? 1
          : Math.exp(
              T.sharp *
                (T.mix * dot(space.vector("topic", word), space.vector("topic", other)) +
                  (1 - T.mix) * dot(space.vector("kind", word), space.vector("kind", other)) -
                  1),
            ),
      );
      rows[word] = Float64Array.from(
        slots,
        (own) => own.reduce((sum, slot) => sum + sims[slot], 0) / Math.sqrt(own.length),
      );
      return rows[word];
    };
    const kernelRow = ({ words, features }: { words: number[]; features: number[] }): Float64Array => {
      const own = words.map(rowOf);
      const row = new Float64Array(lessons.length);
      for (let at = 0; at < row.length; at++) {
        let shared = 0;
        for (const each of own) shared += each[at];
        shared /= Math.sqrt(words.length);
        row[at] =
          T.konst + T.add * shared + T.mul * shared * shared + T.lin * dot(features, lessons[at].features);
      }
      return row;
    };
    const coefficients = learn(lessons, lessons.map(kernelRow));
    const scores = shortlist.map((each) => each.prior + dot(kernelRow(each), coefficients));
    return topPositions(scores, limit).map((at) => ({
      words: shortlist[at].words,
      score: logistic(scores[at]),
    }));
  }
}
