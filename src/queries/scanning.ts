/** What `annotate` and `match` share: documents in batches fit for a thread, and where a mention stands. */

import type { Documents, InputOptions } from "../documents/inputs.js";
import { type NoteText, notesOf } from "../documents/notes.js";
import { streamDocuments } from "../documents/stream.js";
import type { StoredDocument } from "../model/counts.js";
import { type OffsetOptions, offsetConverter } from "../offsets.js";
import { LANGUAGE_SAMPLE } from "../text/languages/detect.js";

export interface ScanOptions extends InputOptions, OffsetOptions {
  /** By default one for each core, up to eight. The result is the same for any number. */
  threads?: number;
}

/** Where a mention stands. Offsets count UTF-16 units, unless the option `offsets` says otherwise. */
export interface Position {
  /** In the document's text. A group's text is its notes, joined by line breaks. */
  start: number;
  end: number;
  /** In a group: the id of the note, and the offsets in that note's own text. */
  note?: string;
  noteStart?: number;
  noteEnd?: number;
  /** The note's, as YYYY-MM-DD. */
  date?: string;
  /** In a group: the note's own values of the kept columns. */
  columns?: Record<string, string>;
}

const BATCH_CHARACTERS = 2 ** 18;
const BATCH_DOCUMENTS = 2000;

/** A program's stream may wait for one result before it gives the next document, so nothing of it is read ahead. */
export function isStream(documents: Documents): boolean {
  return Symbol.asyncIterator in Object(documents);
}

export function readBatches(
  documents: Documents,
  options: InputOptions,
  most: number = BATCH_DOCUMENTS,
): AsyncGenerator<StoredDocument[]> {
  return inThreadBatches(streamDocuments(documents, options), most);
}

export async function* inThreadBatches(
  documents: AsyncIterable<StoredDocument>,
  most: number = BATCH_DOCUMENTS,
): AsyncGenerator<StoredDocument[]> {
  let batch: StoredDocument[] = [];
  let characters = 0;
  for await (const document of documents) {
    characters += document.text.length;
    if (batch.push(document) < most && characters < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** The texts that tell an input's language. */
export function languageSample(documents: readonly StoredDocument[]): string[] {
  return documents
    .slice(0, LANGUAGE_SAMPLE)
    .flatMap((document) => notesOf(document).map(({ text }) => text))
    .slice(0, LANGUAGE_SAMPLE);
}

/** The first documents of an input, and then all its batches from the start. */
export async function openBatches(
  documents: Documents,
  options: InputOptions,
): Promise<[first: StoredDocument[], all: AsyncGenerator<StoredDocument[]>]> {
  const batches = readBatches(documents, options, isStream(documents) ? 1 : BATCH_DOCUMENTS);
  const held: StoredDocument[][] = [];
  for (let notes = 0; notes < (isStream(documents) ? 1 : LANGUAGE_SAMPLE); ) {
    const { value, done } = await batches.next();
    if (done) break;
    held.push(value);
    for (const document of value) notes += document.notes?.length ?? 1;
  }
  async function* all(): AsyncGenerator<StoredDocument[]> {
    try {
      yield* held.splice(0);
      yield* batches;
    } finally {
      await batches.return(undefined);
    }
  }
  return [held.flat(), all()];
}

/** For one document: from offsets in one of its notes to a mention's position. */
export function positioner(
  document: StoredDocument,
  options: OffsetOptions,
): (note: NoteText, start: number, end: number) => Position {
  const convert = offsetConverter(document.text, options);
  return (note, from, to) => {
    const position: Position = { start: convert(note.start + from), end: convert(note.start + to) };
    if (document.notes) {
      const base = convert(note.start);
      if (note.columns && Object.keys(note.columns).length > 0) position.columns = note.columns;
      Object.assign(position, {
        note: note.id,
        noteStart: position.start - base,
        noteEnd: position.end - base,
      });
    }
    if (note.date) position.date = note.date;
    return position;
  };
}
