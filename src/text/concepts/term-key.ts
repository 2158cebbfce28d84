/** A term is stored as a 64-bit hash of its pieces, built up a token at a time. */

import { IntList } from "../../numeric/int-list.js";
import { hashText, mix32 } from "../../numeric/random.js";
import { PAUSE } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";
import { isNumeralOnlyLater, piecesOf } from "./pieces.js";

/** A lone word may have a key of its own beside that of its pieces: "AIDS" is not "aid", nor "Aging" "age". */
export type Spelling = "acronym" | "inflected";

const SEEDS = { pieces: 1, acronym: 2, inflected: 3 } as const;
/** For each form: flags, which are 0 until it is met; the two hashes of its first piece; and where its other pieces are. */
const [FLAGS, FIRST, SECOND, MORE, RECORD] = [0, 1, 2, 3, 4];
const [MET, OPENS_WHOLE, IS_ARTICLE, PIECES_SHIFT] = [1, 2, 4, 3];

export class TermKey {
  first: number = 0;
  second: number = 0;
  readonly #tokens: Tokeniser;
  readonly #beforePiece: (() => void) | undefined;
  #records = new Int32Array(1024 * RECORD);
  /** Two hashes for each piece after a form's first. */
  readonly #morePieces = new IntList();

  /** `beforePiece` is called wherever the key so far is about to get a further piece. */
  constructor(tokens: Tokeniser, beforePiece?: () => void) {
    this.#tokens = tokens;
    this.#beforePiece = beforePiece;
  }

  clear(): void {
    this.set(SEEDS.pieces, 0);
  }

  set(first: number, second: number): void {
    this.first = first;
    this.second = second;
  }

  start(token: number): void {
    this.clear();
    const at = this.#record(token);
    if (this.#records[at] & OPENS_WHOLE) this.addText(this.#tokens.formAt(token).word);
    else this.#addPieces(at);
  }

  startAs(spelling: Spelling, token: number): void {
    this.set(SEEDS[spelling], 0);
    this.addText(this.#tokens.formAt(token).noun);
  }

  /**
   * With `keepPause`, punctuation before the token is part of the key. Returns false for "the" after "of", which is
   * passed over: "cancer of the lung" is "cancer of lung".
   */
  extend(token: number, keepPause: boolean): boolean {
    const tokens = this.#tokens;
    const at = this.#record(token);
    if (this.#records[at] & IS_ARTICLE && tokens.formAt(token - 1).word === "of") return false;
    this.#beforePiece?.();
    if (keepPause && tokens.flags[token] & PAUSE) this.addPause();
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
    const records = this.#records;
    this.#add(records[at + FIRST], records[at + SECOND]);
    for (let left = records[at] >> PIECES_SHIFT, piece = records[at + MORE]; left > 1; left--, piece += 2) {
      this.#beforePiece?.();
      this.#add(this.#morePieces.values[piece], this.#morePieces.values[piece + 1]);
    }
  }

  #add(first: number, second: number): void {
    this.first = mix32((Math.imul(this.first, 31) + (first | 0)) | 0) | 0;
    this.second = mix32((Math.imul(this.second, 33) + (second | 0)) | 0) | 0;
  }

  #record(token: number): number {
    const at = RECORD * this.#tokens.formIds[token];
    if (at >= this.#records.length || this.#records[at] === 0)
      this.#addRecord(at, this.#tokens.formAt(token).word);
    return at;
  }

  #addRecord(at: number, word: string): void {
    if (at >= this.#records.length) {
      const larger = new Int32Array(2 * at);
      larger.set(this.#records);
      this.#records = larger;
    }
    const records = this.#records;
    const pieces = piecesOf(word);
    records[at + FLAGS] =
      MET |
      (pieces.length << PIECES_SHIFT) |
      (isNumeralOnlyLater(word) ? OPENS_WHOLE : 0) |
      (word === "the" ? IS_ARTICLE : 0);
    records[at + FIRST] = hashText(pieces[0], 1);
    records[at + SECOND] = hashText(pieces[0], 2);
    records[at + MORE] = this.#morePieces.length;
    for (let piece = 1; piece < pieces.length; piece++)
      for (const seed of [1, 2]) this.#morePieces.push(hashText(pieces[piece], seed));
  }
}
