/** Which columns, or fields of a JSON record, make a document. */

import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { badInput } from "../input/bad-records.js";
import type { SourceDocument } from "../records.js";
import { findColumn, requireColumn } from "../table/columns.js";
import type { CorpusOptions } from "./options.js";

export interface Fields {
  text: number[];
  id?: number;
  /** Each under the name that the user gave it. */
  kept: [name: string, column: number | undefined][];
}

function textNames({ textColumn = [] }: CorpusOptions): string[] {
  const names = [textColumn].flat();
  return names.length > 0 ? names : ["text"];
}

export function fieldNames(options: CorpusOptions): string[] {
  return [...textNames(options), options.groupBy ?? options.idColumn ?? "id", ...(options.keepColumns ?? [])];
}

/** In a `sparse` record, as JSON allows, kept fields may be absent, and so may some of several text fields. */
export function findFields(
  columns: readonly string[],
  options: CorpusOptions,
  place: Place,
  sparse: boolean = false,
): Fields {
  const { groupBy, idColumn, keepColumns = [] } = options;
  const find = (name: string) => findColumn(columns, [name], place);
  const need = (name: string, flag: string) => requireColumn(columns, [name], place, flag);
  const present = textNames(options).filter((name) => find(name) !== undefined);
  const text = (sparse && present.length > 0 ? present : textNames(options)).map((name) =>
    need(name, "--text-column"),
  );
  const idName = groupBy ?? idColumn;
  const id =
    idName === undefined ? find("id") : need(idName, groupBy === undefined ? "--id-column" : "--group-by");
  const kept: Fields["kept"] =
    options.keepAllColumns && keepColumns.length === 0
      ? columns.flatMap((name, column) =>
          name && column !== id && !text.includes(column) ? [[name, column]] : [],
        )
      : keepColumns.map((name) => [name, sparse ? find(name) : need(name, "--keep-columns")]);
  return { text, id, kept };
}

export function toDocument(
  cell: (column: number) => string,
  fields: Fields,
  options: CorpusOptions,
  place: Place,
): SourceDocument {
  const text =
    fields.text.length === 1 ? cell(fields.text[0]) : fields.text.map(cell).filter(Boolean).join("\n");
  const id = fields.id === undefined ? "" : cell(fields.id).trim();
  const document: SourceDocument = id ? { id, text, place } : { text, place };
  if (options.groupBy !== undefined && !id) {
    throw badInput(
      `The record has no ${quoted(options.groupBy)} to group it by. Fill it in, or use --skip-bad.`,
      place,
    );
  }
  if (fields.kept.length > 0) {
    document.columns = Object.fromEntries(
      fields.kept.map(([name, column]) => [name, column === undefined ? "" : cell(column)]),
    );
  }
  return document;
}
