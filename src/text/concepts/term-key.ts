/** A dictionary stores each term as a 64-bit hash of its words, built up a token at a time. */

import { hashText, mix32 } from "../../numeric/random.js";
import { PAUSE } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";
import type { WordForm } from "../word-form.js";

/** A table value is `(concept + 1) << 1`, with this bit set if a longer term begins the same way. */
export const CONTINUES = 1;

export function conceptIn(value: number): number {
  return (value >>> 1) - 1;
}

/** Which of a lone word's two entries is meant: "AIDS" and "aids" are kept apart. */
export type Casing = "plain" | "acronym";

/** Two hashes for each of a tokeniser's forms, made when first needed and kept as long as it is. */
const formHashes = new WeakMap<Tokeniser, { values: Int32Array }>();

export class TermKey {
  first: number = 0;
  second: number = 0;
  readonly #tokens: Tokeniser;
  readonly #hashes: { values: Int32Array };

  constructor(tokens: Tokeniser) {
    this.#tokens = tokens;
    this.#hashes = formHashes.get(tokens) ?? { values: new Int32Array(0) };
    formHashes.set(tokens, this.#hashes);
  }

  start(token: number, casing: Casing = "plain"): void {
    this.first = casing === "plain" ? 1 : 2;
    this.second = 0;
    this.extend(token, false);
  }

  /** With `keepPause`, punctuation before the token is part of the key. */
  extend(token: number, keepPause: boolean): void {
    const pause = keepPause ? this.#tokens.flags[token] & PAUSE : 0;
    this.first = mix32((Math.imul(this.first, 31) + pause + this.wordHash(token)) | 0) | 0;
    const second = this.#hashes.values[2 * this.#tokens.formIds[token] + 1];
    this.second = mix32((Math.imul(this.second, 33) + pause + second) | 0) | 0;
  }

  /** The same for all forms that a dictionary takes for one word. */
  wordHash(token: number): number {
    const at = 2 * this.#tokens.formIds[token];
    const { values } = this.#hashes;
    return at < values.length && values[at] !== 0
      ? values[at]
      : this.#hashForm(at, this.#tokens.formAt(token));
  }

  #hashForm(at: number, { noun }: WordForm): number {
    const hashes = this.#hashes;
    if (at >= hashes.values.length) {
      const larger = new Int32Array(2 * at + 1024);
      larger.set(hashes.values);
      hashes.values = larger;
    }
    hashes.values[at] = hashText(noun, 1);
    hashes.values[at + 1] = hashText(noun, 2);
    return hashes.values[at];
  }
}
