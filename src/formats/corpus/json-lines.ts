import type { Place } from "../../errors.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { mapLines } from "../input/lines.js";
import type { Input } from "../input/open.js";
import type { Row } from "../records.js";
import { partitionsOf } from "./files.js";
import { ObjectRows } from "./objects.js";
import type { CorpusOptions } from "./options.js";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** From here on, a number may have been written with fewer digits than it has, or with more than a double holds. */
const LONG_NUMBER = 1e11;
const DEEPEST = 100;

/** In a record with a long number, numbers are given as the strings that the file has, digit for digit. */
export function parseJsonObject(json: string, place: Place): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw badInput(
      'This is not valid JSON. Each line must be one whole record, such as {"id": "1", "text": "..."}.',
      place,
    );
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw badInput(
      'This is not a JSON object. Each record must be one, such as {"id": "1", "text": "..."}.',
      place,
    );
  }
  const largest = largestNumber(value, 0);
  if (largest < LONG_NUMBER || (largest <= Number.MAX_SAFE_INTEGER && !/\d[eE]\+/.test(json))) {
    return value as Record<string, unknown>;
  }
  return JSON.parse(json.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : `"${token}"`)));
}

function largestNumber(value: unknown, depth: number): number {
  if (typeof value === "number") return Math.abs(value);
  if (typeof value !== "object" || depth === DEEPEST) return 0;
  let largest = 0;
  for (const key in value) largest = Math.max(largest, largestNumber(value[key as keyof object], depth + 1));
  return largest;
}

/** Cuts a file into the JSON of each record, and hands that to `parse`. */
type JsonSplitter = (
  input: Input,
  bad: BadRecords,
  parse: (json: string, place: Place) => Row,
) => AsyncIterable<Row[]>;

export async function* readJsonRows(
  input: Input,
  bad: BadRecords,
  options: CorpusOptions,
  split: JsonSplitter = mapLines,
): AsyncGenerator<Row[]> {
  const rows = new ObjectRows(options);
  const partitions = partitionsOf(input.file);
  yield* split(input, bad, (json, place) => {
    const record = parseJsonObject(json, place);
    for (const [name, value] of partitions) record[name] ??= value;
    return rows.toRow(record, place);
  });
  rows.finish(input.file);
}
