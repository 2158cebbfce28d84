import { BoundedCache } from "../../bounded-cache.js";
import { topPositions } from "../../numeric/order.js";
import { intersect, type SparseRow } from "../../numeric/sparse.js";
import {
  type Counts,
  countingKey,
  type Field,
  type RowOptions,
  type StoredDocument,
  type Unit,
} from "../counts.js";
import { needsTokens } from "../tokens.js";
import type { Vocabulary } from "../vocabulary.js";
import type { Corpus } from "./corpus.js";
import { RowSummer } from "./row-summer.js";

const CACHED_POSTINGS = 16_000_000;

/** Counts from segments on disk. No co-occurrence matrix is stored: a row is summed from its documents. */
export class LocalCounts implements Counts {
  readonly #corpus: Corpus;
  readonly #vocabularies: Record<Field, Vocabulary>;
  readonly #phraseNumber: (key: string) => number;
  readonly #postings = new BoundedCache<string, Uint32Array>(
    CACHED_POSTINGS,
    (documents) => documents.length + 64,
  );
  /** 1 for each document of the unit that `together` is working through. */
  #marks: Uint8Array | undefined;
  readonly #summers: Partial<Record<Field, RowSummer>> = {};

  constructor(
    corpus: Corpus,
    vocabularies: Record<Field, Vocabulary>,
    phraseNumber: (key: string) => number,
  ) {
    this.#corpus = corpus;
    this.#vocabularies = vocabularies;
    this.#phraseNumber = phraseNumber;
  }

  async frequencies(units: readonly Unit[]): Promise<number[]> {
    return units.map((unit) =>
      !needsTokens(unit)
        ? this.#vocabularies[unit.field].documents.at(unit.ids[0])
        : this.#holding(unit).length,
    );
  }

  async together(pairs: readonly (readonly [Unit, Unit])[]): Promise<number[]> {
    this.#marks ??= new Uint8Array(this.#corpus.size);
    const marks = this.#marks;
    const lists = pairs.map(([a, b]) => [this.#holding(a), this.#holding(b)]);
    // Neighbours come as many pairs with one first unit, which is then marked only once.
    return lists.map(([first, second], pair) => {
      if (lists[pair - 1]?.[0] !== first) mark(marks, first, 1);
      const shared = countMarked(marks, second);
      if (lists[pair + 1]?.[0] !== first) mark(marks, first, 0);
      return shared;
    });
  }

  async rows(
    units: readonly Unit[],
    field: Field,
    { weighted = false }: RowOptions = {},
  ): Promise<SparseRow[]> {
    // It is put back only when all went well, so that a failed read leaves no half-made sum.
    const summer = this.#summers[field] ?? new RowSummer(this.#corpus, field, this.#vocabularies[field].size);
    this.#summers[field] = undefined;
    const rows = units.map((unit) => summer.row(this.#holding(unit), weighted));
    this.#summers[field] = summer;
    return rows;
  }

  async documents(units: readonly Unit[], limit: number): Promise<StoredDocument[]> {
    const documents = units.map((unit) => this.#holding(unit)).reduce(intersect);
    const hashes = documents.map((document) => {
      const [segment, at] = this.#corpus.locate(document);
      return this.#corpus.segments[segment].hashes.at(at);
    });
    return topPositions(hashes, limit).map((at) => this.#corpus.document(documents[at]));
  }

  async close(): Promise<void> {}

  #holding(unit: Unit): Uint32Array {
    return this.#postings.get(countingKey(unit), () =>
      this.#corpus.holding(unit, unit.ids.length > 1 && !unit.punctuated ? this.#phraseNumber(unit.key) : -1),
    );
  }
}

function mark(marks: Uint8Array, documents: Uint32Array, value: number): void {
  for (let at = 0; at < documents.length; at++) marks[documents[at]] = value;
}

function countMarked(marks: Uint8Array, documents: Uint32Array): number {
  let count = 0;
  for (let at = 0; at < documents.length; at++) count += marks[documents[at]];
  return count;
}
