import { isUtf8 } from "node:buffer";
import type { BadRecords } from "../input/bad-records.js";
import { mapLines, notUtf8, refuseBinary } from "../input/lines.js";
import type { Input } from "../input/open.js";
import { documentTooLong, LIMITS } from "../limits.js";
import type { SourceDocument } from "../records.js";

export function readTextLines(input: Input, bad: BadRecords): AsyncIterable<SourceDocument[]> {
  return mapLines(input, bad, (text, place) => ({ text, place }));
}

export function readIdLines(input: Input, bad: BadRecords): AsyncIterable<SourceDocument[]> {
  return mapLines(input, bad, (text, place) => ({ text, verbatim: true, place }));
}

const MOST_BYTES_PER_CHARACTER = 3;

/** The whole file as one document. */
export async function readWholeText(input: Input, id: string | undefined): Promise<SourceDocument> {
  const place = { file: input.file, line: 1 };
  refuseBinary(input);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of input.chunks) {
    size += chunk.length;
    if (size > LIMITS.documentCharacters * MOST_BYTES_PER_CHARACTER) throw documentTooLong(place);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const text = bytes.toString().replace(/^\ufeff/, "");
  if (!isUtf8(bytes)) throw notUtf8(input, text.slice(0, text.indexOf("\ufffd")).split("\n").length);
  return { id, text, place };
}
