import type { ArrayType, NumberArray } from "./array-types.js";

/** Lends large arrays to one job after another, since fresh memory costs more than the work done in it. */
export class Arena {
  readonly #buffers = new Map<string, ArrayBuffer>();

  /** It shares its memory with the last array of this name, and may hold any values. */
  array<T extends NumberArray>(name: string, type: ArrayType<T>, length: number): T {
    const bytes = length * type.BYTES_PER_ELEMENT;
    let buffer = this.#buffers.get(name);
    if (!buffer || buffer.byteLength < bytes) buffer = new ArrayBuffer(2 * bytes);
    this.#buffers.set(name, buffer);
    return new type(buffer, 0, length);
  }
}
