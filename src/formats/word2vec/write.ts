import type { KeyedVector } from "./read.js";

export interface VectorLayout {
  count: number;
  dimensions: number;
  binary?: boolean;
}

const CHUNK_BYTES = 2 ** 20;

/** The bytes of a word2vec file, to be piped. A key ends at a space, so spaces in keys become underscores. */
export async function* vectorBytes(
  vectors: Iterable<KeyedVector> | AsyncIterable<KeyedVector>,
  { count, dimensions, binary }: VectorLayout,
): AsyncGenerator<Buffer> {
  let pending: Buffer[] = [Buffer.from(`${count} ${dimensions}\n`)];
  let size = 0;
  let written = 0;
  for await (const { key, vector } of vectors) {
    if (vector.length !== dimensions)
      throw new RangeError(`Expected ${dimensions} dimensions, not ${vector.length}.`);
    const start = `${key.replace(/\s+/g, "_")} `;
    const record = binary
      ? binaryRecord(start, vector)
      : Buffer.from(`${start}${Array.from(vector, floatText).join(" ")}\n`);
    pending.push(record);
    size += record.length;
    written++;
    if (size < CHUNK_BYTES) continue;
    yield Buffer.concat(pending);
    pending = [];
    size = 0;
  }
  if (written !== count) throw new RangeError(`Expected ${count} vectors, not ${written}.`);
  yield Buffer.concat(pending);
}

function binaryRecord(start: string, vector: Float32Array): Buffer {
  const record = Buffer.allocUnsafe(Buffer.byteLength(start) + 4 * vector.length + 1);
  let at = record.write(start);
  for (const value of vector) at = record.writeFloatLE(value, at);
  record.write("\n", at);
  return record;
}

/** Nine digits give back any 32-bit float exactly. */
function floatText(value: number): string {
  return value.toPrecision(9);
}
