import { compareText } from "../numeric/order.js";
import type { ArrayFile, Arrays } from "./array-file.js";
import { bytesOf, type PagedArray } from "./paged-array.js";

/** Each string ends in this, so that a table of one-line strings decodes in a single call. */
export const TERMINATOR: string = "\n";

/** The two arrays that store a list of strings under `name`. */
export function stringArrays(name: string, strings: readonly string[]): Arrays {
  const joined = strings.length === 0 ? "" : strings.join(TERMINATOR) + TERMINATOR;
  const bytes = Buffer.from(joined);
  const isAscii = bytes.length === joined.length;
  const offsets = new Uint32Array(strings.length + 1);
  for (let at = 0; at < strings.length; at++) {
    offsets[at + 1] = offsets[at] + (isAscii ? strings[at].length : Buffer.byteLength(strings[at])) + 1;
  }
  return { [`${name}.offsets`]: offsets, [`${name}.bytes`]: bytes };
}

export function decodeStrings(offsets: Uint32Array, bytes: Buffer): string[] {
  const length = offsets.length - 1;
  const lines = bytes.toString("utf8", 0, offsets[length]).split(TERMINATOR);
  lines.pop();
  if (lines.length === length) return lines;
  return Array.from({ length }, (_, at) => bytes.toString("utf8", offsets[at], offsets[at + 1] - 1));
}

export class StringTable {
  readonly length: number;
  readonly #offsets: PagedArray<Uint32Array>;
  readonly #bytes: PagedArray<Uint8Array>;
  #buffer: Buffer | undefined;

  constructor(file: ArrayFile, name: string) {
    this.#offsets = file.array(`${name}.offsets`, Uint32Array);
    this.#bytes = file.array(`${name}.bytes`, Uint8Array);
    this.length = this.#offsets.length - 1;
  }

  at(index: number): string {
    const offsets = this.#offsets.load(index, index + 2);
    const bytes = this.#bytes.load(offsets[index], offsets[index + 1]);
    this.#buffer ??= bytesOf(bytes);
    return this.#buffer.toString("utf8", offsets[index], offsets[index + 1] - 1);
  }

  /** Like `at`, but keeps nothing in memory. */
  read(index: number): string {
    return bytesOf(this.#bytes.read(this.#offsets.at(index), this.#offsets.at(index + 1) - 1)).toString();
  }

  /** Like `read`, for about `count` calls. If they are many, it reads the whole table at once. */
  reader(count: number): (index: number) => string {
    if (count < this.length / 16) return (index) => this.read(index);
    const [offsets, bytes] = this.encoded();
    return (index) => bytes.toString("utf8", offsets[index], offsets[index + 1] - 1);
  }

  all(): string[] {
    return decodeStrings(...this.encoded());
  }

  encoded(): [offsets: Uint32Array, bytes: Buffer] {
    return [this.#offsets.all(), bytesOf(this.#bytes.read())];
  }

  /** In a sorted table, the first position whose string is not before `text`. */
  lowerBound(text: string): number {
    let low = 0;
    for (let high = this.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.#compare(middle, text) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** In a sorted table, the position of `text`, or -1. */
  indexOf(text: string): number {
    const at = this.lowerBound(text);
    return at < this.length && this.#compare(at, text) === 0 ? at : -1;
  }

  /** ASCII is compared as it lies, since decoding a string costs more than the rest of a search. */
  #compare(index: number, text: string): number {
    const offsets = this.#offsets.load(index, index + 2);
    const start = offsets[index];
    const length = offsets[index + 1] - 1 - start;
    const bytes = this.#bytes.load(start, start + length);
    for (let at = 0; at < length && at < text.length; at++) {
      if (bytes[start + at] > 0x7f) return compareText(this.at(index), text);
      if (bytes[start + at] !== text.charCodeAt(at)) return bytes[start + at] - text.charCodeAt(at);
    }
    return length - text.length;
  }
}
