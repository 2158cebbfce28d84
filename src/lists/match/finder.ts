/** The contract between the matcher and each kind of list. */

import type { Span } from "../../text/analyser.js";
import type { ContextReader, MentionContext } from "../../text/context/context.js";
import type { Passage } from "../../text/context/passage.js";
import type { Subject } from "../../text/context/subject.js";
import type { Tokeniser } from "../../text/tokeniser.js";

/** One note or post. `passage` and `context` are slow and made on first use, so look at `tokens` first. */
export interface NoteReading {
  readonly text: string;
  /** It has just split the text. It is replaced now and then, so key any table of form ids on it. */
  readonly tokens: Tokeniser;
  readonly passage: Passage;
  readonly context: ContextReader;
}

/** Where an entry of a list stands in a note. */
export interface Place {
  /** A position in the list's `accepted`. */
  entry: number;
  /** Rising. */
  tokens: number[];
  spans: Span[];
  /** Given where the kind of list knows better than `context.read(tokens)`. */
  reading?: MentionContext;
  /** Why the words were taken for the entry, where that is not plain from them. */
  reason?: string;
}

export interface Finder {
  /** For a text that does not show whom it is about. */
  readonly usualSubject: Subject;
  /** A note can have a place only if it holds every normalised word of one of these sets. Undefined if any note can. */
  readonly neededWords?: readonly (readonly string[])[];
  find(note: NoteReading): Place[];
}
