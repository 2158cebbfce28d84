/** How much a verdict on one pattern says about another. */

import type { Described } from "./features.js";
import type { WordSpace } from "./space.js";

/** How fast what a verdict says of one word fades with its distance from another. */
const SHARPNESS = 2;

/** What verdicts may correct: all odds at once, the features' weights, single words, and words in combination. */
const SCALES = { constant: 1, features: 1, words: 3, combinations: 0.5 };

export class Kernel {
  readonly #space: WordSpace;
  readonly #judged: readonly Described[];
  readonly #judgedWords: number[];
  /** The words of each judged pattern, as positions in `#judgedWords`. */
  readonly #slots: number[][];
  readonly #rows = new Map<number, Float32Array>();

  constructor(space: WordSpace, judged: readonly Described[]) {
    this.#space = space;
    this.#judged = judged;
    this.#judgedWords = [...new Set(judged.flatMap(({ words }) => words))];
    this.#slots = judged.map(({ words }) => words.map((word) => this.#judgedWords.indexOf(word)));
  }

  /** The kernel between a pattern and each judged one. */
  row({ words, features }: Described): Float64Array {
    const row = new Float64Array(this.#judged.length);
    for (const word of words) {
      const own = this.#rowOfWord(word);
      for (let at = 0; at < row.length; at++) row[at] += own[at];
    }
    const scale = 1 / Math.sqrt(words.length);
    for (let at = 0; at < row.length; at++) {
      const theirs = this.#judged[at].features;
      let product = 0;
      for (let feature = 0; feature < features.length; feature++)
        product += features[feature] * theirs[feature];
      const shared = row[at] * scale;
      row[at] =
        SCALES.constant + SCALES.features * product + (SCALES.words + SCALES.combinations * shared) * shared;
    }
    return row;
  }

  #rowOfWord(word: number): Float32Array {
    let row = this.#rows.get(word);
    if (!row) {
      const likeness = this.#judgedWords.map((other) =>
        Math.exp(SHARPNESS * (this.#space.similarity(word, other) - 1)),
      );
      row = new Float32Array(this.#slots.length);
      for (let at = 0; at < row.length; at++) {
        const slots = this.#slots[at];
        for (let slot = 0; slot < slots.length; slot++)
          row[at] += likeness[slots[slot]] / Math.sqrt(slots.length);
      }
      this.#rows.set(word, row);
    }
    return row;
  }
}
