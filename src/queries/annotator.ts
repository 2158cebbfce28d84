/** A dictionary's concepts in one document, each with its context. */

import { notesOf } from "../documents/notes.js";
import type { StoredDocument } from "../model/counts.js";
import { exampleOf } from "../model/examples.js";
import type { OffsetOptions } from "../offsets.js";
import { type Analyser, type ConceptDescription, outermost, type Sentence } from "../text/analyser.js";
import { ContextReader, type MentionContext, tokensIn } from "../text/context/context.js";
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
  for (const note of notesOf(document)) {
    const analysis = analyser.analyse(document.notes ? { text: note.text } : document);
    if (analysis.mentions.length === 0) continue;
    const reader = new ContextReader(analysis, options);
    const mentions = options.nested
      ? analysis.mentions.toSorted((a, b) => a.start - b.start || b.end - a.end)
      : outermost(analysis.mentions);
    for (const mention of mentions) {
      const { start, end, concept, reason } = mention;
      const reading = reader.read(tokensIn(mention));
      if (options.status && !options.status.includes(reading.status)) continue;
      const annotation: Annotation = Object.assign(
        positionOf(note, start, end),
        { text: note.text.slice(start, end), concept },
        reading,
      );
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
