/** The documents that a list is applied to: files, a program's own, or a model's. */

import { rememberedColumns } from "../../documents/input-record.js";
import type { Documents, TextDocument } from "../../documents/inputs.js";
import { notesOf } from "../../documents/notes.js";
import { MedsemError } from "../../errors.js";
import type { ColumnOptions } from "../../formats/corpus/options.js";
import type { StoredDocument } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import {
  inThreadBatches,
  languageSample,
  openBatches,
  readBatches,
  type ScanOptions,
} from "../../queries/scanning.js";
import type { ContextOptions } from "../../text/context/options.js";
import { LANGUAGE_SAMPLE } from "../../text/languages/detect.js";
import { fold, listed, quoted } from "../../wording.js";
import type { Finder } from "./finder.js";

type NeededWords = Finder["neededWords"];

export interface DocumentSource {
  /** The name of the user's column that a document's id came from. */
  idColumn: string;
  dated: boolean;
  grouped: boolean;
  /** The texts that tell the language. */
  sample: string[];
  /** The cues and language that a model was built with. */
  context?: ContextOptions;
  /** In order. A document that lacks the needed words may come without its text. */
  batches(needed: NeededWords, language: string): AsyncIterable<StoredDocument[]>;
}

interface SourceOptions extends ScanOptions {
  indexColumn?: string;
  countsOnly?: boolean;
}

const FILE_FLAGS = {
  format: "--format",
  textColumn: "--text-column",
  orderColumn: "--order-column",
} as const;

/** The column under which a stored note's date is read again. A kept column may have the date as it was typed. */
const STORED_DATE = "medsem: date";

export function isModel(documents: Documents | Model): documents is Model {
  return typeof documents === "object" && "manifest" in documents;
}

export async function fileSource(documents: Documents, options: SourceOptions): Promise<DocumentSource> {
  const { keepAllColumns = true, keepColumns, indexColumn } = options;
  const keepsAll = keepAllColumns && keepColumns === undefined;
  const kept = keepsAll || indexColumn === undefined ? keepColumns : withName(keepColumns ?? [], indexColumn);
  const [first, all] = await openBatches(documents, {
    ...options,
    keepAllColumns: keepsAll,
    keepColumns: kept,
  });
  return {
    idColumn: options.groupBy ?? options.idColumn ?? "id",
    dated: options.dateColumn !== undefined,
    grouped: options.groupBy !== undefined,
    sample: languageSample(first),
    batches: () => all,
  };
}

