import type { BadRecords, SkipOptions } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import type { CorpusRecord } from "../records.js";

export const CORPUS_FORMATS = [
  "jsonl",
  "json",
  "csv",
  "tsv",
  "xlsx",
  "parquet",
  "pubmed",
  "nbib",
  "smart",
  "trec",
  "mmi",
  "pubtator",
  "lines",
  "text",
  "ids",
] as const;

export type CorpusFormat = (typeof CORPUS_FORMATS)[number];

export interface CorpusInput {
  file: string;
  format: CorpusFormat;
  /** Of the bytes as stored. A folder's text files are hashed together, with their names. */
  sha256: string;
}

export interface CorpusOptions extends SkipOptions {
  /** Overrules the format that each file shows. */
  format?: CorpusFormat;
  /** The column of text; several are joined by line breaks. `text` by default. */
  textColumn?: string | string[];
  /** `id` by default, if there is one. */
  idColumn?: string;
  /** Rows with the same value in this column become one document, which has that value as its id. */
  groupBy?: string;
  /** Columns to carry through. */
  keepColumns?: string[];
  /** @internal Looks for a repeated id only among the latest, so that memory does not grow with a file. */
  recentIdsOnly?: boolean;
  /** @internal Without `keepColumns`, carries through every named column but those of the text and the id. */
  keepAllColumns?: boolean;
  /** Counts bytes as stored. The total leaves out what comes through a pipe. */
  onProgress?: (bytesRead: number, bytesTotal: number) => void;
  /** Called for each file that has been read, and once for all the text files of a folder. */
  onInput?: (input: CorpusInput) => void;
}

export type CorpusReader = (
  input: Input,
  bad: BadRecords,
  options: CorpusOptions,
) => AsyncIterable<CorpusRecord[]>;
