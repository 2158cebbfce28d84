import type { Documents, InputOptions } from "../documents/inputs.js";
import { streamDocuments } from "../documents/stream.js";
import { checkText } from "../formats/corpus/check.js";
import type { Document } from "../formats/records.js";
import type { Model } from "../model/model.js";
import { type ConceptDescription, outermost } from "../text/analyser.js";
import {
  type ContextOptions,
  ContextReader,
  checkContextOptions,
  type MentionContext,
  tokensIn,
} from "../text/context/context.js";

export interface AnnotateOptions extends ContextOptions, InputOptions {
  /** Also give the mentions that lie inside longer ones, as "infarction" does in "myocardial infarction". */
  nested?: boolean;
}

export interface Annotation extends MentionContext {
  /** Offsets count UTF-16 units of the document's text. */
  start: number;
  end: number;
  text: string;
  concept: ConceptDescription;
}

export interface AnnotatedDocument {
  document: string;
  /** Those named by `keepColumns`. */
  columns: Record<string, string>;
  mentions: Annotation[];
}

/** The dictionary's concepts in a text, in order, each with its context. */
export function annotate(model: Model, text: string, options?: AnnotateOptions): Annotation[];
/** The same for files or documents, which are read as the results are taken. */
export function annotate(
  model: Model,
  documents: Documents,
  options?: AnnotateOptions,
): AsyncIterable<AnnotatedDocument>;
export function annotate(
  model: Model,
  input: string | Documents,
  options: AnnotateOptions = {},
): Annotation[] | AsyncIterable<AnnotatedDocument> {
  checkContextOptions(options);
  if (model.dictionary.size === 0) {
    options.onWarning?.(
      "This model has no dictionary, so it finds no concept in plain text. Index with --dictionary, or give a list of terms to `medsem patterns match`.",
    );
  }
  if (typeof input !== "string") return annotateEach(model, input, options);
  checkText(input, { file: "text" });
  return annotations(model, { text: input }, options);
}

async function* annotateEach(
  model: Model,
  documents: Documents,
  options: AnnotateOptions,
): AsyncGenerator<AnnotatedDocument> {
  for await (const document of streamDocuments(documents, options))
    yield {
      document: document.id,
      columns: document.columns ?? {},
      mentions: annotations(model, document, options),
    };
}

function annotations(model: Model, document: Document, options: AnnotateOptions): Annotation[] {
  const analysis = model.analyser.analyse(document);
  const reader = new ContextReader(analysis, options);
  const mentions = options.nested
    ? analysis.mentions.toSorted((a, b) => a.start - b.start || b.end - a.end)
    : outermost(analysis.mentions);
  return mentions.map((mention) => {
    const { start, end, concept } = mention;
    return { start, end, text: document.text.slice(start, end), concept, ...reader.read(tokensIn(mention)) };
  });
}
