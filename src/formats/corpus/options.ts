import type { DateOrder } from "../dates.js";
import type { BadRecords, SkipOptions } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import type { Deletion, Row } from "../records.js";

export const CORPUS_FORMATS = [
  "jsonl",
  "json",
  "csv",
  "tsv",
  "xlsx",
  "parquet",
  "pubmed",
  "nbib",
  "ris",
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
  /** Of a single file. */
  bytes?: number;
}

/** Which columns of a table, or fields of a JSON record, make a document. */
export interface ColumnOptions {
  /** The column of text; several are joined by line breaks. `text` by default. */
  textColumn?: string | string[];
  /** The column of ids, `id` by default. With `groupBy`, it identifies each note within its group. */
  idColumn?: string;
  /** Notes with the same value in this column become one document, which has that value as its id. */
  groupBy?: string;
  /** For notes that are split over rows: the column that numbers each note's rows. */
  orderColumn?: string;
  /** The column of each note's date. */
  dateColumn?: string;
  /** The order of day, month and year, where the dates themselves do not show it. */
  dateOrder?: DateOrder;
  /** Columns to carry through. */
  keepColumns?: string[];
}

export interface CorpusOptions extends SkipOptions, ColumnOptions {
  /** Overrules the format that each file shows. */
  format?: CorpusFormat;
  /** Stops the reading, which then throws the signal's reason. */
  signal?: AbortSignal;
  /** @internal Without `keepColumns`, carries through every named column but those of the text and the id. */
  keepAllColumns?: boolean;
  /** @internal A model's columns, for those that are not named here. */
  remembered?: ColumnOptions;
  /** @internal Sees each record, and may change it. It leaves one out by giving false, or throws if it is bad. */
  admit?: (record: Row | Deletion) => boolean;
  /** @internal Called for each input that has columns, before its first row. */
  onColumns?: (file: string, columns: readonly string[], fields: Fields) => void;
  /** Counts bytes as stored. The total leaves out what comes through a pipe. */
  onProgress?: (bytesRead: number, bytesTotal: number) => void;
  /** Called for each file that has been read, and once for all the text files of a folder. */
  onInput?: (input: CorpusInput) => void;
}

export type CorpusReader = (
  input: Input,
  bad: BadRecords,
  options: CorpusOptions,
) => AsyncIterable<(Row | Deletion)[]>;

/** The places of the columns that make a document. */
export interface Fields {
  text: number[];
  id?: number;
  group?: number;
  order?: number;
  date?: number;
  /** Rows that share an id are parts of one note. */
  split: boolean;
  /** Each under the name that the user gave it. */
  kept: [name: string, column: number | undefined][];
}
