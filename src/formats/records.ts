/** What the readers yield, whatever the file's format. */

import type { Place } from "../errors.js";

/** A mention that another tool found. Offsets count UTF-16 units of the document's text. */
export interface GivenMention {
  start: number;
  end: number;
  concept: string;
  name?: string;
  type?: string;
}

/** One note of a group, such as a patient's. Offsets count UTF-16 units of the group's text. */
export interface Note {
  id: string;
  start: number;
  end: number;
  /** As YYYY-MM-DD. */
  date?: string;
  /** The note's own values of the kept columns. */
  columns?: Record<string, string>;
}

export interface Document {
  id?: string;
  text: string;
  /** As YYYY-MM-DD. A group has none: its notes have theirs. */
  date?: string;
  /** Set for a group, in the order of its text. Each note is analysed by itself: see `notesOf`. */
  notes?: Note[];
  /** The text is concept ids between spaces, to be taken verbatim. */
  verbatim?: boolean;
  /** Concepts already mapped; the dictionary is then not applied to this document. */
  mentions?: GivenMention[];
  /** The user's own columns, carried through. */
  columns?: Record<string, string>;
}

export interface SourceDocument extends Document {
  place: Place;
  /** The document is made of rows, and extends a stored document of its id, and does not replace it. */
  grouped?: boolean;
  /** The ids of its notes come from a column that is meant for them, so each replaces a stored note of that id and date. */
  revisesNotes?: boolean;
  /** The notes whose first rows may have come in an earlier input. Each is joined to a stored note of its id. */
  continuedNotes?: string[];
  /** The input gave no id, so the id says where the document was read, as in `notes.csv:2`. */
  anonymous?: boolean;
}

/** What a reader gives for one record of a file, before rows are joined and ids and dates are settled. */
export interface Row extends SourceDocument {
  /** Its value in the column that rows are grouped by. */
  group?: string;
  /** Set if the row may be one of several that make up the note `id`. */
  part?: { order?: number };
  /** Set by formats whose ids are the same in every file, where a record revises one of its version or a lower. */
  version?: number;
}

/** An instruction to remove a document, as in PubMed's update files. */
export interface Deletion {
  deletedId: string;
  version?: number;
  place: Place;
}

export type CorpusRecord = SourceDocument | Deletion;

/** One side of a pair: a term, an id, or both. */
export interface PairTerm {
  term?: string;
  id?: string;
}

export interface Pair {
  a: PairTerm;
  b: PairTerm;
  rating?: number;
  /** The other columns of its row. */
  columns?: Record<string, string>;
}
