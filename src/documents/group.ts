/** Joins rows into notes, and notes into groups, wherever the rows lie in the input. */

import { describePlace, type Place } from "../errors.js";
import { badInput } from "../formats/input/bad-records.js";
import { detached } from "../formats/input/detached.js";
import { LIMITS, overLimit } from "../formats/limits.js";
import type { Row, SourceDocument } from "../formats/records.js";
import { listed, quoted } from "../wording.js";
import { inBatches } from "./batches.js";
import { freeName } from "./input-record.js";
import { BETWEEN_VALUES, joinNotes, type LooseNote } from "./notes.js";
import { Spool } from "./spool.js";

export interface GroupOptions {
  /** The id of a note that has none of its own. */
  labelOf(place: Place): string;
  onWarning?: (message: string) => void;
}

/** Rows with a group give one document for each group, and other rows one for each note. */
export async function* joinRows(
  batches: AsyncIterable<Row[]>,
  { labelOf, onWarning }: GroupOptions,
): AsyncGenerator<SourceDocument[]> {
  const spool = new Spool();
  const differing = new Set<string>();
  function* documents(groups: Map<string, number[]>): Generator<SourceDocument> {
    for (const [id, numbers] of groups) {
      const rows = numbers.map((number) => spool.at(number));
      const [{ group, place, anonymous }] = rows;
      const notes = notesFrom(rows, labelOf);
      const continuedNotes = withoutFirstRow(rows);
      const continued = continuedNotes.length > 0 && { grouped: true, continuedNotes };
      if (group === undefined) {
        for (const note of notes) yield { ...note, place, ...continued, ...(anonymous && { anonymous }) };
        continue;
      }
      const document = joinNotes(id, notes, place);
      for (const [name, value] of Object.entries(document.columns ?? {})) {
        if (notes.some(({ columns }) => columns?.[name] && columns[name] !== value)) differing.add(name);
      }
      yield {
        ...document,
        place,
        grouped: true,
        ...continued,
        ...(rows.some((row) => row.part) && { revisesNotes: true }),
      };
    }
  }
  try {
    yield* inBatches(documents(await spoolRows(batches, spool)), ({ text }) => text.length);
  } finally {
    spool.close();
  }
  if (differing.size === 0) return;
  const names = listed([...differing].map(quoted), "and");
  onWarning?.(
    `Rows of one group differ in ${names}. The group keeps every value, joined by "${BETWEEN_VALUES}".`,
  );
}

/** The numbers in the spool of each group's rows. */
async function spoolRows(batches: AsyncIterable<Row[]>, spool: Spool): Promise<Map<string, number[]>> {
  const groups = new Map<string, number[]>();
  const sizes = new Map<number[], number>();
  for await (const rows of batches) {
    for (const [index, { group, id, text, place }] of rows.entries()) {
      const key = group ?? (id as string);
      const numbers = groups.get(key) ?? [];
      if (numbers.length === 0) groups.set(detached(key), numbers);
      numbers.push(spool.size + index);
      const size = (sizes.get(numbers) ?? -1) + text.length + 1;
      sizes.set(numbers, size);
      if (size > LIMITS.documentCharacters) {
        const advice = "Group by a finer column.";
        throw overLimit(`The group ${quoted(key)}`, LIMITS.documentCharacters, "characters", advice, place);
      }
    }
    spool.add(rows);
  }
  return groups;
}

/** One group's notes, each with an id of its own. A note that comes twice is taken once. */
function notesFrom(rows: readonly Row[], labelOf: GroupOptions["labelOf"]): LooseNote[] {
  const rowsByNote = new Map<string | Row, Row[]>();
  for (const row of rows) {
    const { id, part, date, place } = row;
    // Without line numbers, nothing else shows that an id was given again to another note.
    const key = part ? (part.order === undefined ? `${place.file}\n${date}\n${id}` : (id as string)) : row;
    const parts = rowsByNote.get(key) ?? [];
    parts.push(row);
    rowsByNote.set(key, parts);
  }
  const notes = new Map<string, LooseNote>();
  const labels = new Set<string>();
  for (const parts of rowsByNote.values()) {
    const note = joinParts(parts);
    const namesake = notes.get(note.id);
    if (namesake && JSON.stringify(namesake) === JSON.stringify(note)) continue;
    if (namesake) note.id = freeName(labelOf(parts[0].place), labels);
    notes.set(note.id, note);
  }
  return [...notes.values()];
}

/** The notes that are not known to start among these rows. */
function withoutFirstRow(rows: readonly Row[]): string[] {
  const parts = rows.filter(({ part }) => part);
  const starts = ({ part, id, group }: Row) => (part?.order === undefined ? id !== group : part.order <= 1);
  const started = new Set(parts.filter(starts).map(({ id }) => id));
  return [...new Set(parts.flatMap(({ id = "" }) => (started.has(id) ? [] : id)))];
}

function joinParts(rows: Row[]): LooseNote {
  const parts = rows.length > 1 ? inOrder(rows) : rows;
  const [{ id = "", columns }] = parts;
  const date = parts.find((part) => part.date)?.date;
  const texts = parts.map(({ text }) => text);
  const values = (name: string) => [...new Set(parts.map((part) => part.columns?.[name]).filter(Boolean))];
  const merged =
    parts.length === 1 || !columns
      ? columns
      : Object.fromEntries(Object.keys(columns).map((name) => [name, values(name).join(BETWEEN_VALUES)]));
  return {
    id,
    text: texts.join(isCutByLength(texts) ? "" : "\n"),
    ...(date && { date }),
    ...(merged && { columns: merged }),
  };
}

/** A note's rows by their numbers, without those that only repeat another. */
function inOrder(rows: Row[]): Row[] {
  const order = (row: Row) => row.part?.order as number;
  if (order(rows[0]) === undefined) return rows.every(({ text }) => text === rows[0].text) ? [rows[0]] : rows;
  const sorted = rows.toSorted((a, b) => order(a) - order(b));
  const dated = sorted.find((row) => row.date);
  return sorted.filter((row, index) => {
    const before = sorted[index - 1];
    const repeats = before !== undefined && order(before) === order(row);
    const other =
      repeats && before.text !== row.text ? before : row.date && row.date !== dated?.date && dated;
    if (!other) return !repeats;
    const cause = other === dated && !repeats ? "another date than" : "the same number as";
    throw badInput(
      `This row of the note ${quoted(row.id ?? "")} has ${cause} ${describePlace(other.place)}. If they are of different notes, name the column of each note's id with --id-column.`,
      row.place,
    );
  });
}

const SHORTEST_FIELD = 250;

/** Some databases cut a note into fields of a fixed size, such as 255 or 4,000 characters, even inside a word. */
function isCutByLength(texts: readonly string[]): boolean {
  const size = texts[0].length;
  const usualSize =
    size % SHORTEST_FIELD === 0 || [size, size + 1].some((n) => Number.isInteger(Math.log2(n)));
  return (
    size >= SHORTEST_FIELD &&
    (usualSize || texts.length > 2) &&
    texts.every(({ length }, index) => length === size || (length < size && index === texts.length - 1))
  );
}
