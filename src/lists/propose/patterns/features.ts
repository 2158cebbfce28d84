/** What is known of a candidate before any verdict, and the odds of a yes that follow from it. */

import { dot } from "../../../numeric/dense.js";
import { isUsuallyNoun } from "../../grammar/roles.js";
import { PARTICLES } from "../../pattern.js";
import type { CodedCorpus } from "../coded-corpus.js";
import { NEGATION_NUMBER } from "../nearby.js";
import { type Attestation, attestationOf, type Candidates } from "./candidates.js";
import type { WordSpace } from "./space.js";
import { isAdversePhrase, oppositesOf, RELIEF } from "./word-lists.js";

/** Each feature's weight in the log-odds of a yes. */
const WEIGHTS = {
  /** How near each word of the seed is to its counterpart: on average, and at worst. */
  likeness: 4,
  worstLikeness: 3,
  /** How near the candidate's words are to the seed's topic: on average and at best. */
  topic: 2,
  bestTopic: 2,
  /** How well its least fitting word belongs: by topic, as a counterpart or as bad news. Padding fits badly. */
  worstFit: 3,
  /** The log of the number of documents that have it as a phrase. */
  attested: 0.35,
  /** The same for its loosest word, together with that word's best partner. */
  joined: 0.25,
  /** The log of the share of its matches that are phrases. */
  phrasing: 1,
  /** Its words are bad news, or good news, as the seed's are; or they are the opposite. */
  agrees: 1.3,
  disagrees: -2.5,
  /** The same for the words around its matches. */
  tone: 1.5,
  /** The log of its rarest word's frequency. */
  familiar: 0.15,
};
const FEATURES = Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[];
const WEIGHT_VECTOR: readonly number[] = Object.values(WEIGHTS);
const BIAS = -5.7;

/** Beyond this many documents, a phrase is no likelier to be an event. */
const WELL_ATTESTED = 20;
/** The nouns of a seed say most about its kind: "lost parents" is nearer to "father died" than to "lost keys". */
const WEIGHT_OF_OTHER_WORDS: number = 0.4;

const LONE_WORD = 3;
/** How surely a negated neutral word is bad news: "no money" is, "not watch" is not. */
const LACK = 0.5;
/** The fit of a word that says nothing of a topic, but much of what happened. */
const FIT_OF_PLAIN_WORDS = 0.35;

export interface Described {
  words: number[];
  features: number[];
  /** Log-odds. */
  prior: number;
}

/** Describes candidates in the light of one seed. */
export class SeedProfile {
  /** The seed's words but for a negation, with weights that add up to 1. */
  readonly words: readonly (readonly [word: number, weight: number])[];
  readonly #corpus: CodedCorpus;
  readonly #space: WordSpace;
  readonly #valence: Float32Array;
  readonly #pairs: Candidates;
  readonly #topic: Float32Array;
  readonly #opposites: ReadonlySet<number>;
  readonly #isNegated: boolean;
  /** 1, or -1 for a seed that is plainly good news. */
  readonly #direction: number;
  /** For each word met so far: its nearness to each word of the seed, and last to the seed's topic. */
  readonly #nearness = new Map<number, number[]>();

