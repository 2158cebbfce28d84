import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { mapJsonRecords } from "../corpus/json.js";
import { parseJsonObject } from "../corpus/json-lines.js";
import { readSmart, SMART_START } from "../corpus/smart.js";
import { BadRecords, badInput, type ReadOptions } from "../input/bad-records.js";
import { mapBlocks } from "../input/blocks.js";
import { forEachLine, headText, mapLines } from "../input/lines.js";
import { type Input, isParquet, isZip, type Source, withInput } from "../input/open.js";
import { findColumn, requireColumn } from "../table/columns.js";
import { openTable } from "../table/read.js";
import { cellText } from "../table/values.js";
import { textAfterTag } from "./sgml.js";

export interface Query {
  id: string;
  text: string;
}

/** A query without an id is given its number in the file. */
type ReadQuery = { id?: string; text: string; place: Place };

const ID_NAMES = ["id", "qid", "query_id", "topic_id", "number", "num"];
const TEXT_NAMES = ["text", "query", "title", "question"];
const TOPIC_START = /^\s*<top(ic)?[\s>]/im;
/** The shortest statement that a topic has: the classic tracks' first, then the medical tracks'. */
const TOPIC_FIELDS = ["title", "query", "summary", "desc", "description"];

/** Reads queries from JSON Lines, a table, SMART records, TREC topics, or one a line. Empty queries are kept. */
export function readQueries(source: Source, options: ReadOptions = {}): Promise<Query[]> {
  return withInput(source, options, async (input) => {
    const queries = new Map<string, Query>();
    for await (const batch of readAnyFormat(input, options)) {
      for (const { id = String(queries.size + 1), text, place } of batch) {
        if (!/^\S+$/.test(id))
          throw badInput(`The query's id ${quoted(id)} is empty or holds a space. Give it one word.`, place);
        if (queries.has(id))
          throw badInput(`The id ${quoted(id)} is repeated. Give each query its own.`, place);
        queries.set(id, { id, text: text.replace(/\s+/g, " ").trim() });
      }
    }
    if (queries.size === 0) throw badInput("The file holds no query.", { file: input.file });
    return [...queries.values()];
  });
}

function readAnyFormat(input: Input, options: ReadOptions): AsyncIterable<ReadQuery[]> {
  const bad = new BadRecords(input.file, {});
  const head = headText(input);
  if (isZip(input.head) || isParquet(input.head)) return readTable(input, options);
  if (/^(\[\s*\{|\{\s*[\r\n])/.test(head) || input.extension === ".json")
    return mapJsonRecords(input, bad, parseJsonQuery);
  if (head.startsWith("{") || input.extension === ".jsonl") return mapLines(input, bad, parseJsonQuery);
  if (SMART_START.test(head)) return readSmart(input, bad);
  if (head.startsWith("<")) return mapBlocks(input, bad, (text) => TOPIC_START.test(text), parseTopic);
  const isTable = /^\.[ct]sv$/.test(input.extension) || /\S\t/.test(head) || /^"?q?id"?[,;]/i.test(head);
  return isTable ? readTable(input, options) : readList(input);
}

function parseJsonQuery(json: string, place: Place): ReadQuery {
  const record = parseJsonObject(json, place);
  const keys = Object.keys(record);
  const id = findColumn(keys, ID_NAMES, place);
  const text = cellText(record[keys[requireColumn(keys, TEXT_NAMES, place)]]);
  return { id: id === undefined ? undefined : cellText(record[keys[id]]).trim(), text, place };
}

function parseTopic(lines: string[], place: Place): ReadQuery | undefined {
  if (!TOPIC_START.test(lines[0])) return undefined;
  const markup = lines.join("\n");
  if (markup.match(/<\/top(ic)?>/gi)?.length !== 1) {
    throw badInput("A topic must start a line and end in </top>. Check that the file is whole.", place);
  }
  const number = /\snumber=["']([^"']+)/.exec(lines[0])?.[1] ?? textAfterTag(markup, "num");
  const text = TOPIC_FIELDS.map((field) => textAfterTag(markup, field)).find(Boolean) ?? "";
  // The early tracks number a topic 051 and judge it as 51.
  const id = (number ?? "").replace(/^Number: ?/i, "").replace(/^0+(?=\d+$)/, "");
  return { id, text: text.replace(/^(Topic|Description): ?/i, ""), place };
}

async function* readTable(input: Input, options: ReadOptions): AsyncGenerator<ReadQuery[]> {
  const isData = (cells: readonly string[]) => cells.length === 2 && /^\S*\d\S*$/.test(cells[0].trim());
  const table = await openTable(input, { ...options, names: [...ID_NAMES, ...TEXT_NAMES], isData });
  const idColumn = table.hasHeader ? table.find(ID_NAMES) : 0;
  const textColumn = table.hasHeader ? table.require(TEXT_NAMES) : 1;
  yield (await table.all([])).map(({ line, cells }) => ({
    id: idColumn === undefined ? undefined : cells[idColumn],
    text: cells[textColumn],
    place: { file: input.file, line },
  }));
}

async function* readList(input: Input): AsyncGenerator<ReadQuery[]> {
  const queries: ReadQuery[] = [];
  await forEachLine(input, (text, place) => queries.push({ text, place }));
  yield queries;
}
