/** A document is one note, or a group of notes such as a patient's. */

import type { Place } from "../errors.js";
import { documentTooLong, LIMITS } from "../formats/limits.js";
import type { Document, Note } from "../formats/records.js";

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

/** A stored group with more notes, as if all had been read at once. A note replaces one of the same id and date. */
export function extendGroup(
  stored: Document & { id: string },
  more: Document & { place: Place },
): Document & { id: string } {
  const key = ({ id, date }: LooseNote) => `${date} ${id}`;
  const added = notesOf(more);
  const waiting = new Map(added.map((note) => [key(note), note]));
  const kept = notesOf(stored).map((note) => {
    const revised = waiting.get(key(note));
    waiting.delete(key(note));
    return revised ?? note;
  });
  return joinNotes(stored.id, [...kept, ...waiting.values()], more.place);
}
