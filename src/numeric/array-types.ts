export type NumberArray =
  Uint8Array | Int8Array | Int16Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

export interface ArrayType<T extends NumberArray> {
  new (length: number): T;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}
