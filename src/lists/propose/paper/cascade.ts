/** The cascaded induction of Yu, Wu and Jang (2006). */

import { cached } from "../../../model/cache.js";
import { topPositions } from "../../../numeric/order.js";
import { isContentWord } from "../../../text/function-words.js";
import { NEGATION } from "../../pattern.js";
import type { CodedCorpus } from "../coded-corpus.js";
import type { Ranked, Ranker, RankerSettings, RankRequest } from "../ranker.js";
import { findSet, gatherSets, SetTable, setAt, setCount, type WordSets } from "../word-sets.js";
import { SeedPoint } from "./seed.js";
import { HalSpace } from "./space.js";

export class Cascade implements Ranker {
  readonly #corpus: CodedCorpus;
  readonly #settings: RankerSettings;
  readonly #space: HalSpace;
  /** 1 for each word that may be in a pattern. */
  readonly #concepts: Uint8Array;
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
    let point = SeedPoint.of(this.#space, seed);
    const quality = this.qualityConcepts(point);
    let parents: number[][] | undefined;
    for (let stage = 2; ; stage++) {
      for (const round of rounds) if (round.length === stage) point = point.refined(round);
      const sets = await this.#initialSet(stage, quality, parents);
      const scores = new Float64Array(setCount(sets)).map((_, at) => -point.distance(setAt(sets, at)));
      if (stage === length) {
        for (const at of exclude.map((words) => findSet(sets, words))) if (at >= 0) scores[at] = Number.NaN;
        return topPositions(scores, limit).map((at) => ({ words: setAt(sets, at), score: scores[at] }));
      }
      parents = aboveMean(scores, this.#settings.beam).map((at) => setAt(sets, at));
    }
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
