import { IntList } from "../numeric/int-list.js";
import type { Arrays } from "./array-file.js";
import { decodeStrings, TERMINATOR } from "./string-table.js";

const TERMINATOR_BYTE = TERMINATOR.charCodeAt(0);

/** Numbers strings by first appearance. It holds them as a `StringTable` does, so they pass between the two undecoded. */
export class StringSet {
  #bytes: Buffer = Buffer.alloc(4096);
  readonly #offsets = new IntList();
  /** Each slot is a string's hash and its number plus one. */
  #slots: Int32Array = new Int32Array(1024);

  constructor() {
    this.#offsets.push(0);
  }

  get size(): number {
    return this.#offsets.length - 1;
  }

  add(text: string): number {
    const start = this.#makeRoom(3 * text.length + 1);
    const end = start + this.#bytes.write(text, start);
    this.#bytes[end] = TERMINATOR_BYTE;
    return this.#number(this.#bytes, start, end + 1);
  }

  /** The number of each string in the two arrays of a table. */
  addTable(offsets: Uint32Array, bytes: Uint8Array): Uint32Array {
    const numbers = new Uint32Array(offsets.length - 1);
    for (let at = 0; at < numbers.length; at++)
      numbers[at] = this.#number(bytes, offsets[at], offsets[at + 1]);
    return numbers;
  }

  all(): string[] {
    return decodeStrings(this.#offsets.view(), this.#bytes);
  }

  /** The arrays of a table of these strings, in this order. */
  arrays(name: string, numbers: Uint32Array): Arrays {
    const [from, source] = [this.#offsets.values, this.#bytes];
    const offsets = new Uint32Array(numbers.length + 1);
    for (let at = 0; at < numbers.length; at++)
      offsets[at + 1] = offsets[at] + from[numbers[at] + 1] - from[numbers[at]];
    const bytes = Buffer.alloc(offsets[numbers.length]);
    for (let at = 0; at < numbers.length; at++)
      copy(source, from[numbers[at]], bytes, offsets[at], offsets[at + 1]);
    return { [`${name}.offsets`]: offsets, [`${name}.bytes`]: bytes };
  }

  #number(bytes: Uint8Array, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[at], 0x9e3779b1);
    const slots = this.#slots;
    let slot = homeSlot(slots, hash);
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1))
      if (slots[slot] === hash && this.#equals(slots[slot + 1] - 1, bytes, start, end))
        return slots[slot + 1] - 1;
    const to = this.#makeRoom(end - start);
    copy(bytes, start, this.#bytes, to, to + end - start);
    this.#offsets.push(to + end - start);
    slots[slot] = hash;
    slots[slot + 1] = this.size;
    if (4 * this.size > slots.length) this.#grow();
    return this.size - 1;
  }

  #equals(number: number, bytes: Uint8Array, start: number, end: number): boolean {
    const [offsets, own] = [this.#offsets.values, this.#bytes];
    if (offsets[number + 1] - offsets[number] !== end - start) return false;
    for (let at = start, other = offsets[number]; at < end; at++, other++)
      if (bytes[at] !== own[other]) return false;
    return true;
  }

  /** Returns where the next string will start. */
  #makeRoom(bytes: number): number {
    const end = this.#offsets.values[this.size];
    if (end + bytes > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * (end + bytes));
    return end;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = homeSlot(slots, old[from]);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.#slots = slots;
  }
}

function homeSlot(slots: Int32Array, hash: number): number {
  return (hash ^ (hash >>> 16)) & (slots.length - 2);
}

/** For a few bytes, a loop is quicker than a call into the runtime. */
function copy(source: Uint8Array, from: number, target: Uint8Array, start: number, end: number): void {
  for (let at = start; at < end; at++) target[at] = source[from + at - start];
}
