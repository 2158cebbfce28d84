/** What a model stores of each input, so that later input is read the same way and gets ids that fit. */

import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { type CorpusFile, distinctNames } from "../formats/corpus/files.js";
import type { ColumnOptions } from "../formats/corpus/options.js";
import { fail, sourceName } from "../formats/input/open.js";
import { columnKey } from "../formats/table/columns.js";

export interface InputRecord {
  /** The file's name, after a folder or before a number if another input has the same. Ids such as `notes.csv:2` use it. */
  file: string;
  format: string;
  /** Of the bytes as stored. A folder's text files are hashed together, with their names. */
  sha256: string;
  bytes?: number;
  /** The columns that were named for it. Absent in models that were built without this record. */
  columns?: ColumnOptions;
  /** Some of its ids were those of other documents, and so were stored after the file's name. */
  sharedIds?: boolean;
  /** The version of each PubMed citation that is past its first. */
  versions?: Record<string, number>;
}

/** The columns that a model's documents were last read by. */
export function rememberedColumns(inputs: readonly InputRecord[]): ColumnOptions | undefined {
  return inputs.findLast(({ columns }) => columns)?.columns;
}

/** The records without what they tell of some documents: the name of a file that was one, or its version. */
export function withoutIds(inputs: readonly InputRecord[], ids: Iterable<string>): InputRecord[] {
  const gone = new Set(ids);
  const names = new Set([...gone].map((id) => basename(id)));
  return inputs
    .filter(({ file, format }) => format !== "text" || !names.has(basename(file).replace(NUMBERED, "")))
    .map(({ versions, ...record }) => {
      const kept = Object.entries(versions ?? {}).filter(([id]) => !gone.has(id));
      return kept.length > 0 ? { ...record, versions: Object.fromEntries(kept) } : record;
    });
}

/** What `freeName` adds. */
export const NUMBERED: RegExp = / \(\d+\)$/;

/** What the ids of one input are made from. */
export interface InputName {
  name: string;
  /** The earlier input of which this is a copy, or which it continues. */
  earlier?: InputRecord;
  /** Its id, should it be one document. */
  path?: string;
  /** It is a copy. */
  unchanged?: boolean;
}

/** `name`, or the first of `name (2)`, `name (3)` and so on that is not taken. It is taken from then on. */
export function freeName(name: string, taken: Set<string>): string {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} (${number})`;
  taken.add(free);
  return free;
}

/**
 * Names each file, by what messages call it. One that a model has read before, or that has only grown since,
 * gets the name that it had, so that its documents get the same ids and are not doubled.
 */
export async function nameFiles(
  files: readonly CorpusFile[],
  inputs: readonly InputRecord[],
  textColumn: ColumnOptions["textColumn"],
): Promise<Map<string, InputName>> {
  const short = distinctNames(files.map(({ path }) => path));
  const taken = new Set(inputs.map(({ file }) => file));
  const reused = new Set<string>();
  // Another column of the same file holds other documents.
  const key = (names: typeof textColumn) => [names ?? "text"].flat().map(columnKey).join();
  const lookUp = earlierInputs(
    inputs.filter(({ columns }) => !textColumn || !columns || key(columns.textColumn) === key(textColumn)),
  );
  const names = new Map<string, InputName>();
  for (const file of files) {
    const earlier = await lookUp(file);
    if (earlier && !reused.has(earlier.file)) {
      reused.add(earlier.file);
      names.set(file.path, { name: earlier.file, earlier, unchanged: earlier.bytes === file.size });
    } else {
      const name = file.path === "-" ? sourceName("-") : (short.get(file.path) as string);
      names.set(sourceName(file.path), { name: freeName(name, taken), path: file.id });
    }
  }
  return names;
}

function earlierInputs(
  inputs: readonly InputRecord[],
): (file: CorpusFile) => Promise<InputRecord | undefined> {
  /** By size and by name. A file of text is one document, whose id is its path. */
  const alike = new Map<string | number, InputRecord[]>();
  for (const record of inputs.filter(({ format }) => format !== "text")) {
    for (const key of [basename(record.file).replace(NUMBERED, ""), record.bytes ?? -1]) {
      alike.set(key, [record, ...(alike.get(key) ?? [])]);
    }
  }
  return async ({ path, size }) => {
    if (!size) return undefined;
    const namesakes = alike.get(basename(path)) ?? [];
    // Where sizes are not stored, two inputs of one name gave their documents the same ids.
    const unclear = namesakes.filter(({ bytes }) => bytes === undefined).length > 1;
    // A file that continues an older state of another would replace the rows that the other has gained since.
    const isLongest = ({ file, bytes = 0 }: InputRecord) =>
      namesakes.every((other) => other.file !== file || (other.bytes ?? 0) <= bytes);
    const candidates = [
      ...(alike.get(size) ?? []),
      ...namesakes.filter((record) => (record.bytes ? record.bytes < size && isLongest(record) : !unclear)),
    ];
    const hashes = await hashesOfStarts(
      path,
      candidates.map(({ bytes = size }) => bytes),
    );
    return candidates.find(({ bytes = size, sha256 }) => hashes.get(bytes) === sha256);
  };
}

/** The SHA-256 of the file's first bytes, for each of these lengths. */
async function hashesOfStarts(path: string, lengths: readonly number[]): Promise<Map<number, string>> {
  const hashes = new Map<number, string>();
  const hash = createHash("sha256");
  let start = 0;
  for (const length of [...new Set(lengths)].sort((a, b) => a - b)) {
    try {
      for await (const chunk of createReadStream(path, { start, end: length - 1 })) hash.update(chunk);
    } catch (error) {
      fail(error, path);
    }
    hashes.set(length, hash.copy().digest("hex"));
    start = length;
  }
  return hashes;
}
