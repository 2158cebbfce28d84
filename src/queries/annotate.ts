import type { Documents } from "../documents/inputs.js";
import { checkText } from "../formats/corpus/check.js";
import type { TableParts } from "../formats/table/parts.js";
import type { StoredDocument } from "../model/counts.js";
import type { Model } from "../model/model.js";
import { checkOffsets } from "../offsets.js";
import { type Layout, layoutOf, tabulate } from "../reports/table-layout.js";
import { checkContextOptions, checkStatuses, withLanguage } from "../text/context/options.js";
import { inThreads } from "../threads.js";
import type { AnnotateSetup } from "./annotate-worker.js";
import { type Annotation, type AnnotatorOptions, annotateDocument } from "./annotator.js";
import {
  CONTEXT_FIELDS,
  lastFields,
  noteNlpLayout,
  type OmopOptions,
  SPAN_FIELDS,
} from "./mention-columns.js";
import { isStream, languageSample, openBatches, type ScanOptions } from "./scanning.js";

export type { Annotation };

/** From this many characters on, it is quicker to load the dictionary's whole table than to read it piecemeal. */
const LONG_JOB = 2 ** 20;

export interface AnnotateOptions extends AnnotatorOptions, ScanOptions {}

export interface AnnotatedDocument {
  document: string;
  /** Those named by `keepColumns`. */
  columns: Record<string, string>;
  mentions: Annotation[];
}

export type AnnotationRow = Annotation & { document: string };

/**
 * The dictionary's concepts in a text, in order, each with its context.
 *
 * @example
 * annotate(model, "No fever. Her mother had a stroke.").map(({ text, context }) => [text, context]);
 */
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
  checkStatuses(options.status);
  checkOffsets(options);
  if (model.dictionary.size === 0) {
    options.onWarning?.(
      "This model has no dictionary, so it finds no concept in plain text. Index with --dictionary, or give a list of terms to `medsem patterns match`.",
    );
  }
  if (typeof input !== "string") return annotateEach(model, input, options);
  checkText(input, { file: "text" });
  return annotateDocument(model.analyser, { id: "text", text: input }, rulesOf(model, options, [input]));
}

/**
 * The table of `medsem annotate`, with one row for each mention.
 *
 * @example
 * await saveTable(annotationTable(model, ["notes.csv"], { omop: true }), "note_nlp.csv");
 */
export function annotationTable(
  model: Model,
  documents: Documents,
  options: AnnotateOptions & OmopOptions = {},
): TableParts {
  const annotated = annotate(model, documents, { ...options, sentences: options.sentences || options.omop });
  return tabulate(annotationRows(annotated), () => annotationLayout(model, options), options.onWarning);
}

export async function* annotationRows(
  documents: AsyncIterable<AnnotatedDocument>,
): AsyncGenerator<AnnotationRow[]> {
  for await (const { document, columns, mentions } of documents) {
    const kept = Object.keys(columns).length > 0;
    // In a group, a mention has the columns of its own note.
    yield mentions.map((mention) =>
      kept ? { document, ...mention, columns: mention.columns ?? columns } : { document, ...mention },
    );
  }
}

function annotationLayout(model: Model, options: AnnotateOptions & OmopOptions): Layout<AnnotationRow> {
  if (options.omop)
    return noteNlpLayout(options, model, ({ concept }) => ({ concept: concept.id, name: concept.name }));
  const last = lastFields({
    grouped: options.groupBy !== undefined,
    dated: options.dateColumn !== undefined,
  });
  return layoutOf<AnnotationRow>(
    [
      ["document", "text", ({ document }) => document],
      ...SPAN_FIELDS,
      ["concept", "text", ({ concept }) => concept.id],
      ["name", "text", ({ concept }) => concept.name],
      ["types", "text", ({ concept: { types } }) => (types.length === 1 ? types[0] : types.join("; "))],
      ...CONTEXT_FIELDS,
    ],
    options.sentences ? [...last, ["sentence", "text", ({ sentence }) => sentence]] : last,
  );
}

async function* annotateEach(
  model: Model,
  documents: Documents,
  options: AnnotateOptions,
): AsyncGenerator<AnnotatedDocument> {
  const [first, batches] = await openBatches(documents, options);
  const rules = rulesOf(model, options, languageSample(first));
  const job = {
    run: (batch: StoredDocument[]): Annotation[][] =>
      batch.map((document) => annotateDocument(model.analyser, document, rules)),
    worker: "queries/annotate-worker.js",
    get setup(): AnnotateSetup {
      const { folder, fingerprint, dictionary } = model;
      return { folder, fingerprint, terms: dictionary.share(), options: rules };
    },
    threads: isStream(documents) ? 1 : options.threads,
  };
  async function* items(): AsyncGenerator<{ batch: StoredDocument[] }> {
    let characters = 0;
    for await (const batch of batches) {
      for (const { text } of batch) characters += text.length;
      if (characters > LONG_JOB) model.dictionary.share();
      yield { batch };
    }
  }
  for await (const [{ batch }, found] of inThreads(items(), job))
    for (const [at, { id, columns = {} }] of batch.entries())
      yield { document: id, columns, mentions: found[at] };
}

/** The model's cues and language, with the caller's after them. */
function rulesOf({ context }: Model, options: AnnotateOptions, sample: readonly string[]): AnnotatorOptions {
  const { subject, language = context.language, cues = [], nested, status, sentences, offsets } = options;
  const allCues = [...(context.cues ?? []), ...cues];
  return withLanguage(
    {
      subject,
      language,
      cues: allCues,
      usualLanguage: context.usualLanguage,
      nested,
      status,
      sentences,
      offsets,
    },
    sample,
  );
}
