import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { mapLines } from "../input/lines.js";
import type { Input } from "../input/open.js";
import type { SourceDocument } from "../records.js";
import { findColumn } from "../table/columns.js";
import { type Fields, fieldNames, findFields, toDocument } from "./fields.js";
import type { CorpusOptions } from "./options.js";

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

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
  return value as Record<string, unknown>;
}

/** A field's value as text. A number that a double cannot hold is taken from the JSON, digit for digit. */
export function fieldText(record: Record<string, unknown>, key: string, json: string): string {
  const value = record[key];
  if (typeof value === "string") return value;
  if (typeof value === "number" && !Number.isSafeInteger(value) && Math.abs(value) > 2 ** 52) {
    return JSON.parse(json.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : `"${token}"`)))[
      key
    ];
  }
  return value === null ? "" : JSON.stringify(value);
}

/** Turns JSON objects into documents. Fields are looked up again only when the keys change. */
export class JsonDocuments {
  #keys: string[] = [];
  #fields?: Fields;
  readonly #unseen: Set<string>;
  readonly #options: CorpusOptions;

  constructor(options: CorpusOptions) {
    this.#options = options;
    this.#unseen = new Set(
      options.textColumn || options.keepColumns
        ? fieldNames({ ...options, idColumn: "" }).filter(Boolean)
        : [],
    );
  }

  parse(json: string, place: Place): SourceDocument {
    const record = parseJsonObject(json, place);
    const keys = Object.keys(record);
    if (
      !this.#fields ||
      keys.length !== this.#keys.length ||
      keys.some((key, index) => key !== this.#keys[index])
    ) {
      this.#fields = findFields(keys, this.#options, place, true);
      this.#keys = keys;
      for (const name of this.#unseen)
        if (findColumn(keys, [name], place) !== undefined) this.#unseen.delete(name);
    }
    const { text, id } = this.#fields;
    for (const column of id === undefined ? text : [id, ...text]) {
      const value = record[keys[column]];
      if (typeof value === "object" && value !== null) {
        throw badInput(
          `The field ${quoted(keys[column])} holds a list or an object. It must be a string.`,
          place,
        );
      }
    }
    return toDocument((column) => fieldText(record, keys[column], json), this.#fields, this.#options, place);
  }

  /** A field that no record has was probably misspelt. */
  finish(file: string): void {
    const [name] = this.#unseen;
    if (this.#fields && name !== undefined) {
      throw badInput(
        `No record has the field ${quoted(name)}. The last has ${this.#keys.map(quoted).join(", ")}.`,
        { file },
      );
    }
  }
}

export async function* readJsonLines(
  input: Input,
  bad: BadRecords,
  options: CorpusOptions,
): AsyncGenerator<SourceDocument[]> {
  const documents = new JsonDocuments(options);
  yield* mapLines(input, bad, (json, place) => documents.parse(json, place));
  documents.finish(input.file);
}