  constructor(
    corpus: CodedCorpus,
    space: WordSpace,
    valence: Float32Array,
    seed: number[],
    pairs: Candidates,
  ) {
    const named = seed.filter((word) => word !== NEGATION_NUMBER);
    const weights = named.map((word) =>
      isUsuallyNoun(corpus.nameOf(word), corpus.wordOf(word)) ? 1 : WEIGHT_OF_OTHER_WORDS,
    );
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    this.words = named.map((word, at) => [word, weights[at] / total]);
    this.#corpus = corpus;
    this.#space = space;
    this.#valence = valence;
    this.#pairs = pairs;
    this.#topic = space.direction("topic", this.words);
    this.#opposites = new Set(
      seed.flatMap((word) => oppositesOf(corpus.wordOf(word))).map((word) => corpus.numberOf(word)),
    );
    this.#isNegated = seed.includes(NEGATION_NUMBER);
    // "Child support" has a favourable word, but the text around it tells otherwise.
    this.#direction = this.#valenceOf(seed) < 0 && (attestationOf(pairs, seed)?.tones ?? 0) <= 0 ? -1 : 1;
  }

  /** "Pass exam" contradicts "fail exam", but "not pass exam" does not. */
  isContradictedBy(words: readonly number[]): boolean {
    return (
      words.some((word) => this.#opposites.has(word)) && words.includes(NEGATION_NUMBER) === this.#isNegated
    );
  }

  describe(words: number[], { documents, phrases, tones }: Attestation): Described {
    const { occurrences, codes } = this.#corpus;
    const nearness = words.map((word) => this.#nearnessOf(word));
    const counterparts = this.words.map((_, slot) => Math.max(...nearness.map((row) => row[slot])));
    // "Passed away" and "unemployed" stand for a whole seed, and have no counterpart to each of its words.
    const isWhole =
      words.length === 1 ||
      (words.length === 2 && isAdversePhrase(words.map((word) => this.#corpus.wordOf(word))));
    if (isWhole) counterparts.fill(Math.max(...counterparts));
    const topics = nearness.map((row) => row[this.words.length]);
    const agreement = this.#valenceOf(words) * this.#direction;
    const values: typeof WEIGHTS = {
      likeness: this.words.reduce((sum, [, weight], slot) => sum + weight * counterparts[slot], 0),
      worstLikeness: Math.min(...counterparts),
      topic: topics.reduce((sum, topic) => sum + topic) / words.length,
      bestTopic: Math.max(...topics),
      worstFit: Math.min(...words.map((word, at) => Math.max(...nearness[at], this.#leastFit(word)))),
      attested: attestedness(phrases),
      joined: attestedness(words.length <= 2 ? phrases : this.#loosestJoin(words)),
      phrasing: Math.log((phrases + 0.3) / (documents + 1)),
      // The more words a phrase has, the less it is an event if none of them says so. A lone word must say so itself.
      agrees: (Math.max(0, agreement) - 1) * (words.length === 1 ? LONE_WORD : Math.sqrt(words.length - 1)),
      disagrees: Math.max(0, -agreement),
      tone: (this.#direction * tones) / (documents + 2),
      familiar: Math.log((1e4 * Math.min(...words.map((word) => occurrences[word]))) / codes.length),
    };
    const features = FEATURES.map((name) => values[name]);
    return {
      words,
      features,
      prior: features.reduce((sum, value, at) => sum + value * WEIGHT_VECTOR[at], BIAS),
    };
  }

  /** 1 for bad news, -1 for good news, 0 for neither. A negation turns either round, and makes a lack of the rest. */
  #valenceOf(words: readonly number[]): number {
    const valences = words.map((word) => this.#valence[word] ?? 0);
    const isRelief = words.some((word) => RELIEF.has(this.#corpus.wordOf(word)));
    const isAdverse = isAdversePhrase(words.map((word) => this.#corpus.wordOf(word)));
    const plain = isRelief ? -1 : Number(isAdverse) || Math.max(0, ...valences) || Math.min(...valences);
    return words.includes(NEGATION_NUMBER) ? -plain || LACK : plain;
  }

  #leastFit(word: number): number {
    const isPlain = word === NEGATION_NUMBER || PARTICLES.has(this.#corpus.wordOf(word));
    return isPlain || this.#valence[word] === this.#direction ? FIT_OF_PLAIN_WORDS : -1;
  }

  #loosestJoin(words: readonly number[]): number {
    const best = words.map(() => 0);
    for (let second = 1; second < words.length; second++) {
      for (let first = 0; first < second; first++) {
        const phrases = attestationOf(this.#pairs, [words[first], words[second]])?.phrases ?? 0;
        best[first] = Math.max(best[first], phrases);
        best[second] = Math.max(best[second], phrases);
      }
    }
    return Math.min(...best);
  }

  #nearnessOf(word: number): number[] {
    let nearness = this.#nearness.get(word);
    if (!nearness) {
      nearness = this.words.map(([own]) => this.#space.similarity(word, own));
      nearness.push(dot(this.#space.vector("topic", word), this.#topic));
      this.#nearness.set(word, nearness);
    }
    return nearness;
  }
}

export function attestedness(phrases: number): number {
  return Math.log(Math.min(phrases, WELL_ATTESTED) + 0.5);
}
