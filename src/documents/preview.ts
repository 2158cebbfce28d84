/** A look at the start of a file, so that a user can choose its columns before it is read. */

import { detectFormat, hasHeader } from "../formats/corpus/detect.js";
import { LINE_NAMES, NOTE_ID_NAMES } from "../formats/corpus/fields.js";
import { mapJsonRecords } from "../formats/corpus/json.js";
import { parseJsonObject } from "../formats/corpus/json-lines.js";
import type { CorpusFormat, CorpusOptions } from "../formats/corpus/options.js";
import { READERS } from "../formats/corpus/readers.js";
import { isDate } from "../formats/dates.js";
import { BadRecords, badInput } from "../formats/input/bad-records.js";
import { mapLines } from "../formats/input/lines.js";
import { type Input, type Source, withInput } from "../formats/input/open.js";
import { columnKey } from "../formats/table/columns.js";
import { isMissing } from "../formats/table/numbers.js";
import { openTable } from "../formats/table/read.js";
import { cellText, nestedFields, nestedValue } from "../formats/table/values.js";
import { BIRTH_OR_DEATH, DATE_NAME } from "./review.js";

export interface PreviewOptions extends Pick<CorpusOptions, "format" | "encoding"> {
  /** How many rows to give: 20 by default. */
  rows?: number;
}

export interface Preview {
  file: string;
  format: CorpusFormat;
  /** False for a format such as PubMed's, whose documents are shown as `id` and `text`, with nothing to choose. */
  hasColumns: boolean;
  /** A nested field is named as in `code.text`. */
  columns: string[];
  rows: string[][];
  /** The likeliest columns for `textColumn`, `idColumn`, `groupBy`, `dateColumn` and `orderColumn`. */
  guesses: { text?: string; id?: string; patient?: string; date?: string; order?: string };
  warnings: string[];
}

type Cells = Pick<Preview, "columns" | "rows">;

/** The rows from which columns are guessed. */
const SAMPLED_ROWS = 200;
const TEXT_NAMES = [
  "text",
  "note_text",
  "note",
  "body",
  "selftext",
  "abstract",
  "content",
  "post",
  "message",
  "texto",
];
const ID_NAMES = [...NOTE_ID_NAMES, "id", "post_id", "row_id", "pmid"];
const PATIENT_NAME =
  /^((patient|pat|pt|subject|person|participant|member|author|user|paciente)(id|key|name|no|num|number|mrn|mrnid)?|mrn|nhsnumber|nhc|empi)$/;

/**
 * The first rows of a file, its columns, and a guess at what they hold. Records that cannot be read become warnings.
 *
 * @example
 * const { guesses } = await previewInput("notes.csv");
 * await buildModel("notes.model", ["notes.csv"], { textColumn: guesses.text, dateColumn: guesses.date });
 */
export function previewInput(source: Source, options: PreviewOptions = {}): Promise<Preview> {
  const warnings: string[] = [];
  const { rows: shown = 20, ...others } = options;
  const reading = { ...others, skipBad: true, onWarning: (message: string) => void warnings.push(message) };
  return withInput(source, reading, async (input) => {
    const { file } = input;
    const format = options.format ?? detectFormat(input, {}) ?? (hasHeader(input) ? "csv" : "lines");
    const bad = new BadRecords(file, reading);
    const hasColumns = format !== "text" && READERS[format].hasColumns === true;
    const read = hasColumns ? (format.startsWith("json") ? jsonCells : tableCells) : documentCells;
    const { columns, rows } = await read(input, bad, { ...reading, format }, Math.max(shown, SAMPLED_ROWS));
    if (rows.length === 0) {
      bad.finish(0);
      throw badInput("The file holds no document.", { file });
    }
    const guesses = hasColumns ? guessColumns({ columns, rows }) : {};
    return { file, format, hasColumns, columns, rows: rows.slice(0, shown), guesses, warnings };
  });
}

