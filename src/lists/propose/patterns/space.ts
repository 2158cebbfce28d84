/** Dense word vectors for the default method, from the HAL counts and from a wide window. */

import { cached } from "../../../model/cache.js";
import { addScaled, dot, normalise } from "../../../numeric/dense.js";
import { IntList } from "../../../numeric/int-list.js";
import type { SparseMatrix } from "../../../numeric/product.js";
import { EMPTY_ROW } from "../../../numeric/sparse.js";
import { truncatedSvd } from "../../../numeric/svd.js";
import { isContentWord } from "../../../text/function-words.js";
import type { CodedCorpus } from "../coded-corpus.js";
import { Contexts, halMatrices, MatrixBuilder } from "../contexts.js";

const DIMENSIONS = 120;
const FEWEST_DIMENSIONS = 10;
const WORDS_PER_DIMENSION = 50;
const TOPIC_WINDOW = 20;
/** Raising the contexts' counts to this power keeps rare contexts from ruling (Levy, Goldberg and Dagan 2015). */
const CONTEXT_POWER = 0.75;

/** A unit vector for each word that is not rare. */
export interface Embedding {
  width: number;
  values: Float32Array;
}

export function vectorAt({ width, values }: Embedding, word: number): Float32Array {
  return values.subarray(word * width, (word + 1) * width);
}

/** From a wide window. A function word's vector is all zeros. */
export function topicVectors(
  corpus: CodedCorpus,
  contexts: Contexts = new Contexts(corpus),
): Promise<Embedding> {
  const wide = new MatrixBuilder(corpus.common.length);
  for (const [number, word] of corpus.common.entries())
    wide.add(isContentWord(word) ? contexts.around(number, TOPIC_WINDOW) : EMPTY_ROW);
  return embed(positivePmi([wide.build()], TOPIC_WINDOW));
}

/** Words near in `kind` can stand in for each other; words near in `topic` turn up in the same stories. */
export type Aspect = "kind" | "topic";

export class WordSpace {
  readonly #corpus: CodedCorpus;
  readonly #embeddings: Record<Aspect, Embedding>;
  readonly #vectors: Record<Aspect, Float32Array[]> = { kind: [], topic: [] };

  private constructor(corpus: CodedCorpus, embeddings: Record<Aspect, Embedding>) {
    this.#corpus = corpus;
    this.#embeddings = embeddings;
  }

  static async open(corpus: CodedCorpus, window: number): Promise<WordSpace> {
    const embeddings = await cached(corpus.model, `pattern-vectors-${window}`, async () => {
      const contexts = new Contexts(corpus);
      const { left, right } = halMatrices(contexts, corpus.common.length, window);
      return {
        kind: await embed(positivePmi([left, right], window)),
        topic: await topicVectors(corpus, contexts),
      };
    });
    return new WordSpace(corpus, embeddings);
  }

  vector(aspect: Aspect, word: number): Float32Array {
    this.#vectors[aspect][word] ??=
      word < this.#corpus.common.length
        ? vectorAt(this.#embeddings[aspect], word)
        : this.#ofRareWord(aspect, word);
    return this.#vectors[aspect][word];
  }

  /** The mean of the two aspects' cosines. */
  similarity(a: number, b: number): number {
    if (a === b) return 1;
    return (
      (dot(this.vector("kind", a), this.vector("kind", b)) +
        dot(this.vector("topic", a), this.vector("topic", b))) /
      2
    );
  }

  /** The unit vector along a weighted sum of words. */
  direction(aspect: Aspect, words: Iterable<readonly [word: number, weight: number]>): Float32Array {
    const sum = new Float32Array(this.#embeddings[aspect].width);
    for (const [word, weight] of words) addScaled(sum, weight, this.vector(aspect, word));
    return normalise(sum);
  }

  /** A rare word is placed among the words around it, of which the commonest say the least. */
  #ofRareWord(aspect: Aspect, word: number): Float32Array {
    const { ids, values } = new Contexts(this.#corpus, word).around(word, TOPIC_WINDOW);
    const { occurrences } = this.#corpus;
    return this.direction(
      aspect,
      Array.from(ids, (near, at) => [near, values[at] / Math.sqrt(occurrences[near])] as const),
    );
  }
}

/** The blocks side by side, as max(0, ln((observed + s) / (expected + s))). `s` is what one neighbour adds at most. */
function positivePmi(blocks: readonly SparseMatrix[], s: number): SparseMatrix {
  const rows = blocks[0].offsets.length - 1;
  const shares = blocks.map(({ columns, ids, values }) => {
    const sums = new Float64Array(columns);
    for (let at = 0; at < ids.length; at++) sums[ids[at]] += values[at];
    const total = sums.reduce((sum, count) => sum + count ** CONTEXT_POWER, 0);
    return sums.map((count) => count ** CONTEXT_POWER / total);
  });
  const offsets = new Uint32Array(rows + 1);
  const kept = new IntList();
  const weights = new Float32Array(blocks.reduce((sum, { ids }) => sum + ids.length, 0));
  for (let row = 0; row < rows; row++) {
    for (const [block, { columns, offsets: starts, ids, values }] of blocks.entries()) {
      const total = values.subarray(starts[row], starts[row + 1]).reduce((sum, count) => sum + count, 0);
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        const expected = total * shares[block][ids[at]];
        if (values[at] <= expected) continue;
        weights[kept.length] = Math.log((values[at] + s) / (expected + s));
        kept.push(block * columns + ids[at]);
      }
    }
    offsets[row + 1] = kept.length;
    normalise(weights.subarray(offsets[row], kept.length));
  }
  const columns = blocks.length * blocks[0].columns;
  return { columns, offsets, ids: kept.view(), values: weights.subarray(0, kept.length) };
}

/** Rows of U · Σ^(1/2), less the first component, which all words share. */
async function embed(matrix: SparseMatrix): Promise<Embedding> {
  const { offsets, ids, values: cells } = matrix;
  const rows = offsets.length - 1;
  // A few hundred words would each get a dimension of their own, and nothing would be near anything.
  const rank = Math.min(DIMENSIONS, Math.max(FEWEST_DIMENSIONS, Math.ceil(rows / WORDS_PER_DIMENSION)));
  const { values: singular, right } = await truncatedSvd(matrix, { rank });
  const width = Math.max(0, singular.length - 1);
  const values = new Float32Array(rows * width);
  for (let row = 0; row < rows; row++) {
    const vector = values.subarray(row * width, (row + 1) * width);
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const cell = cells[at];
      const first = ids[at] * singular.length + 1;
      for (let axis = 0; axis < width; axis++) vector[axis] += cell * right[first + axis];
    }
    for (let axis = 0; axis < width; axis++) vector[axis] /= Math.sqrt(singular[axis + 1]);
    normalise(vector);
  }
  return { width, values };
}
