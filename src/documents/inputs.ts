/** Documents from files or from the program. */

import { basename } from "node:path";
import { MedsemError } from "../errors.js";
import { DocumentCheck } from "../formats/corpus/check.js";
import { type CorpusOptions, readCorpus } from "../formats/corpus/read.js";
import { BadRecords } from "../formats/input/bad-records.js";
import type { CorpusRecord, SourceDocument } from "../formats/records.js";
import type { InputRecord } from "../model/manifest.js";

/** A document that a program passes in. */
export interface TextDocument {
  id?: string;
  text: string;
  /** Carried through, as with `keepColumns`. */
  columns?: Record<string, string>;
}

/** Paths of files and folders (`-` is standard input), or the documents themselves. */
export type Documents = readonly string[] | Iterable<TextDocument> | AsyncIterable<TextDocument>;

export interface Progress {
  /** What is being done, such as "Reading". */
  stage: string;
  /** From 0 to 1. */
  done: number;
}

export interface InputOptions extends Omit<CorpusOptions, "onProgress" | "onInput"> {
  onProgress?: (progress: Progress) => void;
}

/** Streams the documents in batches, and notes each file that has been read in `read`. */
export function readDocumentBatches(
  documents: Documents,
  options: InputOptions,
  read: InputRecord[] = [],
): AsyncIterable<CorpusRecord[]> {
  if (typeof documents === "string") return readDocumentBatches([documents], options, read);
  if (!Array.isArray(documents) || typeof documents[0] !== "string")
    return givenDocuments(documents as Iterable<TextDocument>, options);
  return readCorpus(documents, {
    ...options,
    onProgress: (bytes, total) =>
      options.onProgress?.({ stage: "Reading", done: Math.min(1, bytes / total) }),
    onInput: ({ file, format, sha256 }) => read.push({ file: basename(file), format, sha256 }),
  });
}

async function* givenDocuments(
  documents: Iterable<TextDocument> | AsyncIterable<TextDocument>,
  options: InputOptions,
): AsyncGenerator<CorpusRecord[]> {
  const file = "documents";
  const bad = new BadRecords(file, options);
  const check = new DocumentCheck(bad, true, options.recentIdsOnly);
  let line = 0;
  for await (const given of documents) {
    const place = { file, line: ++line };
    if (typeof given?.text !== "string" || !["string", "undefined"].includes(typeof given.id)) {
      throw new MedsemError("bad-input", "A document is { id?: string, text: string }.", place);
    }
    const document: SourceDocument = { id: given.id, text: given.text, columns: given.columns, place };
    if (check.passes(document)) yield [document];
  }
  bad.finish(line - bad.count);
}
