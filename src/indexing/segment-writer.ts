import { extendGroup, notesOf } from "../documents/notes.js";
import { MedsemError } from "../errors.js";
import type { CorpusRecord, SourceDocument } from "../formats/records.js";
import type { StoredDocument } from "../model/counts.js";
import type { SegmentRef } from "../model/manifest.js";
import { MOST_SEGMENT_DOCUMENTS, Segment, type SegmentDocument } from "../model/stored/segment.js";
import { withArrayFile } from "../storage/array-file.js";
import { quoted } from "../wording.js";
import { DocumentBatch, unpackDocument } from "./document-batch.js";
import { inBackground } from "./pool.js";
import { readDocuments, type SegmentJob, type SegmentRecipe, segmentRecipe } from "./segment-task.js";
import type { Base, Changes, Writing } from "./writing.js";

export const SEGMENT_CHARACTERS = 8_000_000;

/** The reader has given every document an id. */
type Incoming = SourceDocument & { id: string };

/**
 * Cuts a stream of records into segments, in input order. A segment that loses a document is written
 * again without it, so counts need no correction and deleted text is really gone.
 */
export class SegmentWriter {
  readonly changes: Changes = { added: 0, replaced: 0, extended: 0, removed: 0 };
  /** Some text that the model held is no longer in it. */
  erasesText: boolean = false;
  readonly recipe: SegmentRecipe;
  readonly #base: Base;
  readonly #context: Writing;
  readonly #segmentCharacters: number;
  readonly #segments: Promise<SegmentRef>[] = [];
  /** How many of the segments have been waited for and shown to `onBuilt`. */
  #built: number = 0;
  readonly #onBuilt: (segment: SegmentRef) => void;
  /** Where each id is: its segment times `MOST_SEGMENT_DOCUMENTS`, plus its number there. */
  readonly #positions = new Map<string, number>();
  readonly #dropped = new Map<number, Set<number>>();
  #pending: DocumentBatch;

  /** `onBuilt` sees the segments in order, while later ones are being built. `finish` may yet replace some. */
  constructor(base: Base, context: Writing, onBuilt: (segment: SegmentRef) => void) {
    this.#base = base;
    this.#context = context;
    this.recipe = segmentRecipe(base, context.transaction.folder);
    this.#onBuilt = onBuilt;
    this.#segmentCharacters = context.options.segmentCharacters ?? SEGMENT_CHARACTERS;
    this.#pending = new DocumentBatch(2 * this.#segmentCharacters);
    this.#resume(base.corpus?.segments ?? []);
  }

