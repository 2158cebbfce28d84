import { BoundedCache } from "../bounded-cache.js";
import { topPositions } from "../numeric/order.js";
import { RowSum } from "../numeric/row-sum.js";
import { intersect, type SparseRow } from "../numeric/sparse.js";
import type { Corpus } from "./corpus.js";
import {
  type Counts,
  documentWeight,
  type Field,
  type RowOptions,
  type StoredDocument,
  type Unit,
} from "./counts.js";
import type { Vocabulary } from "./vocabulary.js";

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
  readonly #sums: Partial<Record<Field, RowSum>> = {};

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
      unit.ids.length === 1
        ? this.#vocabularies[unit.field].documents.at(unit.ids[0])
        : this.#holding(unit).length,
    );
  }

  async together(pairs: readonly (readonly [Unit, Unit])[]): Promise<number[]> {
    const lists = pairs.map(([a, b]) => [this.#holding(a), this.#holding(b)]);
    this.#marks ??= new Uint8Array(this.#corpus.size);
    const marks = this.#marks;
    // Neighbours come as many pairs with one first unit, which is then marked only once.
    return lists.map(([first, second], pair) => {
      if (lists[pair - 1]?.[0] !== first) for (let at = 0; at < first.length; at++) marks[first[at]] = 1;
      let shared = 0;
      for (let at = 0; at < second.length; at++) shared += marks[second[at]];
      if (lists[pair + 1]?.[0] !== first) for (let at = 0; at < first.length; at++) marks[first[at]] = 0;
      return shared;
    });
  }

  async rows(
    units: readonly Unit[],
    field: Field,
    { weighted = false }: RowOptions = {},
  ): Promise<SparseRow[]> {
    // It is put back only when all went well, so that a failed read leaves no half-made sum.
    const sum = this.#sums[field] ?? new RowSum(this.#vocabularies[field].size);
    this.#sums[field] = undefined;
    const rows = units.map((unit) => {
      const documents = this.#holding(unit);
      for (let at = 0; at < documents.length; ) at = this.#addSegment(sum, field, weighted, documents, at);
      return sum.take();
    });
    this.#sums[field] = sum;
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

  /** Adds the bags of the documents from `first` on that share its segment, and returns where it stopped. */
  #addSegment(sum: RowSum, field: Field, weighted: boolean, documents: Uint32Array, first: number): number {
    const corpus = this.#corpus;
    const [number] = corpus.locate(documents[first]);
    const segment = corpus.segments[number];
    const globalIds = corpus.globalIds(field, number);
    const offsets = segment[field].bagOffsets.all();
    const wordOffsets = segment.words.bagOffsets.all();
    const { bagTerms } = segment[field];
    const start = corpus.starts[number];
    const end = corpus.starts[number + 1];
    let next = first;
    for (; next < documents.length && documents[next] < end; next++) {
      const document = documents[next] - start;
      const weight = weighted ? documentWeight(wordOffsets[document + 1] - wordOffsets[document]) : 1;
      const terms = bagTerms.load(offsets[document], offsets[document + 1]);
      sum.add(globalIds, terms, offsets[document], offsets[document + 1], weight);
    }
    return next;
  }

  #holding(unit: Unit): Uint32Array {
    return this.#postings.get(unit.punctuated ? `${unit.key},` : unit.key, () =>
      this.#corpus.holding(unit, unit.ids.length > 1 && !unit.punctuated ? this.#phraseNumber(unit.key) : -1),
    );
  }
}
