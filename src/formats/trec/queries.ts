import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { mapJsonRecords } from "../corpus/json.js";
import { parseJsonObject } from "../corpus/json-lines.js";
import { readSmart, SMART_START } from "../corpus/smart.js";
import { BadRecords, badInput, type ReadOptions } from "../input/bad-records.js";
import { mapBlocks } from "../input/blocks.js";
import { forEachLine, headText, mapLines } from "../input/lines.js";
import { type Input, isParquet, isSource, isZip, type Source, withInput } from "../input/open.js";
import { findColumn, requireColumn } from "../table/columns.js";
import { openTable } from "../table/read.js";
import { cellText } from "../table/values.js";
import { decodeEntities, TAG, textAfterTag } from "./sgml.js";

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

/** A file, or the queries themselves. One without an id gets its number, from 1. */
export type QuerySource = Source | readonly (string | { id?: string; text: string })[];

/**
 * Reads queries from JSON Lines, a table, SMART records, TREC topics, or one a line. Empty queries are kept.
 *
 * @example await readQueries([{ id: "q1", text: "heart attack" }])
 */
export function readQueries(source: QuerySource, options: ReadOptions = {}): Promise<Query[]> {
  if (isSource(source))
    return withInput(source, options, (input) => numbered(readAnyFormat(input, options), input.file));
  const file = "queries";
  const queries = source.map((query, index) => ({
    ...(typeof query === "string" ? { text: query } : query),
    place: { file, line: index + 1 },
  }));
  return numbered([queries], file);
}

async function numbered(batches: AsyncIterable<ReadQuery[]> | ReadQuery[][], file: string): Promise<Query[]> {
  const queries = new Map<string, Query>();
  for await (const batch of batches) {
    for (const { id: written, text, place } of batch) {
      const id = String(written ?? queries.size + 1);
      if (typeof text !== "string") throw badInput("A query is { id, text }, or its text alone.", place);
      if (!/^\S+$/.test(id))
        throw badInput(`The query's id ${quoted(id)} is empty or holds a space. Give it one word.`, place);
      if (queries.has(id))
        throw badInput(`The id ${quoted(id)} is repeated. Give each query its own.`, place);
      queries.set(id, { id, text: text.replace(/\s+/g, " ").trim() });
    }
  }
  if (queries.size === 0) throw badInput("There is no query.", { file });
  return [...queries.values()];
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
  const text = TOPIC_FIELDS.map((field) => textAfterTag(markup, field)).find(Boolean) ?? wholeText(markup);
  // The early tracks number a topic 051 and judge it as 51.
  const id = (number ?? "").replace(/^Number: ?/i, "").replace(/^0+(?=\d+$)/, "");
  return { id, text: text.replace(/^(Topic|Description): ?/i, ""), place };
}

/** The clinical trials tracks put a topic's text straight in it, and the precision medicine tracks in fields of their own. */
function wholeText(markup: string): string {
  const inside = markup.replace(/<\/top(ic)?>.*/is, "").replace(/<num>[^<]*|<other>\s*None\s*(?=<)/gi, "");
  return decodeEntities(inside.replace(TAG, " "));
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
