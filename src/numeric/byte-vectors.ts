/** Many unit vectors at eight bits a value, and a scan of them all against one query. */

import { quantise } from "./dense.js";
import { roundUp, Workspace } from "./workspace.js";

/** Vector i is `scales[i]` times its `width` values. `width` is a multiple of 32. */
export interface ByteVectors {
  width: number;
  values: Int8Array;
  scales: Float32Array;
}

export function newByteVectors(count: number, width: number): ByteVectors {
  return { width, values: new Int8Array(count * width), scales: new Float32Array(count) };
}

export function setVector({ width, values, scales }: ByteVectors, row: number, vector: Float32Array): void {
  scales[row] = quantise(vector, values, row * width, 127);
}

export function vectorAt({ width, values, scales }: ByteVectors, row: number): Float32Array {
  const vector = new Float32Array(width);
  for (let at = 0; at < width; at++) vector[at] = scales[row] * values[row * width + at];
  return vector;
}

export function dotOfRows({ width, values, scales }: ByteVectors, first: number, second: number): number {
  let sum = 0;
  for (let at = 0; at < width; at++) sum += values[first * width + at] * values[second * width + at];
  return sum * scales[first] * scales[second];
}

/** Holds a copy of the vectors where the SIMD kernel can reach it. */
export class VectorScanner implements ByteVectors {
  readonly width: number;
  readonly values: Int8Array;
  readonly scales: Float32Array;
  readonly #space = new Workspace();
  readonly #products: Float32Array;
  readonly #query: Int16Array;

  constructor({ width, values, scales }: ByteVectors) {
    // The kernel takes rows four at a time.
    const rows = roundUp(scales.length, 4);
    this.width = width;
    this.values = this.#space.array(Int8Array, rows * width);
    this.values.set(values);
    this.scales = this.#space.array(Float32Array, rows).subarray(0, scales.length);
    this.scales.set(scales);
    this.#products = this.#space.array(Float32Array, rows);
    this.#query = this.#space.array(Int16Array, width);
  }

  /** The dot product of `vector` with each row. The next call overwrites the result. */
  scan(vector: Float32Array): Float32Array {
    const scale = quantise(vector, this.#query, 0, 32_767);
    const products = this.#products;
    this.#space.kernels.scanRows(
      products.byteOffset,
      this.#query.byteOffset,
      this.values.byteOffset,
      this.scales.byteOffset,
      products.length,
      this.width,
    );
    for (let row = 0; row < products.length; row++) products[row] *= scale;
    return products.subarray(0, this.scales.length);
  }
}
