import type { Place } from "../../errors.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { parseLines } from "../input/lines.js";
import type { Input } from "../input/open.js";
import { LIMITS, recordTooLong } from "../limits.js";
import type { Row } from "../records.js";
import { readJsonRows } from "./json-lines.js";
import type { CorpusOptions } from "./options.js";

const STRING_OR_BRACE = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}]/g;
const NOT_RECORDS =
  'The file must be a list of records, such as [{"id": "1", "text": "..."}]. Check that it is whole.';

export function readJson(input: Input, bad: BadRecords, options: CorpusOptions): AsyncIterable<Row[]> {
  return readJsonRows(input, bad, options, mapJsonRecords);
}

/** Streams a JSON array of records, or records that span lines, one record at a time. */
export function mapJsonRecords<Item>(
  input: Input,
  bad: BadRecords,
  parse: (json: string, place: Place) => Item,
): AsyncGenerator<Item[]> {
  const { file } = input;
  return parseLines<Item>(input, (emit) => {
    let place: Place = { file, line: 1 };
    let record = "";
    let depth = 0;
    let openLists = 0;
    function between(text: string, line: number): void {
      if (/[^\s,[\]]/.test(text)) throw badInput(NOT_RECORDS, { file, line });
      openLists += text.split("[").length - text.split("]").length;
    }
    function finish(json: string): void {
      try {
        emit(parse(json, place));
      } catch (error) {
        bad.add(error);
      }
      record = "";
    }
    function line(text: string, number: number): void {
      let from = 0;
      for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
        if (token === "{" && depth++ === 0) {
          between(text.slice(from, index), number);
          place = { file, line: number };
          from = index;
        } else if (token === "}" && depth > 0 && --depth === 0) {
          finish(record + text.slice(from, index + 1));
          from = index + 1;
        }
      }
      if (depth === 0) between(text.slice(from), number);
      else record += `${text.slice(from)}\n`;
      if (record.length > LIMITS.recordCharacters) {
        throw recordTooLong(place);
      }
    }
    function end(): void {
      if (depth > 0 || openLists !== 0) throw badInput(NOT_RECORDS, place);
    }
    return { line, end };
  });
}
