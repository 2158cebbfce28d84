/** A document is one note, or a group of notes such as a patient's. */

import type { Place } from "../errors.js";
import { documentTooLong, LIMITS } from "../formats/limits.js";
import type { Document, Note, SourceDocument } from "../formats/records.js";
import { freeName, NUMBERED } from "./input-record.js";

/** A note with its own text, which starts at `start` in its document's. */
export interface NoteText extends Note {
  text: string;
}

/** What a group is made from. */
export type LooseNote = Omit<NoteText, "start" | "end">;

export const BETWEEN_VALUES: string = " | ";

/**
 * The notes of a group, or a plain document as its one note. Analyse each by itself, so that no section or
 * denial runs into the next.
 *
 * @example for (const { text, start } of notesOf(document)) findMentions(text, start);
 */
export function notesOf({ id = "", text, date, columns, notes }: Document): NoteText[] {
  if (notes) return notes.map((note) => ({ ...note, text: text.slice(note.start, note.end) }));
  return [{ id, start: 0, end: text.length, text, ...(date && { date }), ...(columns && { columns }) }];
}

/** Joins notes by line breaks, the earliest first and those without a date last. The group keeps each column's every value. */
export function joinNotes(id: string, loose: readonly LooseNote[], place: Place): Document & { id: string } {
  const sorted = loose.toSorted((a, b) => compareDates(a.date, b.date));
  const values = new Map<string, Set<string>>();
  let end = 0;
  const notes = sorted.map(({ id, text, date, columns }): Note => {
    const start = end > 0 && text ? end + 1 : end;
    end = start + text.length;
    for (const [name, value] of Object.entries(columns ?? {})) {
      values.set(name, (values.get(name) ?? new Set<string>()).add(value));
    }
    return { id, start, end, ...(date && { date }), ...(columns && { columns }) };
  });
  if (end > LIMITS.documentCharacters) throw documentTooLong(place);
  const columns = [...values].map(([name, all]) => [name, [...all].filter(Boolean).join(BETWEEN_VALUES)]);
  const text = sorted.flatMap((note) => note.text || []).join("\n");
  return { id, text, notes, ...(columns.length > 0 && { columns: Object.fromEntries(columns) }) };
}

function compareDates(a: string = "none", b: string = "none"): number {
  return Number(a > b) - Number(a < b);
}

/**
 * A stored group with more notes, as if all had been read at once. A note replaces one of the same id and date:
 * with `revisesNotes` always, and otherwise only if it is a copy, since the ids of rows may restart in each file.
 */
export function extendGroup(
  stored: Document & { id: string },
  more: SourceDocument,
): Document & { id: string } {
  const key = ({ id, date, text }: LooseNote) =>
    `${date} ${id.replace(NUMBERED, "")} ${more.revisesNotes ? "" : text}`;
  const notes: LooseNote[] = notesOf(stored);
  const places = new Map(notes.map((note, index) => [key(note), index]));
  const ids = new Set(notes.map(({ id }) => id));
  for (const note of notesOf(more)) {
    const at = places.get(key(note));
    places.delete(key(note));
    if (at === undefined) notes.push({ ...note, id: freeName(note.id, ids) });
    else notes[at] = { ...note, id: notes[at].id };
  }
  return joinNotes(stored.id, notes, more.place);
}
