/** On the cluster a term is a 64-bit hash of its key, which loaders agree on without talking. */

import type { Field } from "../model/counts.js";
import type { Vocabulary } from "../model/vocabulary.js";
import { hashText } from "../numeric/random.js";
import { groupPositions } from "../numeric/sparse.js";

/** The high half is the hash that a vocabulary keeps. The low half also tells a word from a concept. */
function lowHalf(field: Field, key: string): number {
  return hashText(key, field === "words" ? 1 : 2);
}

export function codeOf(field: Field, key: string): bigint {
  return (BigInt(hashText(key)) << 32n) | BigInt(lowHalf(field, key));
}

/** The low and then the high half of each key's code, as RowBinary has them. */
export function codeHalves(field: Field, keys: readonly string[]): Uint32Array {
  const halves = new Uint32Array(2 * keys.length);
  for (let at = 0; at < keys.length; at++) {
    halves[2 * at] = lowHalf(field, keys[at]);
    halves[2 * at + 1] = hashText(keys[at]);
  }
  return halves;
}

/** From the code of a term that a vocabulary has back to its position there. */
export class CodeIndex {
  readonly #vocabulary: Vocabulary;
  readonly #hashes: Uint32Array;
  readonly #offsets: Uint32Array;
  readonly #ids: Uint32Array;

  constructor(vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.#hashes = vocabulary.hashes.all();
    const { size } = vocabulary;
    const { offsets, positions } = groupPositions(
      this.#hashes.map((hash) => hash % size),
      size,
    );
    this.#offsets = offsets;
    this.#ids = positions;
  }

  idOf(low: number, high: number): number {
    const { field, keys } = this.#vocabulary;
    const bucket = high % this.#hashes.length;
    let found = -1;
    for (let at = this.#offsets[bucket]; at < this.#offsets[bucket + 1]; at++) {
      const id = this.#ids[at];
      // A key is read only when two have the same high half.
      if (this.#hashes[id] === high && (found < 0 || lowHalf(field, keys.at(id)) === low)) found = id;
    }
    return found;
  }
}
