import type { SparseRow } from "../../numeric/sparse.js";
import { roundUp, Workspace } from "../../numeric/workspace.js";
import { documentWeight, type Field } from "../counts.js";
import type { Corpus } from "./corpus.js";

const KEPT_CELLS = 32_000_000;
const BATCH = 4096;
/** A kept bag starts with its document's number of content words, and then its own size. */
const HEADER = 2;

/** Sums documents' bags into a row. A bag is kept from its first use on, in the vocabulary's numbers. */
export class RowSummer {
  readonly #corpus: Corpus;
  readonly #field: Field;
  readonly #space = new Workspace();
  readonly #bags: Uint32Array;
  /** Where each document's bag has its size in `bags`, or 0. */
  readonly #places: Uint32Array;
  #end: number = 0;
  readonly #batch = this.#space.array(Uint32Array, BATCH);
  readonly #weights = this.#space.array(Float64Array, BATCH);
  #batched: number = 0;
  readonly #sums: Float64Array;
  readonly #marks: Uint8Array;
  readonly #row: SparseRow;

  /** `width` is the size of the field's vocabulary. */
  constructor(corpus: Corpus, field: Field, width: number, keptCells: number = KEPT_CELLS) {
    const space = this.#space;
    const cells = corpus.segments.reduce((sum, segment) => sum + segment[field].bagTerms.length, 0);
    this.#corpus = corpus;
    this.#field = field;
    this.#bags = space.array(Uint32Array, Math.min(keptCells, cells + HEADER * corpus.size) + HEADER + width);
    this.#places = new Uint32Array(corpus.size);
    this.#sums = space.array(Float64Array, width);
    this.#marks = space.array(Uint8Array, roundUp(width, 64));
    this.#row = { ids: space.array(Uint32Array, width), values: space.array(Float64Array, width) };
  }

  row(documents: Uint32Array, weighted: boolean): SparseRow {
    const [bags, places, batch, weights] = [this.#bags, this.#places, this.#batch, this.#weights];
    const address = bags.byteOffset;
    for (let at = 0; at < documents.length; at++) {
      const place = places[documents[at]] || this.#keep(documents[at]);
      batch[this.#batched] = address + 4 * place;
      weights[this.#batched] = weighted ? documentWeight(bags[place - 1]) : 1;
      if (++this.#batched === BATCH) this.#sumBatch();
    }
    this.#sumBatch();
    const { ids, values } = this.#row;
    const count = this.#space.kernels.takeRow(
      ids.byteOffset,
      values.byteOffset,
      this.#sums.byteOffset,
      this.#marks.byteOffset,
      this.#marks.length,
    );
    return { ids: ids.slice(0, count), values: values.slice(0, count) };
  }

  #sumBatch(): void {
    this.#space.kernels.sumBags(
      this.#sums.byteOffset,
      this.#marks.byteOffset,
      this.#batch.byteOffset,
      this.#weights.byteOffset,
      this.#batched,
    );
    this.#batched = 0;
  }

  #keep(document: number): number {
    const [number, local] = this.#corpus.locate(document);
    const segment = this.#corpus.segments[number];
    const { bagOffsets, bagTerms } = segment[this.#field];
    const [offsets, wordOffsets] = [bagOffsets.all(), segment.words.bagOffsets.all()];
    const [start, end] = [offsets[local], offsets[local + 1]];
    const [terms, globalIds] = [bagTerms.load(start, end), this.#corpus.globalIds(this.#field, number)];
    const bags = this.#bags;
    if (this.#end + HEADER + end - start > bags.length) {
      this.#sumBatch();
      this.#places.fill(0);
      this.#end = 0;
    }
    const place = this.#end + 1;
    bags[place - 1] = wordOffsets[local + 1] - wordOffsets[local];
    bags[place] = end - start;
    for (let at = start, to = place + 1; at < end; at++, to++) bags[to] = globalIds[terms[at]];
    this.#end += HEADER + end - start;
    this.#places[document] = place;
    return place;
  }
}