  async write(records: readonly CorpusRecord[]): Promise<void> {
    for (const record of records) {
      if ("deletedId" in record) {
        if (!this.#drop(record.deletedId)) continue;
        this.changes.removed++;
        this.erasesText ||= this.#base.corpus !== undefined;
        continue;
      }
      const document = record as Incoming;
      const isHeld = this.#positions.has(document.id);
      if (!isHeld) this.changes.added++;
      this.#append(isHeld ? await this.#revise(document) : document);
      // Started early, the threads are ready by the time that the first segment is.
      if (this.#pending.characters >= this.#segmentCharacters / 4) this.#context.pool.start();
      if (
        this.#pending.characters >= this.#segmentCharacters ||
        this.#pending.size === MOST_SEGMENT_DOCUMENTS
      )
        await this.#flush();
    }
  }

  async finish(): Promise<SegmentRef[]> {
    if (this.#pending.size > 0) await this.#flush();
    await this.#awaitAllBut(0);
    if (this.#dropped.size > 1) this.#context.pool.start();
    for (const [segment, dropped] of this.#dropped)
      this.#segments[segment] = this.#build((await this.#segments[segment]).file, dropped);
    return (await Promise.all(this.#segments)).filter(({ documents }) => documents > 0);
  }

  /** A small last segment is filled up, so that many small additions make few files. */
  #resume(segments: readonly SegmentRef[]): void {
    const { folder } = this.recipe;
    for (const ref of segments) {
      const isSmall =
        ref.characters < this.#segmentCharacters / 8 && ref.documents < MOST_SEGMENT_DOCUMENTS / 2;
      if (isSmall && ref === segments.at(-1)) {
        for (const document of readDocuments(folder, ref.file)) this.#append(document);
        return;
      }
      const ids = withArrayFile(folder, ref.file, (file) => new Segment(file).ids.all());
      for (const [at, id] of ids.entries()) this.#place(id, at);
      this.#segments.push(Promise.resolve(ref));
    }
  }

  #append(document: SegmentDocument): void {
    this.#place(document.id, this.#pending.size);
    this.#pending.add(document);
  }

  #place(id: string, at: number): void {
    this.#positions.set(id, this.#segments.length * MOST_SEGMENT_DOCUMENTS + at);
  }

  #locate(id: string): [segment: number, at: number] {
    const position = this.#positions.get(id) as number;
    return [Math.floor(position / MOST_SEGMENT_DOCUMENTS), position % MOST_SEGMENT_DOCUMENTS];
  }

  #drop(id: string): boolean {
    if (!this.#positions.has(id)) return false;
    const [segment, at] = this.#locate(id);
    this.#dropped.set(segment, (this.#dropped.get(segment) ?? new Set<number>()).add(at));
    return this.#positions.delete(id);
  }

  /** Drops the document that has the record's id, and returns what takes its place. */
  async #revise(record: Incoming): Promise<SegmentDocument> {
    const { id } = record;
    const { corpus, settings } = this.#base;
    const needsOld = record.grouped || settings.unknownIds || (corpus && !this.erasesText);
    const old = needsOld ? await this.#read(id) : undefined;
    const revised = old && record.grouped ? extendGroup(record.notes ? asGroup(old) : old, record) : record;
    if (old && corpus && losesText(old, revised)) {
      if (settings.unknownIds && !old.notes && !record.anonymous) throw mayBeGroup(record);
      this.erasesText = true;
    }
    this.changes[record.grouped ? "extended" : "replaced"]++;
    this.#drop(id);
    return revised;
  }

  async #read(id: string): Promise<StoredDocument> {
    const [segment, at] = this.#locate(id);
    if (segment === this.#segments.length) return unpackDocument(this.#pending.packed(), at);
    const { file } = await this.#segments[segment];
    return withArrayFile(this.recipe.folder, file, (opened) => new Segment(opened).document(at));
  }

  async #flush(): Promise<void> {
    const segment = this.#segments.length;
    // Dropping now moves the later documents up.
    const dropped = this.#dropped.get(segment);
    this.#dropped.delete(segment);
    const documents = this.#pending.packed();
    for (const [at, id] of dropped ? documents.ids.filter((_, at) => !dropped.has(at)).entries() : [])
      this.#place(id, at);
    this.#segments.push(this.#build(documents, dropped));
    this.#pending = new DocumentBatch(2 * this.#segmentCharacters);
    // Reading waits for the threads, or a large input would pile up in memory.
    await this.#awaitAllBut(this.#context.pool.threads + 1);
  }

  async #awaitAllBut(running: number): Promise<void> {
    while (this.#built < this.#segments.length - running) {
      const segment = await this.#segments[this.#built++];
      if (this.#dropped.size === 0) this.#onBuilt(segment);
    }
  }

  #build(source: SegmentJob["source"], dropped: Set<number> | undefined): Promise<SegmentRef> {
    const { transaction, pool } = this.#context;
    const job = { ...this.recipe, name: transaction.newName("segment"), source, dropped };
    return inBackground(pool.run("buildSegment", job, "ids" in source ? [source.textBytes.buffer] : []));
  }
}

/** A group of format 1 has no notes. Its text becomes one, under an id that no new note can replace. */
function asGroup(stored: StoredDocument): StoredDocument {
  if (stored.notes) return stored;
  const [{ text, ...note }] = notesOf(stored);
  return { ...stored, notes: [{ ...note, id: `${stored.id} (earlier notes)` }] };
}

function losesText(old: StoredDocument, revised: StoredDocument): boolean {
  const kept = new Set(notesOf(revised).map(({ text }) => text));
  return notesOf(old).some(({ text }) => !kept.has(text));
}

function mayBeGroup({ id, place }: Incoming): MedsemError {
  return new MedsemError(
    "bad-option",
    `The model has another text under the id ${quoted(id)}, and the version of medsem that built it did not record whether its ids are those of notes or of groups, such as patients. ` +
      "Say which, once: --id-column NAME replaces documents of the same id, and --group-by NAME adds to groups.",
    place,
  );
}
