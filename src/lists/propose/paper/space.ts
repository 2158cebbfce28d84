/** The paper's HAL space: each word is a distribution over its left contexts and another over its right. */

import { cached } from "../../../model/cache.js";
import type { SparseMatrix } from "../../../numeric/product.js";
import type { CodedCorpus } from "../coded-corpus.js";
import { Contexts, halMatrices, type Sides } from "../contexts.js";

/** The cells of a distribution, by rising context. A cell may be 0. */
export interface Distribution {
  ids: Uint32Array;
  values: Float32Array | Float64Array;
}

interface Side {
  probabilities: SparseMatrix;
  /** For each context, ln(vectors / vectors that hold it). */
  rarity: Float64Array;
}

export class HalSpace {
  /** The number of contexts, which are the words that are not rare. */
  readonly size: number;
  readonly #corpus: CodedCorpus;
  readonly #window: number;
  readonly #sides: Sides<Side>;
  readonly #logs: Sides<Float32Array[]> = { left: [], right: [] };
  readonly #rareWords = new Map<number, Sides<Distribution>>();

  private constructor(corpus: CodedCorpus, window: number, sides: Sides<Side>) {
    this.size = corpus.common.length;
    this.#corpus = corpus;
    this.#window = window;
    this.#sides = sides;
  }

  static async open(corpus: CodedCorpus, window: number): Promise<HalSpace> {
    const sides = await cached(corpus.model, `hal-${window}`, () => {
      const { left, right } = halMatrices(new Contexts(corpus), corpus.common.length, window);
      return { left: reweightAll(left), right: reweightAll(right) };
    });
    return new HalSpace(corpus, window, sides);
  }

  /** P(t|c) for the word c. */
  distribution(word: number, side: keyof Sides<unknown>): Distribution {
    return word < this.size ? rowOf(this.#sides[side].probabilities, word) : this.#ofRareWord(word)[side];
  }

  /** The logarithms of that distribution's values, with 0 for a value of 0. */
  logs(word: number, side: keyof Sides<unknown>): Float32Array {
    this.#logs[side][word] ??= Float32Array.from(this.distribution(word, side).values, (value) =>
      value > 0 ? Math.log(value) : 0,
    );
    return this.#logs[side][word];
  }

  /** A seed may have a word that the space has dropped. */
  #ofRareWord(word: number): Sides<Distribution> {
    let rows = this.#rareWords.get(word);
    if (!rows) {
      rows = new Contexts(this.#corpus, word).hal(word, this.#window);
      reweight(rows.left, this.#sides.left.rarity);
      reweight(rows.right, this.#sides.right.rarity);
      this.#rareWords.set(word, rows);
    }
    return rows;
  }
}

function rowOf({ offsets, ids, values }: SparseMatrix, row: number): Distribution {
  const [start, end] = [offsets[row], offsets[row + 1]];
  return { ids: ids.subarray(start, end), values: values.subarray(start, end) };
}

function reweightAll(counts: SparseMatrix): Side {
  const vectors = counts.offsets.length - 1;
  const holders = new Float64Array(counts.columns);
  for (const context of counts.ids) holders[context]++;
  const rarity = holders.map((holding) => (holding > 0 ? Math.log(vectors / holding) : 0));
  for (let word = 0; word < vectors; word++) reweight(rowOf(counts, word), rarity);
  return { probabilities: counts, rarity };
}

/** Turns counts into probabilities, in place. */
function reweight({ ids, values }: Distribution, rarity: Float64Array): void {
  let sum = 0;
  for (let at = 0; at < ids.length; at++) sum += values[at] * rarity[ids[at]];
  for (let at = 0; at < ids.length; at++) values[at] = sum > 0 ? (values[at] * rarity[ids[at]]) / sum : 0;
}
