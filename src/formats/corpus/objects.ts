/** Makes rows of objects: a JSON file's records, or a program's documents. */

import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { badInput } from "../input/bad-records.js";
import type { Row } from "../records.js";
import { findColumn } from "../table/columns.js";
import { cellText, isPlainList, nestedFields, nestedValue } from "../table/values.js";
import { fieldNames, findFields, namedColumns, toRow } from "./fields.js";
import type { CorpusOptions, Fields } from "./options.js";

/** Fields are looked up again only when the keys change. */
export class ObjectRows {
  #keys: string[] = [];
  #fields?: Fields;
  /** The names that the user gave, and that no record has had yet. */
  readonly #unseen: Set<string>;
  /** Names such as `code.text`. */
  readonly #paths: string[];
  readonly #options: CorpusOptions;

  constructor(options: CorpusOptions) {
    this.#options = options;
    this.#unseen = new Set(namedColumns(options));
    this.#paths = fieldNames(options).filter((name) => /[.[]/.test(name));
  }

  /** Adds the nested fields that are asked for to `record`. */
  toRow(record: Record<string, unknown>, place: Place): Row {
    for (const path of this.#paths) {
      const value = nestedValue(record, path);
      if (value !== undefined) record[path] ??= value;
    }
    const keys = Object.keys(record);
    const fields = this.#fieldsOf(keys, place);
    const cell = (column: number) => cellText(record[keys[column]]);
    const refuseNested = (column: number | undefined, listAllowed: boolean) => {
      const value = column === undefined ? undefined : record[keys[column]];
      if (typeof value !== "object" || value === null || (listAllowed && isPlainList(value))) return;
      const name = keys[column as number];
      const [inner] = nestedFields(value, name).toSorted(
        (a, b) => cellText(b[1]).length - cellText(a[1]).length,
      );
      const advice =
        inner && inner[0] !== name
          ? `Name a field inside it, such as ${quoted(inner[0])}.`
          : "It must be a string.";
      throw badInput(`The field ${quoted(name)} holds a list or an object. ${advice}`, place);
    };
    refuseNested(fields.id, false);
    refuseNested(fields.group, false);
    for (const column of fields.text) refuseNested(column, true);
    return toRow(cell, fields, place);
  }

  /** A field that no record has was probably misspelt. */
  finish(file: string): void {
    const [name] = this.#unseen;
    if (this.#fields && name !== undefined) {
      const message = `No record has the field ${quoted(name)}. The last has ${this.#keys.map(quoted).join(", ")}.`;
      throw badInput(message, { file });
    }
  }

  #fieldsOf(keys: string[], place: Place): Fields {
    const same = keys.length === this.#keys.length && keys.every((key, index) => key === this.#keys[index]);
    if (this.#fields && same) return this.#fields;
    const fields = findFields(keys, this.#options, place, true);
    if (!this.#fields) this.#options.onColumns?.(place.file, keys, fields);
    for (const name of this.#unseen)
      if (findColumn(keys, [name], place) !== undefined) this.#unseen.delete(name);
    this.#keys = keys;
    this.#fields = fields;
    return fields;
  }
}
