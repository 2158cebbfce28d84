/** A term is stored as a 64-bit hash of its pieces, built up a token at a time. */

import { IntList } from "../../numeric/int-list.js";
import { hashText, mix32 } from "../../numeric/random.js";
import { PAUSE } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";
import { isNumeralOnlyLater, piecesOf } from "./pieces.js";

/** A lone word may have a key of its own beside that of its pieces: "AIDS" is not "aid", nor "Aging" "age". */
export type Spelling = "acronym" | "inflected";

const SEEDS = { pieces: 1, acronym: 2, inflected: 3 } as const;
const [OPENS_WHOLE, IS_ARTICLE, PIECE_COUNT_SHIFT] = [1, 2, 2];

export class TermKey {
  first: number = 0;
  second: number = 0;
  readonly #tokens: Tokeniser;
  /** For each form that has been met: its piece count and flags, then two hashes for each piece. */
  readonly #records = new IntList();
  readonly #recordOfForm = new IntList();

  constructor(tokens: Tokeniser) {
    this.#tokens = tokens;
    this.#records.push(0);
  }

  clear(): void {
    this.first = SEEDS.pieces;
    this.second = 0;
  }

  start(token: number): void {
    this.clear();
    const at = this.#record(token);
    if (this.#records.values[at] & OPENS_WHOLE) this.addText(this.#tokens.formAt(token).word);
    else this.#addPieces(at);
  }

  startAs(spelling: Spelling, token: number): void {
    this.first = SEEDS[spelling];
    this.second = 0;
    this.addText(this.#tokens.formAt(token).noun);
  }

  /**
   * With `keepPause`, punctuation before the token is part of the key.
   * Returns false for "the" after a function word, which is passed over: "cancer of the lung" is "cancer of lung".
   */
  extend(token: number, keepPause: boolean): boolean {
    const tokens = this.#tokens;
    const at = this.#record(token);
    if (keepPause && tokens.flags[token] & PAUSE) this.addPause();
    else if (this.#records.values[at] & IS_ARTICLE && !tokens.formAt(token - 1).content) return false;
    this.#addPieces(at);
    return true;
  }

  addPause(): void {
    this.#add(PAUSE, PAUSE);
  }

  addText(piece: string): void {
    this.#add(hashText(piece, 1), hashText(piece, 2));
  }

  #addPieces(at: number): void {
    const records = this.#records.values;
    const end = at + 2 * (records[at] >>> PIECE_COUNT_SHIFT);
    for (let piece = at + 1; piece < end; piece += 2) this.#add(records[piece], records[piece + 1]);
  }

  #add(first: number, second: number): void {
    this.first = mix32((Math.imul(this.first, 31) + (first | 0)) | 0) | 0;
    this.second = mix32((Math.imul(this.second, 33) + (second | 0)) | 0) | 0;
  }

  #record(token: number): number {
    const form = this.#tokens.formIds[token];
    const known = this.#recordOfForm.values;
    return form < known.length && known[form] !== 0 ? known[form] : this.#addRecord(form);
  }

  #addRecord(form: number): number {
    const records = this.#records;
    const at = records.length;
    const { word } = this.#tokens.forms[form];
    const pieces = piecesOf(word);
    const flags = (isNumeralOnlyLater(word) ? OPENS_WHOLE : 0) | (word === "the" ? IS_ARTICLE : 0);
    records.push((pieces.length << PIECE_COUNT_SHIFT) | flags);
    for (const piece of pieces) for (const seed of [1, 2]) records.push(hashText(piece, seed));
    this.#recordOfForm.reserve(form + 1);
    this.#recordOfForm.values[form] = at;
    return at;
  }
}
