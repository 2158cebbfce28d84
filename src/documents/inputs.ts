/** Reads a user's input into documents. Files and a program's own documents take the same steps. */

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { MedsemError } from "../errors.js";
import { checkedRecords } from "../formats/corpus/check.js";
import { joinsRows } from "../formats/corpus/fields.js";
import { type CorpusFile, listInputs } from "../formats/corpus/files.js";
import { readGiven, TEXTS_ADVICE, type TextDocument } from "../formats/corpus/given.js";
import type { ColumnOptions, CorpusOptions, Fields } from "../formats/corpus/options.js";
import { readListed } from "../formats/corpus/read.js";
import { badInput } from "../formats/input/bad-records.js";
import type { CorpusRecord, Deletion, Row } from "../formats/records.js";
import { quoted } from "../wording.js";
import { inBatches } from "./batches.js";
import { RowDates } from "./dates.js";
import { joinRows } from "./group.js";
import { Identities } from "./identity.js";
import { freeName, type InputName, type InputRecord, nameFiles, rememberedColumns } from "./input-record.js";
import { describeFields, RowReview, unjoinedLines } from "./review.js";

export type { TextDocument } from "../formats/corpus/given.js";

/** Paths of files and folders (`-` is standard input), or the documents themselves. */
export type Documents = readonly string[] | Iterable<TextDocument> | AsyncIterable<TextDocument>;

export interface Progress {
  /** What is being done, such as "Reading". */
  stage: string;
  /** From 0 to 1. */
  done: number;
}

export interface InputOptions
  extends ColumnOptions,
    Pick<CorpusOptions, "format" | "encoding" | "skipBad" | "signal" | "onWarning"> {
  onProgress?: (progress: Progress) => void;
  /** Is told which columns were taken from each table. */
  onNotice?: (message: string) => void;
  /** @internal Warns of a table whose text is mostly empty, or is often copied. */
  review?: boolean;
  /** @internal The inputs of the model that is added to. Its columns are the defaults, and new ids avoid its own. */
  earlier?: readonly InputRecord[];
  /** @internal Keeps memory from growing with the input, by comparing an id with the first and the latest only. */
  recentIdsOnly?: boolean;
  /** @internal Without `keepColumns`, carries through every named column but those of the text and the id. */
  keepAllColumns?: boolean;
}

/** What messages and ids call a program's own documents. */
const GIVEN = "documents";

/**
 * Streams the documents in batches, each with an id, and notes each input that has been read in `read`.
 * An id comes twice only where the format says that one record revises another.
 */
export async function* readDocumentBatches(
  documents: Documents,
  options: InputOptions,
  read: InputRecord[] = [],
): AsyncIterable<CorpusRecord[]> {
  const { earlier, signal } = options;
  signal?.throwIfAborted();
  const given = typeof documents === "string" ? [documents] : documents;
  let batches: AsyncIterable<CorpusRecord[]>;
  if (Array.isArray(given) && typeof given[0] === "string") {
    refuseTexts(given);
    const listings = await listInputs(given);
    const names = await nameFiles(listings.flat(), earlier ?? [], options.textColumn);
    batches = new Reading(options, names, read).ofFiles(listings);
  } else {
    // A model may hold documents of this name and no record of them.
    const taken = new Set(earlier && [GIVEN, ...earlier.map(({ file }) => file)]);
    const names = new Map([[GIVEN, { name: freeName(GIVEN, taken) }]]);
    batches = new Reading(options, names, read).ofGiven(given as Iterable<TextDocument>);
  }
  for await (const batch of batches) {
    signal?.throwIfAborted();
    yield batch;
  }
}

/** A text that is given in place of a path may be a patient's note, which no message may quote. */
function refuseTexts(paths: readonly unknown[]): void {
  const isPath = (path: unknown) =>
    typeof path === "string" &&
    (/^[\w./\\:~=*-]{0,200}[\w/\\*-]$|^[^\s]{1,200}( \S{1,60}){0,2}\.[a-z][a-z\d]{1,7}$/.test(path) ||
      existsSync(path) ||
      (dirname(path).length > 1 && existsSync(dirname(path))));
  const at = paths.findIndex((path) => !isPath(path));
  if (at < 0) return;
  throw new MedsemError(
    "missing-file",
    `Input ${at + 1} is no file or folder. Check the path. ${TEXTS_ADVICE}`,
  );
}

/** The steps from the records of any source to documents: ids, dates, then the joining of rows. */
class Reading {
  readonly #options: InputOptions;
  readonly #names: ReadonlyMap<string, InputName>;
  readonly #read: InputRecord[];
  readonly #remembered?: ColumnOptions;
  readonly #identities: Identities;
  readonly #dates: RowDates;
  /** The columns to store for a later `add`. The order of dates is filled in once the last row has been read. */
  readonly #columns: ColumnOptions;
  #review?: RowReview;
  #lastNotice?: string;

