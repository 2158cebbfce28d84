/** Memory that the SIMD kernels can reach and threads can share. The kernels' source is in kernels/. */

import { readFileSync } from "node:fs";
import { builtFile } from "../package.js";
import type { ArrayType, NumberArray } from "./array-types.js";

export interface SharedMemory {
  readonly buffer: SharedArrayBuffer;
  grow(pages: number): number;
}

/** Node has WebAssembly, but TypeScript declares it only for browsers. */
declare const WebAssembly: {
  Memory: new (limits: { initial: number; maximum: number; shared: true }) => SharedMemory;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Kernels };
};

/** An array is passed as its `byteOffset`. */
export interface Kernels {
  addRows(
    out: number,
    ids: number,
    weights: number,
    weightStep: number,
    count: number,
    dense: number,
    width: number,
  ): void;
  sumByteRows(
    out: number,
    ids: number,
    weights: number,
    count: number,
    rows: number,
    scales: number,
    width: number,
  ): void;
  scanRows(out: number, query: number, rows: number, scales: number, count: number, width: number): void;
  findRuns(text: number, length: number, edges: number, hashes: number): number;
  sumBags(sums: number, marks: number, bags: number, weights: number, count: number): void;
  takeRow(ids: number, values: number, sums: number, marks: number, width: number): number;
  addBags(
    sums: number,
    documents: number,
    count: number,
    bagOffsets: number,
    bags: number,
    weights: number,
  ): void;
  weighRow(
    ids: number,
    values: number,
    sums: number,
    shares: number,
    size: number,
    smoothing: number,
    keep: number,
    histogram: number,
  ): number;
}

/** The kernels take dense rows of a multiple of this many values. */
export const STRIP: number = 32;

const PAGE = 65_536;
const MOST_PAGES = 32_767;
const ALIGNMENT = 128;

let compiled: object | undefined;

export function kernelsFor(memory: SharedMemory): Kernels {
  compiled ??= new WebAssembly.Module(readFileSync(builtFile("kernels.wasm")));
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports;
}

export class Workspace {
  readonly memory: SharedMemory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
  readonly kernels: Kernels = kernelsFor(this.memory);
  /** The first page holds the kernels' own constants. */
  #end: number = PAGE;

  /** A new array of zeros, which lasts as long as the workspace. */
  array<T extends NumberArray>(type: ArrayType<T>, length: number): T {
    const start = this.#end;
    this.#end += roundUp(length * type.BYTES_PER_ELEMENT, ALIGNMENT);
    const lacking = this.#end - this.memory.buffer.byteLength;
    if (lacking > 0) this.memory.grow(Math.ceil(lacking / PAGE));
    return new type(this.memory.buffer, start, length);
  }

  copy<T extends NumberArray>(type: ArrayType<T>, values: ArrayLike<number>): T {
    const array = this.array(type, values.length);
    array.set(values);
    return array;
  }
}

export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
