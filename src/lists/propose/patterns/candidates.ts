/** The sets of words that are a phrase somewhere in the corpus, with what their matches show. */

import { cached } from "../../../model/cache.js";
import { isContentWord } from "../../../text/function-words.js";
import { wordForm } from "../../../text/word-form.js";
import { isLiving } from "../../grammar/tags.js";
import { TAKES_OBJECT_DIRECTLY } from "../../grammar/verbs.js";
import { NEGATION, PARTICLES } from "../../pattern.js";
import type { CodedCorpus, CodedDocument } from "../coded-corpus.js";
import { CODE_FLAG_BITS } from "../nearby.js";
import { findSet, gatherSets, type WordSets } from "../word-sets.js";
import { Grammar } from "./grammar.js";
import { ONLY_APPRAISE, valenceOf } from "./word-lists.js";

export interface Candidates extends WordSets {
  /** The documents in which each set has a match. A writer who repeats a phrase counts once. */
  documents: Uint32Array;
  /** The same, each weighed by how good a phrase its best match is. */
  phrases: Float32Array;
  /** The same, each weighed by the tone around its first match: from -1, favourable, to 1, adverse. */
  tones: Float32Array;
}

/** One candidate's values from `Candidates`. */
export type Attestation = Record<"documents" | "phrases" | "tones", number>;

export function attestationAt({ documents, phrases, tones }: Candidates, at: number): Attestation {
  return { documents: documents[at], phrases: phrases[at], tones: tones[at] };
}

export function attestationOf(candidates: Candidates, words: readonly number[]): Attestation | undefined {
  const at = findSet(candidates, words);
  return at < 0 ? undefined : attestationAt(candidates, at);
}

/** Tokens on each side of a match that set its tone. */
const TONE_WINDOW = 20;

export class CandidateFinder {
  readonly #corpus: CodedCorpus;
  readonly #minCount: number;
  readonly #grammar: Grammar;
  readonly #eligible: Uint8Array;
  /** `valenceOf` each common word. */
  readonly valence: Float32Array;
  #pairs: Promise<Candidates> | undefined;

  constructor(corpus: CodedCorpus, minCount: number) {
    this.#corpus = corpus;
    this.#minCount = minCount;
    this.#grammar = new Grammar(corpus);
    this.#eligible = Uint8Array.from(corpus.common, (word) =>
      Number(word === NEGATION || PARTICLES.has(word) || isContentWord(word)),
    );
    this.valence = Float32Array.from(corpus.common, valenceOf);
  }

  /** The words that could name an event alone: no person, and no verb that says little without its object. */
  words(): Promise<Candidates> {
    const eligible = Uint8Array.from(this.#corpus.common, (word) =>
      Number(
        isContentWord(word) &&
          !isLiving(wordForm(word)) &&
          !TAKES_OBJECT_DIRECTLY.has(word) &&
          !ONLY_APPRAISE.has(word),
      ),
    );
    return cached(this.#corpus.model, `words-${this.#minCount}`, () => this.#find(1, eligible));
  }

  pairs(): Promise<Candidates> {
    this.#pairs ??= cached(this.#corpus.model, `phrases-${this.#minCount}`, () =>
      this.#find(2, this.#eligible),
    );
    return this.#pairs;
  }

  /** The phrases that add one of the `allowed` words to one of these patterns. */
  grow(length: number, parents: readonly (readonly number[])[], allowed: Uint8Array): Candidates {
    return this.#find(
      length,
      this.#eligible.map((is, word) => is & allowed[word]),
      parents,
    );
  }

  #find(length: number, eligible: Uint8Array, parents?: readonly (readonly number[])[]): Candidates {
    const tally = new Tally();
    const observe = (set: number, passage: CodedDocument, tokens: readonly number[]): void => {
      if (tally.isNewDocument(set, passage.document)) tally.add(set, TONES, this.#tone(passage, tokens));
      tally.notePhrasing(set, length === 1 ? 1 : this.#grammar.phrasing(passage, tokens));
    };
    const { table, sentences } = gatherSets(this.#corpus, {
      length,
      eligible,
      parents,
      observe,
    });
    const { sets, numbers } = table.select(
      (set) => sentences[set] >= this.#minCount && tally.get(set, PHRASES) > 0,
    );
    return {
      ...sets,
      documents: numbers.map((set) => tally.get(set, DOCUMENTS)),
      phrases: Float32Array.from(numbers, (set) => tally.get(set, PHRASES)),
      tones: Float32Array.from(numbers, (set) => tally.get(set, TONES)),
    };
  }

  #tone({ codes }: CodedDocument, tokens: readonly number[]): number {
    const { valence } = this;
    const end = Math.min(codes.length, tokens[tokens.length - 1] + TONE_WINDOW + 1);
    let sum = 0;
    let count = 0;
    for (let at = Math.max(0, tokens[0] - TONE_WINDOW); at < end; at++) {
      const word = codes[at] >>> CODE_FLAG_BITS;
      if (word >= valence.length || valence[word] === 0 || tokens.includes(at)) continue;
      sum += valence[word];
      count++;
    }
    return sum / (count + 1);
  }
}

const [DOCUMENTS, PHRASES, TONES, LAST_DOCUMENT, BEST_IN_DOCUMENT, FIELDS] = [0, 1, 2, 3, 4, 5];

/** Running sums for each set, side by side in one array. */
class Tally {
  #values: Float64Array = new Float64Array(1024 * FIELDS);

  get(set: number, field: number): number {
    return this.#values[set * FIELDS + field];
  }

  add(set: number, field: number, amount: number): void {
    this.#values[set * FIELDS + field] += amount;
  }

  /** Counts the document if the set has not been seen in it. Sets are first seen in the order of their numbers. */
  isNewDocument(set: number, document: number): boolean {
    if (set * FIELDS === this.#values.length) {
      const larger = new Float64Array(2 * this.#values.length);
      larger.set(this.#values);
      this.#values = larger;
    }
    if (this.get(set, LAST_DOCUMENT) === document + 1) return false;
    this.#values[set * FIELDS + LAST_DOCUMENT] = document + 1;
    this.#values[set * FIELDS + BEST_IN_DOCUMENT] = 0;
    this.add(set, DOCUMENTS, 1);
    return true;
  }

  notePhrasing(set: number, strength: number): void {
    const gain = Math.max(0, strength - this.get(set, BEST_IN_DOCUMENT));
    this.add(set, BEST_IN_DOCUMENT, gain);
    this.add(set, PHRASES, gain);
  }
}
