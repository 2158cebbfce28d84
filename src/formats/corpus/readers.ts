import { readJsonLines } from "./json-lines.js";
import type { CorpusFormat, CorpusReader } from "./options.js";
import { readIdLines, readTextLines } from "./plain.js";

interface FormatEntry {
  load(): Promise<CorpusReader>;
  hasColumns?: boolean;
  /** A later record of an id replaces an earlier one of the same file. */
  revises?: boolean;
}

const table: FormatEntry = {
  load: async () => (await import("./table.js")).readTableCorpus,
  hasColumns: true,
};

/** The formats that hold many documents in a file. */
export const READERS: Record<Exclude<CorpusFormat, "text">, FormatEntry> = {
  jsonl: { load: async () => readJsonLines, hasColumns: true },
  csv: table,
  tsv: table,
  xlsx: table,
  parquet: table,
  lines: { load: async () => readTextLines },
  ids: { load: async () => readIdLines },
};