export async function modelSource(model: Model, options: SourceOptions): Promise<DocumentSource> {
  for (const [option, flag] of Object.entries(FILE_FLAGS)) {
    if (options[option as keyof typeof FILE_FLAGS] !== undefined)
      throw new MedsemError(
        "bad-option",
        `${flag} is for files, and a model's documents are read already. Leave it out.`,
      );
  }
  const built = rememberedColumns(model.manifest.inputs) ?? {};
  const first = await model.text.read(
    Array.from({ length: Math.min(LANGUAGE_SAMPLE, model.text.size) }, (_, at) => at),
  );
  const differs = (name: "groupBy" | "idColumn" | "dateColumn"): boolean =>
    options[name] !== undefined &&
    fold(options[name]) !== fold(built[name] ?? (name === "idColumn" ? "id" : ""));
  const readAgain = differs("groupBy") || differs("idColumn") || differs("dateColumn");
  const rowsOf = (document: StoredDocument): TextDocument[] => notesAsRows(document, built);
  const stored = first.flatMap((document) => Object.keys(document.columns ?? {}));
  const available = [
    ...new Set([built.groupBy ?? [], built.idColumn ?? "id", built.dateColumn ?? [], stored].flat()),
  ];
  const { groupBy = built.groupBy, idColumn, dateColumn, indexColumn, keepColumns } = options;
  for (const name of [groupBy, idColumn, dateColumn, indexColumn, ...(keepColumns ?? [])])
    if (name !== undefined) requireKept(name, available, model);
  const shown = keepColumns ?? (options.keepAllColumns === false ? [] : [...new Set(stored)]);
  const kept = indexColumn === undefined ? shown : withName(shown, indexColumn);

  async function* documents(needed: NeededWords, language: string): AsyncGenerator<StoredDocument> {
    // A new group's offsets depend on the text of all its notes, and Spanish has word forms of its own.
    const needsAllText =
      (readAgain && !options.countsOnly) ||
      (language === "es") !== ((model.context.language ?? model.context.usualLanguage) === "es");
    const words = needsAllText ? undefined : wordNumbers(model, needed);
    let done = 0;
    for await (const batch of words
      ? model.text.scanAll(await model.text.withWords(words))
      : model.text.scan()) {
      options.signal?.throwIfAborted();
      done += batch.length;
      options.onProgress?.({ stage: "Reading", done: done / model.text.size });
      yield* batch;
    }
  }
  async function* asStored(needed: NeededWords, language: string): AsyncGenerator<StoredDocument> {
    for await (const document of documents(needed, language))
      yield keepColumns || kept.length === 0 ? withColumns(document, kept) : document;
  }
  async function* asRows(needed: NeededWords, language: string): AsyncGenerator<TextDocument> {
    for await (const document of documents(needed, language)) yield* rowsOf(document);
  }
  const reading = {
    groupBy,
    idColumn: differs("idColumn") ? idColumn : undefined,
    dateColumn: differs("dateColumn") ? dateColumn : built.dateColumn && STORED_DATE,
    dateOrder: options.dateOrder,
    keepColumns: kept.filter(
      (name) =>
        keepColumns || ![groupBy, idColumn, dateColumn].some((used) => used && fold(used) === fold(name)),
    ),
  };
  return {
    idColumn: groupBy ?? idColumn ?? built.idColumn ?? "id",
    dated: (dateColumn ?? built.dateColumn) !== undefined,
    grouped: groupBy !== undefined || first.some(({ notes }) => notes),
    sample: languageSample(first),
    context: model.context,
    batches: (needed, language) =>
      readAgain
        ? readBatches(asRows(needed, language), reading)
        : inThreadBatches(asStored(needed, language)),
  };
}

function withName(names: readonly string[], name: string): string[] {
  return names.some((other) => fold(other) === fold(name)) ? [...names] : [...names, name];
}

function requireKept(name: string, available: readonly string[], { folder }: Model): void {
  if (available.some((column) => fold(column) === fold(name))) return;
  const message = `The model has no column ${quoted(name)}, only ${listed(available.map(quoted), "and")}. Index again with --keep-columns, or match the files.`;
  throw new MedsemError("not-found", message, { file: folder });
}

/** The sets of words that the corpus has in full. */
function wordNumbers({ words }: Model, needed: NeededWords): number[][] | undefined {
  return needed?.map((set) => set.map((word) => words.keys.indexOf(word))).filter((set) => !set.includes(-1));
}

function withColumns(document: StoredDocument, names: readonly string[]): StoredDocument {
  if (!document.columns && !document.notes) return document;
  const only = (columns: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(
      names.flatMap((name) => Object.entries(columns).filter(([column]) => fold(column) === fold(name))),
    );
  return {
    ...document,
    columns: only(document.columns),
    notes: document.notes?.map((note) => ({ ...note, columns: only(note.columns) })),
  };
}

/** A stored document as the rows that it was made from. */
function notesAsRows(
  document: StoredDocument,
  { groupBy, idColumn, dateColumn }: ColumnOptions,
): TextDocument[] {
  return notesOf(document).map(({ id, text, date, columns }) => ({
    id,
    text,
    columns: {
      ...(idColumn && { [idColumn]: id }),
      ...(dateColumn && { [dateColumn]: date ?? "" }),
      ...columns,
      [STORED_DATE]: date ?? "",
      ...(groupBy && { [groupBy]: document.id }),
    },
  }));
}
