/** Which columns, or fields of a JSON record, make a document. */

import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { badInput } from "../input/bad-records.js";
import type { Row } from "../records.js";
import { columnKey, findColumn, requireColumn } from "../table/columns.js";
import { checkId } from "../table/ids.js";
import type { ColumnOptions, CorpusOptions, Fields } from "./options.js";

export const NOTE_ID_NAMES: readonly string[] = ["note", "report", "document", "doc", "letter"].flatMap(
  (noun) => ["id", "csn_id", "key", "number", "num", "no"].map((ending) => `${noun}_${ending}`),
);
export const LINE_NAMES: readonly string[] = [
  ...["", "_number", "_num", "_no", "_nbr"].map((ending) => `line${ending}`),
  "note_line",
  "text_line",
];

/** What Reddit leaves in place of a post or its author. */
const WITHDRAWN = /^\[(deleted|removed)\]$/;
/** What databases, R and spreadsheets write for a missing value. */
const NO_VALUE = /^(|NA|N\/A|#N\/A|NULL|null|NaN|nan|\\N|\[deleted\])$/;

function textNames({ textColumn = [] }: ColumnOptions): string[] {
  const names = [textColumn].flat();
  return names.length > 0 ? names : ["text"];
}

/** The columns that the options name. */
export function namedColumns(options: ColumnOptions = {}): string[] {
  const { textColumn, idColumn, groupBy, orderColumn, dateColumn, keepColumns } = options;
  return [textColumn, idColumn, groupBy, orderColumn, dateColumn, keepColumns].flatMap(
    (names) => names ?? [],
  );
}

export function joinsRows({ groupBy, orderColumn }: ColumnOptions): boolean {
  return groupBy !== undefined || orderColumn !== undefined;
}

/** Every name that may be looked for, that of the text first. */
export function fieldNames(options: CorpusOptions): string[] {
  const forNotes =
    joinsRows(options) || joinsRows(options.remembered ?? {}) ? [...NOTE_ID_NAMES, ...LINE_NAMES] : [];
  return [
    ...textNames(options),
    "id",
    ...namedColumns(options),
    ...namedColumns(options.remembered),
    ...forNotes,
  ];
}

/** In a `sparse` record, as JSON allows, the date and kept fields may be absent, and so may some of several text fields. */
export function findFields(
  columns: readonly string[],
  given: CorpusOptions,
  place: Place,
  sparse: boolean = false,
): Fields {
  const find = (...names: readonly string[]) => findColumn(columns, names, place);
  const options = withRemembered(given, (name) => find(name) !== undefined, place);
  const need = (name: string, flag: string) => requireColumn(columns, [name], place, flag);
  const named = (name: string | undefined, flag: string) =>
    name === undefined ? undefined : need(name, flag);
  const { dateColumn, keepColumns = [] } = options;

  const present = textNames(options).filter((name) => find(name) !== undefined);
  const text = (sparse && present.length > 0 ? present : textNames(options)).map((name) =>
    need(name, "--text-column"),
  );
  const group = named(options.groupBy, "--group-by");
  let id = named(options.idColumn, "--id-column");
  let order = named(options.orderColumn, "--order-column");
  let split = false;
  if (joinsRows(options)) {
    // Rows are joined as one note only where the user, or a column's name, says which note each belongs to.
    id ??= NOTE_ID_NAMES.map((name) => find(name)).find((column) => column !== undefined);
    if (id !== undefined) order ??= find(...LINE_NAMES);
    if (order !== undefined) id ??= group ?? need("id", "--id-column");
    split = order !== undefined || (id !== undefined && (id !== group || isNoteId(columns[id])));
  }
  id ??= find("id");
  if (id === group && !split) id = undefined;
  const date = sparse && dateColumn !== undefined ? find(dateColumn) : named(dateColumn, "--date-column");
  const taken = [...text, group ?? id, order];
  const kept: Fields["kept"] =
    options.keepAllColumns && keepColumns.length === 0
      ? columns.flatMap((name, column) => (name && !taken.includes(column) ? [[name, column]] : []))
      : keepColumns.map((name) => [name, sparse ? find(name) : need(name, "--keep-columns")]);
  return { text, id, group, order, date, split, kept };
}

function isNoteId(name: string): boolean {
  return NOTE_ID_NAMES.some((known) => columnKey(known) === columnKey(name));
}

/** Fills in what the user left out from a model's columns, where this input has them. */
function withRemembered(options: CorpusOptions, has: (name: string) => boolean, place: Place): CorpusOptions {
  const { remembered } = options;
  if (!remembered) return options;
  const ifThere = (name: string | undefined) => (name !== undefined && has(name) ? name : undefined);
  const { groupBy, idColumn } = remembered;
  // Ids of another kind could replace documents that have nothing to do with them.
  if (groupBy !== undefined && options.groupBy === groupBy && !has(groupBy)) {
    const message = `The model's documents are grouped by ${quoted(groupBy)}, and there is no such column. Name the column that holds it with --group-by.`;
    throw badInput(message, place);
  }
  if (idColumn !== undefined && options.idColumn === undefined && !has(idColumn)) {
    const message = `The model's ids come from ${quoted(idColumn)}, and there is no such column. Name the column that holds them with --id-column.`;
    throw badInput(message, place);
  }
  const text = [remembered.textColumn ?? []].flat();
  return {
    ...options,
    textColumn: options.textColumn ?? text.filter(has),
    idColumn: options.idColumn ?? idColumn,
    orderColumn: options.orderColumn ?? ifThere(remembered.orderColumn),
    dateColumn: options.dateColumn ?? ifThere(remembered.dateColumn),
    keepColumns: options.keepColumns ?? remembered.keepColumns?.filter(has),
  };
}

/** The date is left as it is written. */
export function toRow(cell: (column: number) => string, fields: Fields, place: Place): Row {
  const textOf = (column: number) => {
    const text = cell(column);
    return text[0] === "[" && WITHDRAWN.test(text) ? "" : text;
  };
  const text =
    fields.text.length === 1 ? textOf(fields.text[0]) : fields.text.map(textOf).filter(Boolean).join("\n");
  const id = fields.id === undefined ? "" : cell(fields.id).trim();
  checkId(id, place);
  const row: Row = id ? { id, text, place } : { text, place };
  if (fields.group !== undefined) {
    row.group = cell(fields.group).trim();
    checkId(row.group, place);
    if (NO_VALUE.test(row.group)) {
      const found = row.group ? `, only ${quoted(row.group)}` : "";
      throw badInput(`The record has no value to group it by${found}. Fill it in, or use --skip-bad.`, place);
    }
  }
  if (fields.split && !NO_VALUE.test(id)) {
    row.part = { order: fields.order === undefined ? undefined : rowNumber(cell(fields.order), text, place) };
  }
  if (fields.date !== undefined) row.date = cell(fields.date);
  if (fields.kept.length > 0) {
    row.columns = Object.fromEntries(
      fields.kept.map(([name, column]) => [name, column === undefined ? "" : cell(column)]),
    );
  }
  return row;
}

function rowNumber(cell: string, text: string, place: Place): number {
  // A note without text may have a row without a number.
  if (NO_VALUE.test(cell.trim()) && NO_VALUE.test(text)) return 0;
  const number = Number(cell.replace(/,0+$/, ""));
  if (cell.trim() && Number.isInteger(number)) return number;
  throw badInput(
    `${quoted(cell)} is not the number of a note's row. --order-column takes whole numbers; --date-column puts notes in order.`,
    place,
  );
}
