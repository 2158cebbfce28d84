/** Labelled sentences in the place of a judge. It sees a pattern's topic, not whether it names an event. */

import { intersect } from "../../numeric/sparse.js";
import { wordsOfKey } from "../pattern.js";
import { categoryKey, type Labelled } from "./labels.js";

/** Of the sentences that hold a pattern's words, this share must be of the category. */
const LEAST_SHARE = 0.6;

export class StandInJudge {
  readonly #sentences: readonly Labelled[];
  readonly #holding = new Map<string, number[]>();

  constructor(sentences: readonly Labelled[]) {
    this.#sentences = sentences;
    for (const [at, { words }] of sentences.entries()) {
      for (const word of words) {
        if (!this.#holding.has(word)) this.#holding.set(word, []);
        this.#holding.get(word)?.push(at);
      }
    }
  }

  /** A pattern that no sentence holds is rejected. */
  accepts(key: string, category: string): boolean {
    const holding = wordsOfKey(key)
      .map((word): Uint32Array => Uint32Array.from(this.#holding.get(word) ?? []))
      .reduce(intersect);
    const wanted = categoryKey(category);
    const agreeing = holding.filter((at) => this.#sentences[at].category === wanted);
    return holding.length > 0 && agreeing.length / holding.length >= LEAST_SHARE;
  }
}
