/** What `index` and `add` read: documents from files or from the program, and dictionaries. */

import { basename } from "node:path";
import { MedsemError, type Warn } from "../errors.js";
import { DocumentCheck } from "../formats/corpus/check.js";
import { type CorpusOptions, readCorpus } from "../formats/corpus/read.js";
import { readDictionary } from "../formats/dictionary/read.js";
import { BadRecords } from "../formats/input/bad-records.js";
import type { CorpusRecord, SourceDocument } from "../formats/records.js";
import type { InputRecord } from "../model/manifest.js";
import type { Arrays } from "../storage/array-file.js";
import { DictionaryCompiler } from "../text/concepts/compile.js";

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

export interface DictionaryChoice {
  /** Paths of dictionaries. Where two list the same term, the earlier wins. */
  dictionaries?: readonly string[];
  /** UMLS languages to keep, such as `SPA`. English by default. */
  dictionaryLanguages?: string[];
  /** UMLS source vocabularies to keep, such as `MSH`. All by default. */
  dictionarySources?: string[];
  /** Keep only concepts of these types. */
  dictionaryTypes?: string[];
  /** The path of MRSTY.RRF, if it does not lie beside MRCONSO.RRF. */
  dictionaryTypesFile?: string;
  encoding?: string;
  skipBad?: boolean;
  onWarning?: Warn;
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

export async function compileDictionaries(choice: DictionaryChoice): Promise<Arrays> {
  const compiler = new DictionaryCompiler();
  const { encoding, skipBad, onWarning } = choice;
  for (const path of choice.dictionaries ?? []) {
    const batches = readDictionary(path, {
      encoding,
      skipBad,
      onWarning,
      languages: choice.dictionaryLanguages,
      sources: choice.dictionarySources,
      types: choice.dictionaryTypes,
      typesFile: choice.dictionaryTypesFile,
    });
    for await (const entries of batches) for (const entry of entries) compiler.add(entry);
  }
  return compiler.finish();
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
