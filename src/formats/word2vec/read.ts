/** Vectors in word2vec's text and binary formats, and GloVe's, which is the text format without its first line. */

import { isUtf8 } from "node:buffer";
import { MedsemError, type Place } from "../../errors.js";
import { counted, formatCount } from "../../wording.js";
import { BadRecords, badInput, type SkipOptions } from "../input/bad-records.js";
import { detached } from "../input/detached.js";
import { mapLines } from "../input/lines.js";
import { type Input, type Source, streamInput } from "../input/open.js";
import { LIMITS, overLimit } from "../limits.js";

export interface KeyedVector {
  key: string;
  vector: Float32Array;
}

interface Header {
  count: number;
  dimensions: number;
  bytes: number;
}

const FASTTEXT_MAGIC = "ba164f2f";
const SPACE = 32;

/** Streams vectors in batches. Of several with one key, the first is kept. */
export function readVectors(source: Source, options: SkipOptions = {}): AsyncIterable<KeyedVector[]> {
  return streamInput(source, { encodingFlag: false, ...options }, (input) => readUnique(input, options));
}

async function* readUnique(input: Input, options: SkipOptions): AsyncGenerator<KeyedVector[]> {
  const { file } = input;
  const header = readHeader(input);
  const bad = new BadRecords(file, options);
  const keys = new Set<string>();
  let read = 0;
  for await (const vectors of header && isBinary(input, header)
    ? readBinary(input, header, bad)
    : readText(input, header, bad)) {
    read += vectors.length;
    const fresh = vectors.filter(({ key }) => !keys.has(key) && keys.add(key));
    if (fresh.length > 0) yield fresh;
  }
  bad.finish(read);
  if (read === 0) throw badInput("The file holds no vector.", { file });
  if (header && read + bad.count !== header.count) {
    throw badInput(
      `The first line promises ${counted(header.count, "vector")}, but there are ${formatCount(read + bad.count)}. Check that the file is whole.`,
      { file },
    );
  }
  if (read > keys.size)
    options.onWarning?.(`${file}: Left out ${counted(read - keys.size, "vector")} whose key came earlier.`);
}

function readHeader({ file, head }: Input): Header | undefined {
  if (head.toString("hex", 0, 4) === FASTTEXT_MAGIC || head[0] === 0x80) {
    throw new MedsemError(
      "unsupported",
      "This is a fastText or gensim model. Save its vectors in word2vec's format.",
      { file },
    );
  }
  const line = /^(?:\xef\xbb\xbf)?\s*(\d+)[ \t]+(\d+)[ \t]*(?:\r\n?|\n)/.exec(head.toString("latin1"));
  if (!line) return undefined;
  return {
    count: Number(line[1]),
    dimensions: checkedDimensions(Number(line[2]), { file, line: 1 }),
    bytes: line[0].length,
  };
}

function checkedDimensions(dimensions: number, place: Place): number {
  if (dimensions > LIMITS.vectorDimensions)
    throw overLimit("The vector", LIMITS.vectorDimensions, "dimensions", "Check the file's format.", place);
  if (dimensions === 0) throw badInput("This is not word2vec's format: a key, then its numbers.", place);
  return dimensions;
}

function isBinary({ head, extension }: Input, { bytes, dimensions }: Header): boolean {
  const afterKey = head.toString("latin1", bytes).replace(/^\s*[^ \t]*[ \t]/, "");
  const [line] = afterKey.split(/[\r\n]/, 1);
  if (/^[\d.eE+\- \t]+$/.test(line) && line.trim().split(/\s+/).length === dimensions) return false;
  return (
    (extension === ".bin" && line.length < 4 * dimensions) ||
    /[^\t\r\n -~]/.test(afterKey.slice(0, 4 * dimensions))
  );
}

function readText(input: Input, header: Header | undefined, bad: BadRecords): AsyncIterable<KeyedVector[]> {
  let dimensions = header?.dimensions;
  let atHeader = header !== undefined;
  return mapLines(input, bad, (text, place) => {
    if (atHeader) {
      atHeader = false;
      return undefined;
    }
    const fields = text.split(/[ \t]+/).filter(Boolean);
    // Some published files have keys with spaces, such as ". . .". More numbers than expected are no such key.
    const spare = Math.max(1, fields.length - (dimensions ?? fields.length));
    const keyLength = fields.slice(1, spare).some((field) => Number.isNaN(Number(field))) ? spare : 1;
    const key = fields.slice(0, keyLength).join(" ");
    const values = fields.slice(keyLength);
    dimensions ??= checkedDimensions(values.length, place);
    if (values.length !== dimensions) {
      throw badInput(
        `Expected a key and ${counted(dimensions, "number")}, not ${formatCount(values.length)}. Correct the line, or remove it.`,
        place,
      );
    }
    const vector = new Float32Array(dimensions);
    for (let index = 0; index < dimensions; index++) vector[index] = Number(values[index]);
    if (!vector.every(Number.isFinite))
      throw badInput(
        "The vector holds something other than finite numbers. Correct the line, or remove it.",
        place,
      );
    return { key: detached(key), vector };
  });
}

async function* readBinary(input: Input, header: Header, bad: BadRecords): AsyncGenerator<KeyedVector[]> {
  const cutShort = (number: number) =>
    badInput(`Vector ${formatCount(number)} is cut short or damaged. Check that the file is whole.`, {
      file: input.file,
    });
  let bytes = Buffer.alloc(0);
  let at = header.bytes;
  let number = 0;
  for await (const chunk of input.chunks) {
    const used = Math.min(at, bytes.length);
    bytes = Buffer.concat([bytes.subarray(used), chunk]);
    at -= used;
    const vectors: KeyedVector[] = [];
    for (;;) {
      const space = bytes.indexOf(SPACE, at);
      if ((space < 0 ? bytes.length : space) - at > LIMITS.tokenCharacters) throw cutShort(number + 1);
      const end = space + 1 + 4 * header.dimensions;
      if (space < 0 || end > bytes.length) break;
      const key = bytes.subarray(at, space);
      const vector = floatsAt(bytes, space + 1, header.dimensions);
      number++;
      // The line break between records is optional.
      if (isUtf8(key) && vector.every(Number.isFinite))
        vectors.push({ key: key.toString().replace(/^\n/, ""), vector });
      else
        bad.report(
          `Vector ${formatCount(number)} has a key that is not UTF-8, or a number that is not finite. Save the vectors again.`,
          undefined,
        );
      at = end;
    }
    yield vectors;
  }
  if (bytes.subarray(at).toString().trim()) throw cutShort(number + 1);
}

function floatsAt(bytes: Buffer, start: number, length: number): Float32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset + start, 4 * length);
  const vector = new Float32Array(length);
  for (let index = 0; index < length; index++) vector[index] = view.getFloat32(4 * index, true);
  return vector;
}
