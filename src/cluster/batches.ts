/** Cuts a stream of records into batches. The same input always gives the same batches, so a rerun knows them. */

import { createHash } from "node:crypto";
import type { Source } from "../indexing/writing.js";
import { extrasOf, MOST_SEGMENT_DOCUMENTS, type SegmentDocument } from "../model/stored/segment.js";

/** A batch's rows take five times its text, and one is in memory for each thread. */
export const BATCH_CHARACTERS: number = 4_000_000;

/** A deletion is an empty version of its document. */
export interface Version extends SegmentDocument {
  deleted?: boolean;
}

export interface InputBatch {
  versions: Version[];
  /** Of the content, and of `salt`. */
  digest: bigint;
}

export async function* cutBatches(
  input: Source["records"],
  batchCharacters: number,
  salt: string,
): AsyncGenerator<InputBatch> {
  const repeats = new Map<bigint, number>();
  let versions: Version[] = [];
  let characters = 0;
  let lastFile: string | undefined;
  const cut = (): InputBatch => {
    const content = digestOf(salt, versions);
    // An input may hold the same documents without ids twice, and both count.
    const repeat = repeats.get(content) ?? 0;
    repeats.set(content, repeat + 1);
    const batch = { versions, digest: BigInt.asUintN(64, content + BigInt(repeat)) };
    [versions, characters] = [[], 0];
    return batch;
  };
  for await (const records of input) {
    for (const record of records) {
      const version: Version =
        "deletedId" in record ? { id: record.deletedId, text: "", deleted: true } : (record as Version);
      // Documents without ids are known by their batch, so their file's batches must not depend on its neighbours.
      const startsFile = record.place.file !== lastFile && versions.length > 0;
      if (startsFile && (version.anonymous || versions.at(-1)?.anonymous)) yield cut();
      lastFile = record.place.file;
      versions.push(version);
      characters += version.text.length;
      if (characters >= batchCharacters || versions.length === MOST_SEGMENT_DOCUMENTS) yield cut();
    }
  }
  if (versions.length > 0) yield cut();
}

function digestOf(salt: string, versions: readonly Version[]): bigint {
  const hash = createHash("sha256").update(salt);
  for (const version of versions) {
    const { id, text, anonymous, deleted } = version;
    hash.update(JSON.stringify([id, anonymous, deleted, extrasOf(version), text.length])).update(text);
  }
  return hash.digest().readBigUInt64LE();
}