async function first<Item>(batches: AsyncIterable<Item[]>, count: number): Promise<Item[]> {
  const items: Item[] = [];
  for await (const batch of batches) {
    items.push(...batch.slice(0, count - items.length));
    if (items.length === count) break;
  }
  return items;
}

async function tableCells(
  input: Input,
  bad: BadRecords,
  options: CorpusOptions,
  count: number,
): Promise<Cells> {
  const separator = options.format === "tsv" ? "\t" : undefined;
  const table = await openTable(input, {
    ...options,
    names: [...TEXT_NAMES, ...ID_NAMES],
    allColumns: true,
    separator,
  });
  const rows = await first(table.batches([], bad), count);
  return { columns: [...table.columns], rows: rows.map(({ cells }) => cells.slice(0, table.columns.length)) };
}

async function jsonCells(
  input: Input,
  bad: BadRecords,
  { format }: CorpusOptions,
  count: number,
): Promise<Cells> {
  const records = await first(
    (format === "json" ? mapJsonRecords : mapLines)(input, bad, parseJsonObject),
    count,
  );
  const columns = [...new Set(records.flatMap((record) => nestedFields(record).map(([path]) => path)))];
  const cell = (record: Record<string, unknown>, name: string) =>
    cellText(record[name] ?? nestedValue(record, name));
  return { columns, rows: records.map((record) => columns.map((name) => cell(record, name))) };
}

async function documentCells(
  input: Input,
  bad: BadRecords,
  options: CorpusOptions,
  count: number,
): Promise<Cells> {
  const { format = "lines" } = options;
  if (format === "text") return { columns: ["id", "text"], rows: [[input.file, input.head.toString()]] };
  const records = await first((await READERS[format].load())(input, bad, options), count);
  return {
    columns: ["id", "text"],
    rows: records.flatMap((row) => ("text" in row ? [[row.id ?? "", row.text]] : [])),
  };
}

function guessColumns({ columns, rows }: Cells): Preview["guesses"] {
  const all = columns
    .map((name, index) => {
      const values = rows.map((cells) => cells[index].trim()).filter((value) => !isMissing(value));
      const size = values.reduce((sum, value) => sum + value.length, 0);
      return {
        name,
        key: columnKey(name),
        values,
        size,
        isProse: values.some((value) => /\p{L}.* \S|\p{Script=Han}/u.test(value.slice(0, 200))),
      };
    })
    .filter(({ name, values }) => name && values.length > 0);
  const named = (names: readonly string[]) =>
    names.flatMap((name) => all.filter(({ key }) => key === columnKey(name)));
  const bySize = all.toSorted((a, b) => Number(b.isProse) - Number(a.isProse) || b.size - a.size);
  const text =
    named(TEXT_NAMES).find(({ key, size }) => key === "text" || size > bySize[0].size / 4) ?? bySize[0];
  const patient = all.find(({ key }) => PATIENT_NAME.test(key));
  const isUnique = ({ values }: (typeof all)[number]) => new Set(values).size === rows.length;
  const [noteId] = named(NOTE_ID_NAMES);
  const [order] = noteId && !isUnique(noteId) ? named(LINE_NAMES) : [];
  const ids = [
    ...named(ID_NAMES),
    ...all.filter(
      ({ name }) => /(^|[\s_])(id|ID)$|[a-z]I[dD]$/.test(name) && !PATIENT_NAME.test(columnKey(name)),
    ),
  ];
  // A column of numbers is taken for dates only if its name says so.
  const dates = all.filter(
    ({ name, values }) =>
      !BIRTH_OR_DEATH.test(name) &&
      values.every((value) => isDate(value) && (DATE_NAME.test(name) || !/^[\d.]+$/.test(value))),
  );
  return {
    text: text?.name,
    id: (order ? noteId : ids.find(isUnique))?.name,
    patient: patient?.name,
    date: (dates.find(({ name }) => DATE_NAME.test(name)) ?? dates[0])?.name,
    order: order?.name,
  };
}
