import type { CorpusRecord, SourceDocument } from "../formats/records.js";
import type { SegmentRef } from "../model/manifest.js";
import { labelled, MOST_SEGMENT_DOCUMENTS, Segment, type SegmentDocument } from "../model/stored/segment.js";
import { withArrayFile } from "../storage/array-file.js";
import { DocumentBatch, unpackDocument } from "./document-batch.js";
import { extendGroup } from "./groups.js";
import { inBackground, type Pool } from "./pool.js";
import { readDocuments, type SegmentJob, type SegmentRecipe } from "./segment-task.js";
import type { Transaction } from "./transaction.js";

export const SEGMENT_CHARACTERS = 8_000_000;

/** What an input did to a model's documents. */
export interface Changes {
  added: number;
  /** Documents whose id the model held already. */
  replaced: number;
  /** Groups that took in more rows. */
  extended: number;
  /** Documents that the input told to delete. */
  removed: number;
}

/**
 * Cuts a stream of records into segments, in input order. A segment that loses a document is written
 * again without it, so counts need no correction and deleted text is really gone.
 */
export class SegmentWriter {
  readonly changes: Changes = { added: 0, replaced: 0, extended: 0, removed: 0 };
  readonly #recipe: SegmentRecipe;
  readonly #transaction: Transaction;
  readonly #pool: Pool;
  readonly #segmentCharacters: number;
  readonly #segments: Promise<SegmentRef>[] = [];
  /** How many of the segments have been waited for and shown to `onBuilt`. */
  #built: number = 0;
  readonly #onBuilt: (segment: SegmentRef) => void;
  /** Where each id is: its segment times `MOST_SEGMENT_DOCUMENTS`, plus its number there. */
  readonly #homes = new Map<string, number>();
  readonly #dropped = new Map<number, Set<number>>();
  #pending: DocumentBatch;

  /** `onBuilt` sees the segments in order, while later ones are in hand. `finish` may yet replace some. */
  constructor(
    recipe: SegmentRecipe,
    transaction: Transaction,
    pool: Pool,
    onBuilt: (segment: SegmentRef) => void,
    segmentCharacters: number = SEGMENT_CHARACTERS,
  ) {
    this.#recipe = recipe;
    this.#transaction = transaction;
    this.#pool = pool;
    this.#onBuilt = onBuilt;
    this.#segmentCharacters = segmentCharacters;
    this.#pending = new DocumentBatch(2 * segmentCharacters);
  }

  /** Starts from a model's segments. A small last one is filled up, so that many small additions make few files. */
  resume(segments: readonly SegmentRef[]): void {
    const { folder } = this.#recipe;
    for (const ref of segments) {
      if (
        ref === segments.at(-1) &&
        ref.characters < this.#segmentCharacters / 8 &&
        ref.documents < MOST_SEGMENT_DOCUMENTS / 2
      ) {
        for (const document of readDocuments(folder, ref.file)) this.#append(document);
        return;
      }
      withArrayFile(folder, ref.file, (file) => {
        const segment = new Segment(file);
        const anonymous = segment.anonymous.all();
        for (const [at, id] of segment.ids.all().entries()) if (!anonymous[at]) this.#settle(id, at);
      });
      this.#segments.push(Promise.resolve(ref));
    }
  }

  async write(records: readonly CorpusRecord[]): Promise<void> {
    for (const record of records) {
      if ("deletedId" in record) {
        if (this.#drop(record.deletedId)) this.changes.removed++;
        continue;
      }
      const extend = record.grouped && this.#homes.has(record.id as string);
      const document = extend ? await this.#extended(record) : labelled(record);
      const wasHeld = record.id !== undefined && this.#drop(record.id);
      this.changes[extend ? "extended" : wasHeld ? "replaced" : "added"]++;
      this.#append(document);
      // Started early, the threads are ready by the time that the first segment is.
      if (this.#pending.characters >= this.#segmentCharacters / 4) this.#pool.start();
      if (
        this.#pending.characters >= this.#segmentCharacters ||
        this.#pending.size === MOST_SEGMENT_DOCUMENTS
      )
        await this.#flush();
    }
  }

  async finish(): Promise<SegmentRef[]> {
    const droppedPending = this.#dropped.get(this.#segments.length);
    this.#dropped.delete(this.#segments.length);
    if (droppedPending) {
      const packed = this.#pending.packed();
      this.#pending = DocumentBatch.of(
        packed.ids.flatMap((_, at) => (droppedPending.has(at) ? [] : unpackDocument(packed, at))),
      );
    }
    if (this.#pending.size > 0) await this.#flush();
    await this.#awaitAllBut(0);
    if (this.#dropped.size > 1) this.#pool.start();
    for (const [segment, dropped] of this.#dropped) {
      const { file } = await this.#segments[segment];
      this.#segments[segment] = this.#build({ file, dropped });
    }
    return (await Promise.all(this.#segments)).filter(({ documents }) => documents > 0);
  }

  #append(document: SegmentDocument): void {
    if (!document.anonymous) this.#settle(document.id, this.#pending.size);
    this.#pending.add(document);
  }

  #settle(id: string, at: number): void {
    this.#homes.set(id, this.#segments.length * MOST_SEGMENT_DOCUMENTS + at);
  }

  #home(id: string): [segment: number, at: number] | undefined {
    const home = this.#homes.get(id);
    return home === undefined
      ? undefined
      : [Math.floor(home / MOST_SEGMENT_DOCUMENTS), home % MOST_SEGMENT_DOCUMENTS];
  }

  #drop(id: string): boolean {
    const home = this.#home(id);
    if (!home) return false;
    const [segment, at] = home;
    this.#dropped.set(segment, (this.#dropped.get(segment) ?? new Set<number>()).add(at));
    return this.#homes.delete(id);
  }

  async #extended(record: SourceDocument): Promise<SegmentDocument> {
    const [segment, at] = this.#home(record.id as string) as [number, number];
    if (segment === this.#segments.length)
      return extendGroup(unpackDocument(this.#pending.packed(), at), record);
    const ref = await this.#segments[segment];
    return extendGroup(
      withArrayFile(this.#recipe.folder, ref.file, (file) => new Segment(file).document(at)),
      record,
    );
  }

  async #flush(): Promise<void> {
    this.#segments.push(this.#build(this.#pending.packed()));
    this.#pending = new DocumentBatch(2 * this.#segmentCharacters);
    // Reading waits for the threads, or a large input would pile up in memory.
    await this.#awaitAllBut(this.#pool.threads + 1);
  }

  async #awaitAllBut(running: number): Promise<void> {
    while (this.#built < this.#segments.length - running) {
      const segment = await this.#segments[this.#built++];
      if (this.#dropped.size === 0) this.#onBuilt(segment);
    }
  }

  #build(source: SegmentJob["source"]): Promise<SegmentRef> {
    const job = { ...this.#recipe, name: this.#transaction.newName("segment"), source };
    const moved = "file" in source ? [] : [source.textBytes.buffer];
    return inBackground(this.#pool.run("buildSegment", job, moved));
  }
}
