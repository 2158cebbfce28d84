import type { Field } from "../model/counts.js";
import type { Arena } from "../numeric/arena.js";
import type { ArrayType, NumberArray } from "../numeric/array-types.js";
import { IntList } from "../numeric/int-list.js";
import { accumulate } from "../numeric/sparse.js";
import type { Arrays } from "../storage/array-file.js";

/** Counts the words, or the concepts, of one segment, a document at a time. */
export class FieldBuilder {
  readonly #arena: Arena;
  readonly #field: Field;
  readonly #content = new IntList();
  /** For each term, one past its latest entry. */
  readonly #latest = new IntList();
  /** An entry is a term that a document has, and how often. */
  readonly #entryTerms: IntList;
  readonly #entryCounts: IntList;
  readonly #documentEnds = new IntList();

  /** `capacity` is a guess at the number of entries. */
  constructor(arena: Arena, field: Field, capacity: number) {
    this.#arena = arena;
    this.#field = field;
    this.#entryTerms = new IntList(this.#borrow("entryTerms", Uint32Array, capacity));
    this.#entryCounts = new IntList(this.#borrow("entryCounts", Uint32Array, capacity));
  }

  get size(): number {
    return this.#latest.length;
  }

  /** Enters a new term, and returns its number. */
  enter(): number {
    this.#content.push(0);
    this.#latest.push(0);
    return this.size - 1;
  }

  markContent(term: number): void {
    this.#content.values[term] = 1;
  }

  /** Counts a document's terms, given one for each occurrence. */
  addDocument({ values: occurrences, length }: IntList): void {
    this.#entryTerms.reserve(length);
    this.#entryCounts.reserve(length);
    const [latest, terms, counts] = [this.#latest.values, this.#entryTerms.values, this.#entryCounts.values];
    const start = this.#entryTerms.length;
    let end = start;
    for (let at = 0; at < length; at++) {
      const term = occurrences[at];
      // Whether a term is new to the document is too random for a branch to pay.
      const isNew = (latest[term] - start - 1) >>> 31;
      end += isNew;
      const entry = latest[term] + ((end - latest[term]) & -isNew);
      latest[term] = entry;
      terms[entry - 1] = term;
      counts[entry - 1] = (counts[entry - 1] & (isNew - 1)) + 1;
    }
    this.#entryTerms.length = end;
    this.#entryCounts.length = end;
    this.#documentEnds.push(end);
  }

  /** The arrays that `SegmentField` reads, but for the keys. */
  finish(): Arrays {
    const field = this.#field;
    const terms = this.#entryTerms.view();
    const counts = this.#entryCounts.view();
    const ends = this.#documentEnds.view();
    const content = new Uint8Array(this.#content.view());

    const postingOffsets = new Uint32Array(this.size + 1);
    for (let entry = 0; entry < terms.length; entry++) postingOffsets[terms[entry] + 1]++;
    const next = accumulate(postingOffsets).slice();
    const postingDocuments = this.#borrow("postingDocuments", Uint16Array, terms.length);
    const postingCounts = this.#borrow("postingCounts", Uint32Array, terms.length);
    const occurrences = new Uint32Array(this.size);
    const bagOffsets = new Uint32Array(ends.length + 1);
    const bagTerms = this.#borrow("bagTerms", Uint32Array, terms.length);
    for (let document = 0, entry = 0, bagged = 0; document < ends.length; document++) {
      for (; entry < ends[document]; entry++) {
        const term = terms[entry];
        postingDocuments[next[term]] = document;
        postingCounts[next[term]++] = counts[entry];
        occurrences[term] += counts[entry];
        bagTerms[bagged] = term;
        bagged += content[term];
      }
      bagOffsets[document + 1] = bagged;
    }
    return {
      [`${field}.postingOffsets`]: postingOffsets,
      [`${field}.postingDocuments`]: postingDocuments,
      [`${field}.postingCounts`]: postingCounts,
      [`${field}.occurrences`]: occurrences,
      [`${field}.content`]: content,
      [`${field}.bagOffsets`]: bagOffsets,
      [`${field}.bagTerms`]: bagTerms.subarray(0, bagOffsets[ends.length]),
    };
  }

  #borrow<T extends NumberArray>(name: string, type: ArrayType<T>, length: number): T {
    return this.#arena.array(`${this.#field}.${name}`, type, length);
  }
}
