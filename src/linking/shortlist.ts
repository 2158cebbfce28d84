/** The terms that are worth comparing with a phrase: those with like words, and those with like letters. */

import { setCosines } from "../numeric/inverted-index.js";
import { topPositions } from "../numeric/order.js";
import { trigramsOf } from "../synonyms/spelling.js";
import type { PhraseWord } from "./like-words.js";
import { type TermIndex, weightOfWord, wordsOfTerm } from "./term-index.js";

const BY_WORDS = 80;
const BY_LETTERS = 40;

export class Shortlist {
  /** The cosine of each term's letter trigrams with those of the phrase last given. */
  readonly letterCosines: Float32Array;
  readonly #index: TermIndex;
  /** One over the square root of the sum of each term's weights. */
  readonly #scales: Float32Array;
  readonly #scores: Float32Array;
  /** The number of the phrase's word that last added to each term. */
  readonly #addedBy: Uint32Array;
  #wordsSeen: number = 0;

  constructor(index: TermIndex) {
    const weights = Float32Array.from(index.words, (_, word) => weightOfWord(index, word));
    this.#index = index;
    this.#scales = Float32Array.from(
      index.termConcepts,
      (_, term) => wordsOfTerm(index, term).reduce((sum, word) => sum + weights[word], 0) ** -0.5,
    );
    this.#scores = new Float32Array(index.termConcepts.length);
    this.letterCosines = new Float32Array(index.termConcepts.length);
    this.#addedBy = new Uint32Array(index.termConcepts.length);
  }

  termsLike(words: readonly PhraseWord[]): number[] {
    const { wordOffsets, wordTerms, termTrigrams } = this.#index;
    const [scores, scales, addedBy] = [this.#scores.fill(0), this.#scales, this.#addedBy];
    for (const { like, weight } of words) {
      const stamp = ++this.#wordsSeen;
      // A word of the phrase counts once for a term, by its likest word there.
      for (const [word, { strength }] of [...like].sort((a, b) => b[1].strength - a[1].strength)) {
        const gain = strength * Math.sqrt(weight * weightOfWord(this.#index, word));
        for (let at = wordOffsets[word], end = wordOffsets[word + 1]; at < end; at++) {
          const term = wordTerms[at];
          if (addedBy[term] !== stamp) scores[term] += gain * scales[term];
          addedBy[term] = stamp;
        }
      }
    }
    setCosines(termTrigrams, trigramsOf(words.map(({ text }) => text)), this.letterCosines);
    return [
      ...new Set([...topPositions(scores, BY_WORDS, 0), ...topPositions(this.letterCosines, BY_LETTERS, 0)]),
    ];
  }
}
