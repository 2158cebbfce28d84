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

export class TermKey {
  first: number = 0;
  second: number = 0;
  readonly #tokens: Tokeniser;
  /** Two hashes for each of the tokeniser's forms. */
  readonly #formHashes: number[] = [];

  constructor(tokens: Tokeniser) {
    this.#tokens = tokens;
  }

  start(token: number, casing: Casing = "plain"): void {
    this.first = casing === "plain" ? 1 : 2;
    this.second = 0;
    this.extend(token, false);
  }

  /** With `keepPause`, punctuation before the token is part of the key. */
  extend(token: number, keepPause: boolean): void {
    const at = 2 * this.#tokens.formIds[token];
    while (this.#formHashes.length <= at) this.#hashForm(this.#tokens.forms[this.#formHashes.length / 2]);
    const pause = keepPause ? this.#tokens.flags[token] & PAUSE : 0;
    this.first = mix32(Math.imul(this.first, 31) + pause + this.#formHashes[at]) | 0;
    this.second = mix32(Math.imul(this.second, 33) + pause + this.#formHashes[at + 1]) | 0;
  }

  #hashForm({ noun }: WordForm): void {
    this.#formHashes.push(hashText(noun, 1) | 0, hashText(noun, 2) | 0);
  }
}
