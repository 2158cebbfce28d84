import { readJsonRows } from "./json-lines.js";
import type { CorpusFormat, CorpusReader } from "./options.js";
import { readIdLines, readTextLines } from "./plain.js";

interface FormatEntry {
  load(): Promise<CorpusReader>;
  hasColumns?: boolean;
}

const table: FormatEntry = {
  load: async () => (await import("./table.js")).readTableCorpus,
  hasColumns: true,
};

/** The formats that hold many documents in a file. */
export const READERS: Record<Exclude<CorpusFormat, "text">, FormatEntry> = {
  jsonl: { load: async () => readJsonRows, hasColumns: true },
  json: { load: async () => (await import("./json.js")).readJson, hasColumns: true },
  csv: table,
  tsv: table,
  xlsx: table,
  parquet: table,
  pubmed: { load: async () => (await import("./pubmed.js")).readPubmed },
  nbib: { load: async () => (await import("./nbib.js")).readNbib },
  ris: { load: async () => (await import("./ris.js")).readRis },
  smart: { load: async () => (await import("./smart.js")).readSmart },
  trec: { load: async () => (await import("./trec.js")).readTrec },
  mmi: { load: async () => (await import("./mmi.js")).readMmi },
  pubtator: { load: async () => (await import("./pubtator.js")).readPubtator },
  lines: { load: async () => readTextLines },
  ids: { load: async () => readIdLines },
};
