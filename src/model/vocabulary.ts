import { hashText } from "../numeric/random.js";
import type { ArrayFile, Arrays } from "../storage/array-file.js";
import type { PagedArray } from "../storage/paged-array.js";
import { StringTable, stringArrays } from "../storage/string-table.js";
import { type Field, type Unit, unitKey } from "./counts.js";

/** One column for each property of a field's terms, in the order of the sorted keys. */
export interface VocabularyColumns {
  keys: string[];
  names: string[];
  /** Tab-separated; for words, empty. */
  types: string[];
  documents: Uint32Array;
  occurrences: Float64Array;
  /** 1 for each concept and content word. */
  content: Uint8Array;
}

export function vocabularyArrays(field: Field, columns: VocabularyColumns): Arrays {
  const hashes = new Uint32Array(columns.keys.length);
  for (let id = 0; id < hashes.length; id++) hashes[id] = hashText(columns.keys[id]);
  return {
    ...stringArrays(`${field}.keys`, columns.keys),
    ...stringArrays(`${field}.names`, columns.names),
    ...stringArrays(`${field}.types`, columns.types),
    [`${field}.documents`]: columns.documents,
    [`${field}.occurrences`]: columns.occurrences,
    [`${field}.content`]: columns.content,
    [`${field}.hashes`]: hashes,
  };
}

/**
 * The words, or the concepts, that occur in a corpus. They are numbered in the order of their keys,
 * so a number is the same however the corpus was put together, and breaks ties stably.
 */
export class Vocabulary {
  readonly field: Field;
  /** Normalised words, or concept ids. */
  readonly keys: StringTable;
  /** A word's commonest written form, or a concept's name. */
  readonly names: StringTable;
  readonly documents: PagedArray<Uint32Array>;
  readonly occurrences: PagedArray<Float64Array>;
  readonly content: PagedArray<Uint8Array>;
  /** `hashText` of each key. */
  readonly hashes: PagedArray<Uint32Array>;
  readonly #types: StringTable;

  constructor(file: ArrayFile, field: Field) {
    this.field = field;
    this.keys = new StringTable(file, `${field}.keys`);
    this.names = new StringTable(file, `${field}.names`);
    this.#types = new StringTable(file, `${field}.types`);
    this.documents = file.array(`${field}.documents`, Uint32Array);
    this.occurrences = file.array(`${field}.occurrences`, Float64Array);
    this.content = file.array(`${field}.content`, Uint8Array);
    this.hashes = file.array(`${field}.hashes`, Uint32Array);
  }

  get size(): number {
    return this.keys.length;
  }

  types(id: number): string[] {
    return this.#types.at(id).split("\t").filter(Boolean);
  }

  unit(id: number): Unit {
    return { key: unitKey(this.field, [this.keys.at(id)]), field: this.field, ids: [id] };
  }

  /** The unit of one key, or the phrase of several; none if a key is not in the corpus. */
  unitOf(keys: readonly string[]): Unit | undefined {
    const ids = keys.map((key) => this.keys.indexOf(key));
    return ids.length === 0 || ids.includes(-1)
      ? undefined
      : { key: unitKey(this.field, keys), field: this.field, ids };
  }
}
