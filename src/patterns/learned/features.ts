/** What is known of a candidate before any verdict. */

import type { CodedCorpus } from "../coded-corpus.js";
import { NEGATION_NUMBER } from "../match.js";
import { dot, type WordSpace } from "./space.js";

export const T: Record<string, number> = {
  kind: 2,
  topic: 4,
  anchor: 3,
  weakest: 0,
  attested: 0.6,
  phrasing: 1.5,
  bond: 0,
  adverse: 1,
  opposite: -2.5,
  tone: 1.5,
  familiar: 0.15,
  bias: -6,
  lin: 0.3,
  add: 1.5,
  mul: 1,
  sharp: 3,
  mix: 0.6,
  konst: 1,
  pull: 1,
  short: 2500,
  rep: 0,
};

/** What a pattern's matches show. */
export interface Attestation {
  documents: number;
  phrases: number;
  tones: number;
}

const NAMES = [
  "kind",
  "topic",
  "anchor",
  "weakest",
  "attested",
  "phrasing",
  "bond",
  "adverse",
  "opposite",
  "tone",
  "familiar",
];
export const PRIOR_WEIGHTS: readonly number[] = NAMES.map((name) => T[name]);

export class SeedProfile {
  readonly #corpus: CodedCorpus;
  readonly #space: WordSpace;
  readonly #valence: Int8Array;
  readonly #seed: readonly number[];
  readonly #topic: Float32Array;
  /** 1 for a seed that is no good news, and -1 for one that is. */
  readonly direction: number;
  readonly #likeness: number[][] = [];
  readonly #onTopic: number[] = [];

  constructor(corpus: CodedCorpus, space: WordSpace, valence: Int8Array, seed: readonly number[]) {
    this.#corpus = corpus;
    this.#space = space;
    this.#valence = valence;
    this.#seed = seed;
    this.#topic = space.direction(
      "topic",
      seed.map((word) => [word, 1]),
    );
    this.direction = this.valenceOf(seed) < 0 ? -1 : 1;
  }

  valenceOf(words: readonly number[]): number {
    const adverse = words.some((word) => this.#valence[word] > 0);
    const favourable = words.some((word) => this.#valence[word] < 0);
    const plain = adverse ? 1 : favourable ? -1 : 0;
    return words.includes(NEGATION_NUMBER) ? (plain === 0 ? 1 : -plain) : plain;
  }

  features(words: readonly number[], { documents, phrases, tones }: Attestation): number[] {
    const { occurrences, model } = this.#corpus;
    const likeness = words.map((word) => this.#likenessToSeed(word));
    const kind =
      this.#seed.reduce((sum, _, slot) => sum + Math.max(...likeness.map((row) => row[slot])), 0) /
      this.#seed.length;
    const onTopic = words.map(
      (word) => (this.#onTopic[word] ??= dot(this.#space.vector("topic", word), this.#topic)),
    );
    const counts = words.map((word) => occurrences[word]);
    const valence = this.valenceOf(words) * this.direction;
    return [
      kind,
      onTopic.reduce((a, b) => a + b) / words.length,
      Math.max(...onTopic),
      Math.min(...onTopic),
      Math.log(phrases + 0.5),
      (phrases + 0.3) / (documents + 1),
      Math.log((documents + 0.5) / Math.sqrt(Math.min(...counts) * Math.max(...counts))) + 5,
      Number(valence > 0),
      Number(valence < 0),
      (this.direction * tones) / (documents + 2),
      Math.log((Math.min(...counts) / model.manifest.tokens) * 1e4),
    ];
  }

  #likenessToSeed(word: number): number[] {
    this.#likeness[word] ??= this.#seed.map((own) =>
      dot(this.#space.vector("kind", word), this.#space.vector("kind", own)),
    );
    return this.#likeness[word];
  }
}
