import type { ArrayType, NumberArray } from "../numeric/array-types.js";

export const PAGE_BYTES = 16_384;

/** Fills `bytes` with the pages that start at `firstPage`. */
export type PageReader = (bytes: Uint8Array, firstPage: number) => void;

/**
 * An array on disk whose pages are read when first touched. It stands in for mmap, which Node
 * lacks: the system gives the backing buffer real memory only where a page has been read.
 */
export class PagedArray<T extends NumberArray> {
  readonly length: number;
  readonly #type: ArrayType<T>;
  readonly #readPages: PageReader;
  readonly #perPage: number;
  readonly #loaded: Uint8Array;
  #missingPages: number;
  #values: T | undefined;

  constructor(type: ArrayType<T>, length: number, readPages: PageReader) {
    this.length = length;
    this.#type = type;
    this.#readPages = readPages;
    this.#perPage = PAGE_BYTES / type.BYTES_PER_ELEMENT;
    this.#missingPages = Math.ceil(length / this.#perPage);
    this.#loaded = new Uint8Array(this.#missingPages);
  }

  at(index: number): number {
    return this.load(index, index + 1)[index];
  }

  range(start: number, end: number): T {
    return this.load(start, end).subarray(start, end) as T;
  }

  all(): T {
    return this.load(0, this.length);
  }

  /** The whole backing array, of which only `start` to `end` is sure to be filled. */
  load(start: number, end: number): T {
    this.#values ??= new this.#type(this.length);
    if (this.#missingPages === 0 || start >= end) return this.#values;
    const endPage = Math.ceil(end / this.#perPage);
    for (let page = Math.floor(start / this.#perPage); page < endPage; page++) {
      if (this.#loaded[page]) continue;
      const first = page;
      while (page + 1 < endPage && !this.#loaded[page + 1]) page++;
      const pages = this.#values.subarray(first * this.#perPage, (page + 1) * this.#perPage);
      this.#readPages(bytesOf(pages), first);
      this.#loaded.fill(1, first, page + 1);
      this.#missingPages -= page + 1 - first;
    }
    return this.#values;
  }

  /** Reads a range without keeping it, for data that a scan passes over once. */
  read(start: number = 0, end: number = this.length): T {
    const firstPage = Math.floor(start / this.#perPage);
    const from = firstPage * this.#perPage;
    const pages = new this.#type(
      Math.min(this.length, Math.ceil(end / this.#perPage) * this.#perPage) - from,
    );
    this.#readPages(bytesOf(pages), firstPage);
    return pages.subarray(start - from, end - from) as T;
  }

  /** Reads the whole array into memory that the caller provides. */
  readInto(target: T): T {
    this.#readPages(bytesOf(target.subarray(0, this.length)), 0);
    return target;
  }
}

export function bytesOf(values: NumberArray): Buffer {
  return Buffer.from(values.buffer, values.byteOffset, values.byteLength);
}
