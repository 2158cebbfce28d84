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

/** A stored group with more notes, as if all had been read at once. No note is doubled. */
export function extendGroup(
  stored: Document & { id: string },
  more: SourceDocument,
): Document & { id: string } {
  const notes: LooseNote[] = notesOf(stored);
  const ids = new Set(notes.map(({ id }) => id));
  const byId = new Map<string, LooseNote[]>();
  for (const note of notes) {
    const id = note.id.replace(NUMBERED, "");
    byId.set(id, [...(byId.get(id) ?? []), note]);
  }
  // Where a row's id was repeated, the note is stored under its file and line.
  const labelled = new Set(
    notes.filter(({ id }) => /:\d+$/.test(id)).map(({ date, text }) => `${date} ${text}`),
  );
  for (const note of notesOf(more)) {
    const { id, date, text, columns } = note;
    const continues = more.continuedNotes?.includes(id);
    const alike = byId.get(id.replace(NUMBERED, "")) ?? [];
    const namesakes = alike.filter((old) => old.date === date || (continues && !date));
    const copy = namesakes.find((old) => old.text === text || (continues && old.text.includes(text)));
    const [old] = namesakes;
    if (copy) copy.columns = continues ? copy.columns : columns;
    else if (old && labelled.has(`${date} ${text}`)) continue;
    else if (old && continues) old.text += `\n${text}`;
    else if (old && more.revisesNotes) Object.assign(old, { text, columns });
    else notes.push({ ...note, id: freeName(id, ids) });
  }
  const group = joinNotes(stored.id, notes, more.place);
  if (stored.notes || more.notes || notes.length > 1) return group;
  return { ...stored, text: group.text };
}
