import { BoundedCache } from "../bounded-cache.js";
import type { ArrayFile, Arrays } from "../storage/array-file.js";
import type { PagedArray } from "../storage/paged-array.js";
import { StringTable } from "../storage/string-table.js";

/** Every stored vector has room for this many values; a small corpus fills fewer. */
export const WIDTH: number = 256;

/** Vectors at eight bits a value. Vector i is `scales[i]` times its `WIDTH` values. */
export interface ByteRows {
  values: Int8Array;
  scales: Float32Array;
}

export function byteRowArrays(name: string, { values, scales }: ByteRows): Arrays {
  return { [`${name}.values`]: values, [`${name}.scales`]: scales };
}

export class StoredRows {
  readonly values: PagedArray<Int8Array>;
  readonly scales: PagedArray<Float32Array>;

  constructor(file: ArrayFile, name: string) {
    this.values = file.array(`${name}.values`, Int8Array);
    this.scales = file.array(`${name}.scales`, Float32Array);
  }

  at(row: number): Float32Array {
    const [values, scale] = [this.values.load(row * WIDTH, (row + 1) * WIDTH), this.scales.at(row)];
    const vector = new Float32Array(WIDTH);
    for (let at = 0; at < WIDTH; at++) vector[at] = scale * values[row * WIDTH + at];
    return vector;
  }
}

/**
 * The fitted basis, and the vectors of the commoner terms. Everything is found by key and nothing
 * by a vocabulary's numbers, so the file stays valid as documents are added.
 */
export class Vectors {
  /** The keys of the contexts: `s:` and a stem, or a concept's unit key. */
  readonly contextKeys: StringTable;
  readonly contextNames: StringTable;
  /** Each context's share of all occurrences. */
  readonly shares: PagedArray<Float32Array>;
  readonly basis: StoredRows;
  /** The unit keys of the entries, sorted: concepts, then phrases, then words. */
  readonly keys: StringTable;
  /** Each entry's documents when the vectors were fitted. */
  readonly documents: PagedArray<Uint32Array>;
  /** 1 for an entry that may be offered as a neighbour. */
  readonly offered: PagedArray<Uint8Array>;
  /** From the entry's own documents. */
  readonly own: StoredRows;
  /** The same mixed with its parts, which is what a term is scored by. */
  readonly mixed: StoredRows;
  /** The size of the corpus that they were fitted on. */
  readonly fittedDocuments: number;
  /** For the slot vectors, which measures/windows/slot-vectors.ts writes and reads. */
  readonly file: ArrayFile;
  readonly #phraseNames: StringTable;
  readonly #firstPhrase: number;
  readonly #entries = new BoundedCache<string, number>(500_000);

  constructor(file: ArrayFile) {
    this.file = file;
    this.contextKeys = new StringTable(file, "contextKeys");
    this.contextNames = new StringTable(file, "contextNames");
    this.shares = file.array("shares", Float32Array);
    this.basis = new StoredRows(file, "basis");
    this.keys = new StringTable(file, "keys");
    this.documents = file.array("documents", Uint32Array);
    this.offered = file.array("offered", Uint8Array);
    this.own = new StoredRows(file, "own");
    this.mixed = new StoredRows(file, "mixed");
    this.#phraseNames = new StringTable(file, "phraseNames");
    [this.fittedDocuments, this.#firstPhrase] = file.array("sizes", Uint32Array).all();
  }

  /** The entry with this key, or -1. */
  entryOf(key: string): number {
    return this.#entries.get(key, () => this.keys.indexOf(key));
  }

  /** An entry's key. Asking for its entry afterwards, as every use of a neighbour does, then needs no search. */
  keyOf(entry: number): string {
    const key = this.keys.at(entry);
    this.#entries.get(key, () => entry);
    return key;
  }

  /** The place of a phrase's key among the frequent phrases, or -1. */
  phraseNumber(key: string): number {
    const entry = this.entryOf(key);
    return entry < 0 ? -1 : entry - this.#firstPhrase;
  }

  phraseName(key: string): string | undefined {
    const number = this.phraseNumber(key);
    return number < 0 ? undefined : this.#phraseNames.at(number);
  }
}
