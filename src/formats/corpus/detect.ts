import { badInput } from "../input/bad-records.js";
import { headText } from "../input/lines.js";
import { type Input, isParquet, isZip } from "../input/open.js";
import { unreadDocuments } from "../input/unreadable.js";
import { columnKey } from "../table/columns.js";
import { fieldNames } from "./fields.js";
import type { CorpusFormat, CorpusOptions } from "./options.js";

const BY_CONTENT: [RegExp, CorpusFormat][] = [
  [/^\{[ \t]*"/, "jsonl"],
  [/^(\[\s*\{\s*"|\{\s+")/, "json"],
  [/^<DOC>/i, "trec"],
  [/^<(\?xml|!DOCTYPE Pubmed|Pubmed|MedlineCitation)/, "pubmed"],
  [/^PMID- /, "nbib"],
  [/^(?:[^\r\n]+[\r\n]+){0,8}?TY {1,2}- [A-Za-z]+ *[\r\n]+[A-Z][A-Z\d] {1,2}-/, "ris"],
  [/^\.I\s/, "smart"],
  [/^[^|\s]+\|t\|/, "pubtator"],
  [/^[^|\r\n]*\|(MMI\|[\d.,]+|(AA|UA)\|[^|]+\|[^|]+\|\d+)\|/m, "mmi"],
];

const DICTIONARY = /^(format-version: ?1\.|C\d{7}\|[A-Z]{3}\|[PS]\||<\?xml[^>]*>\s*<!DOCTYPE \w+RecordSet)/;

const BY_EXTENSION: Record<string, CorpusFormat> = {
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
  ".json": "json",
  ".xml": "pubmed",
  ".nbib": "nbib",
  ".ris": "ris",
  ".csv": "csv",
  ".tsv": "tsv",
  ".tab": "tsv",
  ".xls": "xlsx",
  ".xlsx": "xlsx",
  ".parquet": "parquet",
};

/** The format that a file shows, or undefined for plain text. Throws for a format that is not read. */
export function detectFormat(input: Input, options: CorpusOptions): CorpusFormat | undefined {
  if (isZip(input.head)) return "xlsx";
  if (isParquet(input.head)) return "parquet";
  const head = headText(input);
  if (DICTIONARY.test(head))
    throw badInput(
      "This is a dictionary, not a corpus. Give it as the dictionary when you index your documents.",
      { file: input.file },
    );
  const unread = unreadDocuments(head, input.file);
  if (unread) throw unread;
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

const COLUMN_NAME = /^"?[\p{L}_][\p{L}\p{N}_ .#-]{0,40}"?$/u;

/** Whether a text starts like a table, though its header names no column of text. */
export function hasHeader(input: Input): boolean {
  const [first, second = ""] = headText(input).split(/[\r\n]+/, 2);
  return ["\t", ",", ";", "|"].some((separator) => {
    const names = first.trimEnd().split(separator);
    // Two words with a comma between them may well be a line of text.
    const isPlain = separator === "\t" || names.length > 2 || names.some((name) => /(^|_)id$/i.test(name));
    return (
      names.length > 1 &&
      isPlain &&
      names.every((name) => COLUMN_NAME.test(name)) &&
      second.split(separator).length >= names.length
    );
  });
}