  constructor(options: InputOptions, names: ReadonlyMap<string, InputName>, read: InputRecord[]) {
    const { earlier = [], recentIdsOnly: bounded = false, onWarning } = options;
    const remembered = rememberedColumns(earlier);
    if (remembered && remembered.groupBy === undefined && options.groupBy !== undefined) {
      const message =
        "The model's documents are not groups, so --group-by would mix two kinds of id. Leave it out, or index everything again with it.";
      throw new MedsemError("bad-option", message);
    }
    this.#remembered = remembered;
    this.#options = { ...options, groupBy: options.groupBy ?? remembered?.groupBy };
    this.#names = names;
    this.#read = read;
    this.#identities = new Identities({ names, earlier, bounded, onWarning });
    this.#dates = new RowDates(options.dateOrder);
    const named = (
      ["textColumn", "idColumn", "groupBy", "orderColumn", "dateColumn", "dateOrder", "keepColumns"] as const
    )
      .map((option) => [option, options[option] ?? remembered?.[option]])
      .filter(([, value]) => value !== undefined);
    this.#columns = Object.fromEntries(named);
  }

  ofFiles(listings: CorpusFile[][]): AsyncIterable<CorpusRecord[]> {
    const { onProgress } = this.#options;
    return this.#documents(
      readListed(listings, {
        ...this.#readerOptions(),
        onProgress: (bytes, total) => onProgress?.({ stage: "Reading", done: Math.min(1, bytes / total) }),
        onInput: ({ file, ...input }) => this.#finish(file, input),
      }),
    );
  }

  ofGiven(documents: Iterable<TextDocument> | AsyncIterable<TextDocument>): AsyncIterable<CorpusRecord[]> {
    return this.#documents(this.#givenRecords(documents));
  }

  async *#givenRecords(
    documents: Iterable<TextDocument> | AsyncIterable<TextDocument>,
  ): AsyncGenerator<(Row | Deletion)[]> {
    const options = this.#readerOptions();
    const hash = createHash("sha256");
    const batches = batchesOf(documents);
    for await (const rows of checkedRecords(GIVEN, options, (bad) =>
      readGiven(batches, GIVEN, bad, options),
    )) {
      for (const { id, text } of rows as Row[]) hash.update(`${id}\n${text.length}\n`).update(text);
      yield rows;
    }
    this.#finish(GIVEN, { format: GIVEN, sha256: hash.digest("hex") });
  }

  #readerOptions(): CorpusOptions {
    return {
      ...this.#options,
      onProgress: undefined,
      remembered: this.#remembered,
      onColumns: (file, columns, fields) => this.#describe(file, columns, fields),
      admit: (record) => {
        if ("text" in record) this.#dates.see(record);
        const admitted = this.#identities.admit(record);
        if (admitted && "text" in record) this.#review?.see(record);
        return admitted;
      },
    };
  }

  async *#documents(records: AsyncIterable<(Row | Deletion)[]>): AsyncGenerator<CorpusRecord[]> {
    const { onWarning } = this.#options;
    const { dateColumn, dateOrder } = this.#columns;
    const dated = dateColumn === undefined ? records : this.#dates.settle(records, dateOrder, onWarning);
    const labelOf = this.#identities.labelOf.bind(this.#identities);
    yield* joinsRows(this.#columns) ? joinRows(dated as AsyncIterable<Row[]>, { labelOf, onWarning }) : dated;
    if (this.#dates.order) this.#columns.dateOrder = this.#dates.order;
  }

  #describe(file: string, columns: readonly string[], fields: Fields): void {
    const { onNotice, onWarning, review } = this.#options;
    if (review && onWarning) this.#review = new RowReview(file, onWarning);
    const notice = describeFields(columns, fields);
    // The parts of one export are all read alike.
    if (notice === this.#lastNotice) return;
    this.#lastNotice = notice;
    onNotice?.(`${file}: ${notice}`);
    const warning = unjoinedLines(columns, fields);
    if (warning) onWarning?.(`${file}: ${warning}`);
    const date = this.#remembered?.dateColumn;
    if (date !== undefined && fields.date === undefined) {
      onWarning?.(
        `${file}: The model's dates come from ${quoted(date)}, and there is no such column. Name one with --date-column.`,
      );
    }
  }

  #finish(file: string, input: Pick<InputRecord, "format" | "sha256" | "bytes">): void {
    this.#review?.finish();
    this.#review = undefined;
    const { anonymous, ...ids } = this.#identities.finish(file);
    const { name = basename(resolve(file)), unchanged } = this.#names.get(file) ?? {};
    const isPipe = input.bytes === undefined && file !== GIVEN;
    if (isPipe && anonymous && this.#options.earlier?.some(({ sha256 }) => sha256 === input.sha256)) {
      throw badInput("The model holds these documents already, and was not changed.", { file });
    }
    // A service that adds one document at a time would fill the manifest.
    const tellsNothing = unchanged || (file === GIVEN && !anonymous && this.#remembered !== undefined);
    if (!tellsNothing) this.#read.push({ file: name, ...input, columns: this.#columns, ...ids });
  }
}

/** Documents that arrive one by one are passed on at once, since the next may be long in coming. */
async function* batchesOf(
  documents: Iterable<TextDocument> | AsyncIterable<TextDocument>,
): AsyncGenerator<TextDocument[]> {
  if (Symbol.iterator in Object(documents)) {
    yield* inBatches(documents as Iterable<TextDocument>, (document) => document?.text?.length ?? 0);
  } else if (Symbol.asyncIterator in Object(documents)) {
    for await (const document of documents) yield [document];
  } else
    throw new MedsemError(
      "bad-option",
      "The documents must be a list of paths, or of objects such as { text }.",
    );
}
