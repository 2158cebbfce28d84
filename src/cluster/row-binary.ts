/** ClickHouse's RowBinary format. All text travels in it, so none is ever escaped into SQL. */

export class RowWriter {
  #bytes: Buffer;
  #length: number = 0;

  constructor(expectedBytes: number = 2 ** 12) {
    this.#bytes = Buffer.allocUnsafe(Math.ceil(expectedBytes));
  }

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
    const bytes = Buffer.byteLength(text);
    const at = this.length(bytes).#advance(bytes);
    this.#bytes.write(text, at);
    return this;
  }

  /** Starts an array, whose elements are written next. */
  length(elements: number): this {
    let rest = elements;
    for (; rest >= 0x80; rest >>>= 7) this.uint8((rest & 0x7f) | 0x80);
    return this.uint8(rest);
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

  /** An Array(UInt8). */
  bytes(): Uint8Array {
    return this.#bytes.subarray(this.#advance(this.#length()), this.#at);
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
