/** A dictionary's concepts in one document, each with its context. */

import { notesOf } from "../documents/notes.js";
import type { StoredDocument } from "../model/counts.js";
import { exampleOf } from "../model/examples.js";
import type { OffsetOptions } from "../offsets.js";
import {
  type Analyser,
  type ConceptDescription,
  outermost,
  type Sentence,
  tokensIn,
} from "../text/analyser.js";
import { ContextReader, type MentionContext } from "../text/context/context.js";
import type { ContextOptions, Status } from "../text/context/options.js";
import { lastFrom } from "../text/context/passage.js";
import { type Position, positioner } from "./scanning.js";

/** All of it is plain data, which can be sent to a thread. */
export interface AnnotatorOptions extends ContextOptions, OffsetOptions {
  /** Also give the mentions that lie inside longer ones, as "infarction" does in "myocardial infarction". */
  nested?: boolean;
  /** Give only mentions of these statuses. */
  status?: readonly Status[];
  /** Give each mention's sentence too. */
  sentences?: boolean;
}

export interface Annotation extends Position, MentionContext {
  text: string;
  concept: ConceptDescription;
  /** Why the words were taken for this concept, where they could name another. */
  reason?: string;
  sentence?: string;
}

export function annotateDocument(
  analyser: Analyser,
  document: StoredDocument,
  options: AnnotatorOptions,
): Annotation[] {
  const annotations: Annotation[] = [];
  const positionOf = positioner(document, options);
  // A corpus has millions of mentions, and in most documents their offsets are all of their position.
  const isPlain = !document.notes && !document.date && options.offsets !== "code-points";
  for (const note of notesOf(document)) {
    const analysis = analyser.analyse(document.notes ? { text: note.text } : document);
    if (analysis.mentions.length === 0) continue;
    const reader = new ContextReader(analysis, options);
    const mentions = options.nested
      ? analysis.mentions.toSorted((a, b) => a.start - b.start || b.end - a.end)
      : outermost(analysis.mentions);
    for (const mention of mentions) {
      const { start, end, concept, reason } = mention;
      const { context, status, cue, section } = reader.read(tokensIn(mention));
      if (options.status && !options.status.includes(status)) continue;
      const text = note.text.slice(start, end);
      const annotation: Annotation = { start, end, text, concept, context, status, cue, section };
      if (!isPlain) Object.assign(annotation, positionOf(note, start, end));
      if (reason) annotation.reason = reason;
      if (options.sentences)
        annotation.sentence = exampleOf(
          "",
          note.text,
          lastFrom(analysis.sentences, mention.firstToken) as Sentence,
          [mention],
        ).sentence;
      annotations.push(annotation);
    }
  }
  return annotations;
}
