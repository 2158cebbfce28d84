import { verbatimForm, type WordForm, wordForm } from "./word-form.js";

/** A form's two hashes start from these, and take in each of its UTF-16 units through `firstHash` and `secondHash`. */
export const FIRST_SEED: number = 0x1505;
export const SECOND_SEED: number = 0x1b873593;
const VERBATIM_SEED = 0x2545f491;

export function firstHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

export function secondHash(hash: number, code: number): number {
  return Math.imul((((hash << 13) | (hash >>> 19)) + code) | 0, 0x5bd1e995);
}

/** Each slot is the two hashes, the form's number plus one, and 1 if the form is all capitals. */
const SLOT = 4;

/** The written forms met so far, keyed by a 64-bit hash so that a known one is found without making a string. */
export class FormTable {
  readonly forms: WordForm[] = [];
  /** For each form, a number that it shares with the other forms of its word. */
  readonly wordNumbers: number[] = [];
  /** Whether the form that `find` gave last is all capitals, known without a visit to the form. */
  foundCapitals: number = 0;
  readonly #words = new Map<string, number>();
  #slots: Int32Array = new Int32Array(4096 * SLOT);

  /** The number of the form with these hashes, or -1. */
  find(first: number, second: number): number {
    const at = findSlot(this.#slots, first, second);
    this.foundCapitals = this.#slots[at + 3];
    return this.#slots[at + 2] - 1;
  }

  /** The number of a form, which is entered if it is new. */
  intern(written: string, verbatim: boolean = false): number {
    let first = verbatim ? VERBATIM_SEED : FIRST_SEED;
    let second = SECOND_SEED;
    for (let at = 0; at < written.length; at++) {
      first = firstHash(first, written.charCodeAt(at));
      second = secondHash(second, written.charCodeAt(at));
    }
    if (this.find(first, second) < 0) this.#enter(first, second, written, verbatim);
    return this.find(first, second);
  }

  #enter(first: number, second: number, written: string, verbatim: boolean): void {
    // A slice of 13 units or more would keep its whole document alive.
    const text = written.length < 13 ? written : Buffer.from(written).toString();
    const form = verbatim ? verbatimForm(text) : wordForm(text);
    if (!this.#words.has(form.word)) this.#words.set(form.word, this.#words.size);
    this.wordNumbers.push(this.#words.get(form.word) as number);
    put(this.#slots, first, second, this.forms.push(form), Number(form.capitals));
    if (2 * SLOT * this.forms.length <= this.#slots.length) return;
    const old = this.#slots;
    this.#slots = new Int32Array(4 * old.length);
    for (let at = 0; at < old.length; at += SLOT)
      if (old[at + 2] !== 0) put(this.#slots, old[at], old[at + 1], old[at + 2], old[at + 3]);
  }
}

function findSlot(slots: Int32Array, first: number, second: number): number {
  const mask = slots.length - SLOT;
  let at = (second ^ (second >>> 14)) & mask;
  while (slots[at + 2] !== 0 && (slots[at] !== first || slots[at + 1] !== second)) at = (at + SLOT) & mask;
  return at;
}

function put(slots: Int32Array, first: number, second: number, number: number, capitals: number): void {
  const at = findSlot(slots, first, second);
  slots[at] = first;
  slots[at + 1] = second;
  slots[at + 2] = number;
  slots[at + 3] = capitals;
}
