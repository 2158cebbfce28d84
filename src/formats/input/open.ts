/** Opens a file, standard input or an upload as a stream of UTF-8 bytes, gzipped or not. */

import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createGunzip, type ZlibOptions } from "node:zlib";
import { MedsemError, systemCode } from "../../errors.js";
import { systemFault } from "../../system-errors.js";
import { quoted } from "../../wording.js";
import { LIMITS, overLimit } from "../limits.js";
import { badInput, type ReadOptions } from "./bad-records.js";
import { refusePacked } from "./unreadable.js";

/** A path, `-` for standard input, or content in memory. */
export type Source = string | { name: string; bytes: Uint8Array };

export interface Input {
  /** What messages call the file. */
  readonly file: string;
  /** In lower case, with its dot and without `.gz`. */
  readonly extension: string;
  /** The flag that names its encoding, if there is one. */
  readonly encodingFlag: string | false;
  /** The first bytes, from which to tell the format. */
  readonly head: Buffer;
  /** All the bytes, the head among them. They can be read once. */
  readonly chunks: AsyncIterable<Buffer>;
  /** Set when the content can also be read at any position of this file. */
  readonly path?: string;
  close(): Promise<void>;
}

export interface OpenOptions extends Pick<ReadOptions, "encoding" | "encodingFlag"> {
  /** Sees the bytes as they are stored. */
  onBytes?: (chunk: Buffer) => void;
}

const CHUNK_BYTES = 2 ** 20;
const HEAD_BYTES = 4096;

/** Tells a file from the items that a program may give in place of one. */
export function isSource(source: Source | readonly unknown[]): source is Source {
  return !Array.isArray(source);
}

/** What messages call a source. */
export function sourceName(source: Source): string {
  if (typeof source !== "string") return source.name;
  return source === "-" ? "standard input" : source;
}

export function extensionOf(file: string): string {
  return extname(file.toLowerCase().replace(/\.gz$/, ""));
}

export function isZip(head: Buffer): boolean {
  return head.toString("latin1", 0, 4) === "PK\x03\x04";
}

export function isParquet(head: Buffer): boolean {
  return head.toString("latin1", 0, 5) === "PAR1\x15";
}

export async function openInput(
  source: Source,
  { encoding, encodingFlag = "--encoding", onBytes }: OpenOptions = {},
): Promise<Input> {
  const file = sourceName(source);
  const path = typeof source === "string" && source !== "-" ? source : undefined;
  const stats = path === undefined ? undefined : await stat(path).catch((error) => fail(error, file));
  const size = stats?.isFile() ? stats.size : undefined;
  const stored = storedChunks(source, size, onBytes);
  const close = async () => void (await stored.return());
  try {
    let content = await peek(stored);
    const gzipped = content.head[0] === 0x1f && content.head[1] === 0x8b;
    if (gzipped) content = await peek(gunzipped(content.chunks, file));
    refusePacked(content.head, file);
    if (
      encoding !== undefined &&
      !/^utf-?8(-sig)?$/i.test(encoding) &&
      !isZip(content.head) &&
      !isParquet(content.head)
    ) {
      content = await peek(transcoded(content.chunks, encoding, encodingFlag));
    }
    const seekable = size !== undefined && !gzipped;
    return {
      file,
      encodingFlag,
      extension: extensionOf(file),
      ...content,
      path: seekable ? path : undefined,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Streams what `read` makes of a source, which is closed however the reading ends. */
export async function* streamInput<Item>(
  source: Source,
  options: OpenOptions,
  read: (input: Input) => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  const input = await openInput(source, options);
  try {
    yield* read(input);
  } finally {
    await input.close();
  }
}

export async function withInput<Result>(
  source: Source,
  options: OpenOptions,
  read: (input: Input) => Promise<Result>,
): Promise<Result> {
  const input = await openInput(source, options);
  try {
    return await read(input);
  } finally {
    await input.close();
  }
}

/** All the bytes at once, for formats that cannot be streamed. */
export async function wholeBytes(input: Input, advice: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input.chunks) {
    size += chunk.length;
    if (size > LIMITS.wholeFileBytes) {
      throw overLimit("The file", LIMITS.wholeFileBytes, "bytes", advice, { file: input.file });
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Throws a system error on `file` in the user's terms. */
export function fail(error: unknown, file: string): never {
  const fault = systemFault(error);
  if (!fault?.usage) throw error;
  const missing = ["ENOENT", "ENOTDIR"].includes(systemCode(error) ?? "");
  const message = missing
    ? "There is no such file. Check the path."
    : fault.advice[0].toUpperCase() + fault.advice.slice(1);
  throw new MedsemError(missing ? "missing-file" : "bad-input", message, { file });
}

async function* storedChunks(
  source: Source,
  size: number | undefined,
  onBytes: OpenOptions["onBytes"],
): AsyncGenerator<Buffer, void> {
  try {
    for await (const chunk of await storedStream(source, size)) {
      onBytes?.(chunk);
      yield chunk;
    }
  } catch (error) {
    fail(error, sourceName(source));
  }
}

async function storedStream(
  source: Source,
  size: number | undefined,
): Promise<AsyncIterable<Buffer> | Buffer[]> {
  if (source === "-") return process.stdin;
  if (typeof source !== "string") {
    const bytes = Buffer.from(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length);
    return Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, index) =>
      bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
    );
  }
  // A stream for each of a folder's many small files would cost more than reading them.
  if (size !== undefined && size < CHUNK_BYTES) return [await readFile(source)];
  return createReadStream(source, { highWaterMark: CHUNK_BYTES });
}

async function peek(
  chunks: AsyncGenerator<Buffer, void>,
): Promise<{ head: Buffer; chunks: AsyncGenerator<Buffer, void> }> {
  const taken: Buffer[] = [];
  let size = 0;
  while (size < HEAD_BYTES) {
    const next = await chunks.next();
    if (next.done) break;
    taken.push(next.value);
    size += next.value.length;
  }
  async function* replay(): AsyncGenerator<Buffer, void> {
    yield* taken;
    yield* chunks;
  }
  return { head: Buffer.concat(taken, Math.min(size, HEAD_BYTES)), chunks: replay() };
}

async function* gunzipped(chunks: AsyncIterable<Buffer>, file: string): AsyncGenerator<Buffer, void> {
  // Room for several chunks lets the thread pool inflate the next while this thread parses.
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES, highWaterMark: 4 * CHUNK_BYTES } as ZlibOptions);
  try {
    yield* pipeline(Readable.from(chunks, { highWaterMark: 1 }), gunzip, () => {});
  } catch (error) {
    if (!systemCode(error)?.startsWith("Z_")) throw error;
    throw badInput("The gzip data is cut short or damaged. Copy or download the file again.", { file });
  }
}

async function* transcoded(
  chunks: AsyncIterable<Buffer>,
  encoding: string,
  flag: string | false,
): AsyncGenerator<Buffer, void> {
  const { default: iconv } = await import("iconv-lite");
  if (!iconv.encodingExists(encoding)) {
    throw new MedsemError(
      "bad-option",
      `${flag || "The encoding"} ${quoted(encoding)} is unknown. Try windows-1252, utf-16 or gb18030.`,
    );
  }
  const decoder = iconv.getDecoder(encoding);
  let carried = "";
  for await (const chunk of chunks) {
    const text = carried + decoder.write(chunk);
    // Half of a surrogate pair cannot be encoded on its own.
    carried = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
    yield Buffer.from(text.slice(0, text.length - carried.length));
  }
  yield Buffer.from(carried + (decoder.end() ?? ""));
}
