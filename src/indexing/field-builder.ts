import type { Field } from "../model/counts.js";
import { IntList } from "../numeric/int-list.js";
import { accumulate } from "../numeric/sparse.js";
import type { Arrays } from "../storage/array-file.js";
import { stringArrays } from "../storage/string-table.js";

/** Counts the words, or the concepts, of one segment, a document at a time. */
export class FieldBuilder {
  readonly #numbers = new Map<string, number>();
  readonly #content = new IntList();
  /** For each term, one past its latest entry. */
  readonly #latest = new IntList();
  /** An entry is a term that a document has, and how often. */
  readonly #entryTerms = new IntList(2 ** 16);
  readonly #entryCounts = new IntList(2 ** 16);
  readonly #documentEnds = new IntList();
  #documentStart: number = 0;

  get size(): number {
    return this.#numbers.size;
  }

  /** The term's number, which is new if the key is. */
  number(key: string, isContent: boolean): number {
    let term = this.#numbers.get(key);
    if (term === undefined) {
      term = this.#numbers.size;
      this.#numbers.set(key, term);
      this.#content.push(0);
      this.#latest.push(0);
    }
    if (isContent) this.#content.values[term] = 1;
    return term;
  }

  count(term: number): void {
    const latest = this.#latest.values[term];
    if (latest > this.#documentStart) {
      this.#entryCounts.values[latest - 1]++;
      return;
    }
    this.#entryTerms.push(term);
    this.#entryCounts.push(1);
    this.#latest.values[term] = this.#entryTerms.length;
  }

  endDocument(): void {
    this.#documentStart = this.#entryTerms.length;
    this.#documentEnds.push(this.#documentStart);
  }

  /** The arrays that `SegmentField` reads. */
  finish(field: Field): Arrays {
    const terms = this.#entryTerms.view();
    const counts = this.#entryCounts.view();
    const ends = this.#documentEnds.view();
    const content = new Uint8Array(this.#content.view());

    const postingOffsets = new Uint32Array(this.size + 1);
    for (let entry = 0; entry < terms.length; entry++) postingOffsets[terms[entry] + 1]++;
    const next = accumulate(postingOffsets).slice();
    const postingDocuments = new Uint16Array(terms.length);
    const postingCounts = new Uint32Array(terms.length);
    const occurrences = new Uint32Array(this.size);
    const bagOffsets = new Uint32Array(ends.length + 1);
    const bagTerms = new Uint32Array(terms.length);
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
      ...stringArrays(`${field}.keys`, [...this.#numbers.keys()]),
      [`${field}.postingOffsets`]: postingOffsets,
      [`${field}.postingDocuments`]: postingDocuments,
      [`${field}.postingCounts`]: postingCounts,
      [`${field}.occurrences`]: occurrences,
      [`${field}.content`]: content,
      [`${field}.bagOffsets`]: bagOffsets,
      [`${field}.bagTerms`]: bagTerms.subarray(0, bagOffsets[ends.length]),
    };
  }
}
