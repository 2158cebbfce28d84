/** The cascaded induction of Yu, Wu and Jang (2006). */

import { BoundedCache } from "../../../bounded-cache.js";
import { cached } from "../../../model/cache.js";
import { topPositions } from "../../../numeric/order.js";
import { isContentWord } from "../../../text/function-words.js";
import { NEGATION } from "../../pattern.js";
import type { CodedCorpus } from "../coded-corpus.js";
import type { Ranked, Ranker, RankerSettings, RankRequest, Verdicts } from "../ranker.js";
import { findSet, gatherSets, SetTable, setAt, setCount, type WordSets } from "../word-sets.js";
import { SeedPoint } from "./seed.js";
import { HalSpace } from "./space.js";

/** Each round goes on from the stage before it, so a trial of many rounds keeps the latest ones. */
const REMEMBERED_STAGES = 32;

/** The seed as some rounds have left it, and the candidates of one length. */
class Stage {
  readonly point: SeedPoint;
  readonly sets: WordSets;
  readonly quality: number[];
  #scores: Float64Array | undefined;

  constructor(point: SeedPoint, sets: WordSets, quality: number[]) {
    this.point = point;
    this.sets = sets;
    this.quality = quality;
  }

  /** Minus each candidate's distance. */
  get scores(): Float64Array {
    this.#scores ??= new Float64Array(setCount(this.sets)).map(
      (_, at) => -this.point.distance(setAt(this.sets, at)),
    );
    return this.#scores;
  }
}

export class Cascade implements Ranker {
  readonly #corpus: CodedCorpus;
  readonly #settings: RankerSettings;
  readonly #space: HalSpace;
  /** 1 for each word that may be in a pattern. */
  readonly #concepts: Uint8Array;
  readonly #stages = new BoundedCache<string, Promise<Stage>>(REMEMBERED_STAGES, () => 1);
  #pairs: Promise<WordSets> | undefined;

  private constructor(corpus: CodedCorpus, settings: RankerSettings, space: HalSpace) {
    this.#corpus = corpus;
    this.#settings = settings;
    this.#space = space;
    this.#concepts = Uint8Array.from(corpus.common, (word) =>
      Number(word === NEGATION || isContentWord(word)),
    );
  }

  static async open(corpus: CodedCorpus, settings: RankerSettings): Promise<Cascade> {
    return new Cascade(corpus, settings, await HalSpace.open(corpus, settings.window));
  }

  objection(seed: number[]): string | undefined {
    if (!Number.isNaN(SeedPoint.of(this.#space, seed).distance(seed))) return undefined;
    return "Its words share no context in the corpus, so the paper's method has no distance to it. Use commoner words, or the default method.";
  }

  async rank({ seed, length, rounds, exclude, limit }: RankRequest): Promise<Ranked[]> {
    const { sets, scores: all } = await this.#stage(seed, length, rounds);
    const scores = all.slice();
    for (const at of exclude.map((words) => findSet(sets, words))) if (at >= 0) scores[at] = Number.NaN;
    return topPositions(scores, limit).map((at) => ({ words: setAt(sets, at), score: scores[at] }));
  }

  /** The candidates of one length, scored after the rounds up to that length. */
  #stage(seed: number[], length: number, rounds: readonly Verdicts[]): Promise<Stage> {
    const moving = rounds.filter(({ accepted }) => accepted.length > 0);
    const [earlier, own] = [
      moving.filter((round) => (round.length ?? 0) < length),
      moving.filter((round) => round.length === length),
    ];
    return this.#stages.get(JSON.stringify([seed, length, earlier, own]), async () => {
      if (own.length === 0) return this.#firstStage(seed, length, earlier);
      const { point, sets, quality } = await this.#stage(seed, length, [...earlier, ...own.slice(0, -1)]);
      return new Stage(point.refined(own[own.length - 1]), sets, quality);
    });
  }

  /** A length before any of its own rounds. */
  async #firstStage(seed: number[], length: number, earlier: readonly Verdicts[]): Promise<Stage> {
    if (length === 2) {
      const point = SeedPoint.of(this.#space, seed);
      const quality = this.qualityConcepts(point);
      return new Stage(point, await this.#initialSet(2, quality, undefined), quality);
    }
    const { point, sets, scores, quality } = await this.#stage(seed, length - 1, earlier);
    const parents = aboveMean(scores, this.#settings.beam).map((at) => setAt(sets, at));
    return new Stage(point, await this.#initialSet(length, quality, parents), quality);
  }

  /** The words that are nearer to the seed than the vocabulary's mean, nearest first. */
  qualityConcepts(point: SeedPoint): number[] {
    const scores = Float64Array.from(this.#concepts, (is, word) =>
      is ? -point.distance([word]) : Number.NaN,
    );
    return aboveMean(scores, scores.length);
  }

  /** Pairs of quality concepts, or each parent with one more. */
  async #initialSet(length: number, quality: number[], parents: number[][] | undefined): Promise<WordSets> {
    const { minCount, beam } = this.#settings;
    const table = new SetTable(length);
    if (minCount === 0) {
      const nearest = quality.slice(0, beam);
      for (const parent of parents ?? nearest.map((word) => [word])) {
        for (const word of nearest)
          if (!parent.includes(word)) table.add([...parent, word].sort((a, b) => a - b));
      }
      return table.select().sets;
    }
    const eligible = new Uint8Array(this.#concepts.length);
    for (const word of quality) eligible[word] = 1;
    if (parents) return this.#attested(length, eligible, parents);
    this.#pairs ??= cached(this.#corpus.model, `pairs-${minCount}`, () => this.#attested(2, this.#concepts));
    const { words } = await this.#pairs;
    return { length, words: words.filter((word, at) => eligible[word] && eligible[words[at ^ 1]]) };
  }

  #attested(length: number, eligible: Uint8Array, parents?: number[][]): WordSets {
    const { table, sentences } = gatherSets(this.#corpus, { length, eligible, parents });
    return table.select((set) => sentences[set] >= this.#settings.minCount).sets;
  }
}

/** The positions of up to `most` scores above their mean, best first. NaN is no score. */
function aboveMean(scores: Float64Array, most: number): number[] {
  const known = scores.filter((score) => !Number.isNaN(score));
  return topPositions(scores, most, known.reduce((sum, score) => sum + score, 0) / known.length);
}
