/** ClickHouse's RowBinary format. All text travels in it, so none is ever escaped into SQL. */

export class RowWriter {
  #bytes: Buffer = Buffer.allocUnsafe(2 ** 12);
  #length: number = 0;

  get bytes(): Buffer {
    return this.#bytes.subarray(0, this.#length);
  }

  uint8(value: number): this {
    const at = this.#advance(1);
    this.#bytes[at] = value;
    return this;
  }

  uint32(value: number): this {
    const at = this.#advance(4);
    this.#bytes.writeUInt32LE(value, at);
    return this;
  }

  uint64(value: number | bigint): this {
    const at = this.#advance(8);
    this.#bytes.writeBigUInt64LE(BigInt(value), at);
    return this;
  }

  string(text: string): this {
    return this.array(Buffer.from(text));
  }

  /** `width` elements of `values` make one element of the column's array. */
  array(values: Uint8Array | Uint32Array, width: number = 1): this {
    let rest = values.length / width;
    for (; rest >= 0x80; rest >>>= 7) this.uint8((rest & 0x7f) | 0x80);
    const at = this.uint8(rest).#advance(values.byteLength);
    this.#bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), at);
    return this;
  }

  #advance(bytes: number): number {
    if (this.#length + bytes > this.#bytes.length)
      this.#bytes = Buffer.concat([this.bytes], 2 * (this.#length + bytes));
    this.#length += bytes;
    return this.#length - bytes;
  }
}

export class RowReader {
  readonly #bytes: Buffer;
  #at: number = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** Calls `read` once for each row. */
  map<Row>(read: (row: RowReader) => Row): Row[] {
    const rows: Row[] = [];
    while (this.#at < this.#bytes.length) rows.push(read(this));
    return rows;
  }

  uint8(): number {
    return this.#bytes.readUInt8(this.#advance(1));
  }

  uint32(): number {
    return this.#bytes.readUInt32LE(this.#advance(4));
  }

  uint64(): bigint {
    return this.#bytes.readBigUInt64LE(this.#advance(8));
  }

  /** A UInt64 that is known to fit a number. */
  count(): number {
    return this.uint32() + 2 ** 32 * this.uint32();
  }

  string(): string {
    return this.#bytes.toString("utf8", this.#advance(this.#length()), this.#at);
  }

  /** An Array(UInt64), as the low and then the high half of each element. */
  halves(): Uint32Array {
    const halves = new Uint32Array(2 * this.#length());
    this.#bytes.copy(new Uint8Array(halves.buffer), 0, this.#advance(halves.byteLength), this.#at);
    return halves;
  }

  #length(): number {
    let length = 0;
    for (let scale = 1; ; scale *= 0x80) {
      const byte = this.uint8();
      length += (byte & 0x7f) * scale;
      if (byte < 0x80) return length;
    }
  }

  #advance(bytes: number): number {
    if (this.#at + bytes > this.#bytes.length) throw new RangeError("A shard's answer was cut short.");
    this.#at += bytes;
    return this.#at - bytes;
  }
}
