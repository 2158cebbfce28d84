import { isUtf8 } from "node:buffer";
import type { MedsemError, Place } from "../../errors.js";
import { LIMITS, overLimit } from "../limits.js";
import { type BadRecords, badInput } from "./bad-records.js";
import type { Input } from "./open.js";

export interface LineBatch {
  /** The number of the first line, from 1. */
  first: number;
  lines: string[];
}

const LF = 10;
const CR = 13;
const SPACE = 32;

export function notUtf8({ file, encodingFlag }: Input, line?: number): MedsemError {
  const advice = encodingFlag
    ? `Name its encoding with ${encodingFlag}, such as windows-1252 or utf-16.`
    : "Save it as UTF-8.";
  return badInput(`This is not UTF-8 text. ${advice}`, { file, line });
}

/** The start of the text, good enough to tell a format by. */
export function headText(input: Input): string {
  return input.head.toString().trimStart();
}

const BYTES_PER_PADDING = 8;

/** Zero bytes pass for UTF-8. A run here and there pads a database's field, but many mean UTF-16. */
export function refuseBinary(input: Input): void {
  const { head } = input;
  const runs = head.toString("latin1").match(/\0+/g)?.length ?? 0;
  if (runs > 1 && runs * BYTES_PER_PADDING > head.length) throw notUtf8(input);
}

/**
 * The lines of a file, without their ends (LF, CRLF or CR) and byte-order marks, and with spaces for zero bytes.
 * Where each line is a record, pass `bad`: a line that is not UTF-8 is then reported to it and left blank.
 */
export async function* readLines(input: Input, bad?: BadRecords): AsyncGenerator<LineBatch> {
  refuseBinary(input);
  const { file } = input;
  let first = 1;
  let open: Buffer[] = [];
  let openBytes = 0;
  let afterCr = false;
  for await (const whole of inPieces(input.chunks)) {
    const chunk: Buffer = afterCr && whole[0] === LF ? whole.subarray(1) : whole;
    afterCr = chunk.at(-1) === CR;
    const end = endOfLastLine(chunk);
    if (end > 0) {
      const lines = decodeLines(Buffer.concat([...open, chunk.subarray(0, end)]), input, first, bad);
      yield { first, lines };
      first += lines.length;
      open = [];
      openBytes = 0;
    }
    open.push(chunk.subarray(end));
    openBytes += chunk.length - end;
    if (openBytes > LIMITS.lineBytes) {
      throw overLimit("The line", LIMITS.lineBytes, "bytes", "Put each record on a line of its own.", {
        file,
        line: first,
      });
    }
  }
  if (openBytes > 0) yield { first, lines: decodeLines(Buffer.concat(open), input, first, bad) };
}

/** The strings of a small batch are freed young, which costs the garbage collector far less. */
const PIECE_BYTES = 2 ** 17;

async function* inPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield chunk.subarray(at, at + PIECE_BYTES);
  }
}

/** Calls `visit` for each line that is not blank. For small files. */
export async function forEachLine(input: Input, visit: (text: string, place: Place) => void): Promise<void> {
  for await (const { first, lines } of readLines(input)) {
    lines.forEach((text, index) => {
      if (!isBlank(text)) visit(text, { file: input.file, line: first + index });
    });
  }
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

function endOfLastLine(chunk: Buffer): number {
  const end = chunk.lastIndexOf(LF) + 1;
  return end + chunk.subarray(end).lastIndexOf(CR) + 1;
}

/** Each line is decoded on its own, so that a string kept from it does not hold the whole chunk in memory. */
function decodeLines(bytes: Buffer, input: Input, first: number, bad: BadRecords | undefined): string[] {
  const valid = isUtf8(bytes);
  for (let at = bytes.indexOf(0); at >= 0; at = bytes.indexOf(0, at)) bytes[at] = SPACE;
  const find = (byte: number, from: number) => {
    const found = bytes.indexOf(byte, from);
    return found < 0 ? bytes.length : found;
  };
  const lines: string[] = [];
  let lf = -1;
  let cr = -1;
  for (let start = 0; start < bytes.length; ) {
    if (lf < start) lf = find(LF, start);
    if (cr < start) cr = find(CR, start);
    const end = Math.min(lf, cr);
    if (valid || isUtf8(bytes.subarray(start, end))) {
      // Files that were joined end to end have a byte-order mark at the start of each.
      const marked = bytes[start] === 0xef && bytes[start + 1] === 0xbb && bytes[start + 2] === 0xbf;
      lines.push(bytes.toString("utf8", marked ? start + 3 : start, end));
    } else {
      const error = notUtf8(input, first + lines.length);
      if (!bad) throw error;
      bad.add(error);
      lines.push("");
    }
    start = lf === end + 1 ? end + 2 : end + 1;
  }
  return lines;
}

/** A reader of a format whose records span lines. It hands its records to the `emit` that it was made with. */
export interface LineParser {
  line(text: string, line: number): void;
  end?(): void;
}

/** Runs a parser over a file, and yields its records in batches. */
export async function* parseLines<Item>(
  input: Input,
  makeParser: (emit: (item: Item) => void) => LineParser,
): AsyncGenerator<Item[]> {
  const items: Item[] = [];
  const parser = makeParser((item) => items.push(item));
  for await (const { first, lines } of readLines(input)) {
    for (let index = 0; index < lines.length; index++) parser.line(lines[index], first + index);
    yield items.splice(0);
  }
  parser.end?.();
  yield items;
}

/** Reads a format of one record a line. `parse` throws on a bad record, and gives nothing for a line to pass over. */
export async function* mapLines<Item>(
  input: Input,
  bad: BadRecords,
  parse: (text: string, place: Place) => Item | undefined,
): AsyncGenerator<Item[]> {
  for await (const { first, lines } of readLines(input, bad)) {
    const items: Item[] = [];
    for (let index = 0; index < lines.length; index++) {
      if (isBlank(lines[index])) continue;
      try {
        const item = parse(lines[index], { file: input.file, line: first + index });
        if (item !== undefined) items.push(item);
      } catch (error) {
        bad.add(error);
      }
    }
    yield items;
  }
}
