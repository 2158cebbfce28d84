import { badInput } from "../input/bad-records.js";
import { headText } from "../input/lines.js";
import { type Input, isParquet, isZip } from "../input/open.js";
import { columnKey } from "../table/columns.js";
import { fieldNames } from "./fields.js";
import type { CorpusFormat, CorpusOptions } from "./options.js";

const BY_CONTENT: [RegExp, CorpusFormat][] = [
  [/^\{[ \t]*"/, "jsonl"],
  [/^(\[\s*\{\s*"|\{\s+")/, "json"],
  [/^<DOC>/i, "trec"],
  [/^<(\?xml|!DOCTYPE Pubmed|Pubmed|MedlineCitation)/, "pubmed"],
  [/^PMID- /, "nbib"],
  [/^\.I\s/, "smart"],
  [/^[^|\s]+\|t\|/, "pubtator"],
  [/^[^|\r\n]*\|(MMI\|[\d.]+|(AA|UA)\|[^|]+\|[^|]+\|\d+)\|/m, "mmi"],
];

const DICTIONARY = /^(format-version: ?1\.|C\d{7}\|[A-Z]{3}\|[PS]\||<\?xml[^>]*>\s*<!DOCTYPE \w+RecordSet)/;

const BY_EXTENSION: Record<string, CorpusFormat> = {
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
  ".json": "json",
  ".xml": "pubmed",
  ".nbib": "nbib",
  ".csv": "csv",
  ".tsv": "tsv",
  ".tab": "tsv",
  ".xls": "xlsx",
  ".xlsx": "xlsx",
  ".parquet": "parquet",
};

/** The format that a file shows, or undefined for plain text. */
export function detectFormat(input: Input, options: CorpusOptions): CorpusFormat | undefined {
  if (isZip(input.head)) return "xlsx";
  if (isParquet(input.head)) return "parquet";
  const head = headText(input);
  if (DICTIONARY.test(head))
    throw badInput("This is a dictionary, not a corpus. Name it after --dictionary.", { file: input.file });
  return (
    BY_CONTENT.find(([start]) => start.test(head))?.[1] ??
    BY_EXTENSION[input.extension] ??
    tableByHeader(head, options)
  );
}

const TITLE_LINES = 6;

/** A table under another name, or on standard input, shows itself by a header that names its text column. */
function tableByHeader(head: string, options: CorpusOptions): CorpusFormat | undefined {
  const textKey = columnKey(fieldNames(options)[0]);
  for (const [index, line] of head.split(/[\r\n]+/, TITLE_LINES).entries()) {
    const keys = line.split(/[\t,;|]/).map(columnKey);
    const chosen = options.textColumn !== undefined && options.textColumn.length > 0;
    const likeHeader = index === 0 && keys.length > 1 && !/, |\.$/.test(line);
    if (keys.includes(textKey) && (chosen || likeHeader || keys.includes("id")))
      return line.includes("\t") ? "tsv" : "csv";
  }
  return undefined;
}
