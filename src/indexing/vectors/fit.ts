/** Fits the basis and makes the stored vectors. The result depends on the documents alone, not on their order or the threads. */

import type { Progress } from "../../documents/inputs.js";
import { defaultMinDocuments } from "../../measures/shortlist.js";
import { namesConcept } from "../../measures/vectors/fragments.js";
import { newScratch } from "../../measures/vectors/projector.js";
import type { Field } from "../../model/counts.js";
import type { SegmentRef, VectorsRef } from "../../model/manifest.js";
import type { Model } from "../../model/model.js";
import type { Corpus } from "../../model/stored/corpus.js";
import { Postings } from "../../model/stored/segment.js";
import { type ByteRows, byteRowArrays, WIDTH } from "../../model/vectors.js";
import { topPositions } from "../../numeric/order.js";
import { Workspace } from "../../numeric/workspace.js";
import { ArrayFile, type Arrays, writeArrayFile } from "../../storage/array-file.js";
import { stringArrays } from "../../storage/string-table.js";
import { inBackground, type Pool } from "../pool.js";
import type { Transaction } from "../transaction.js";
import { fitBasis } from "./basis.js";
import { type Bags, type Contexts, chooseContexts, fillBags } from "./contexts.js";
import { type Entries, type FieldEntries, fieldEntries, phraseEntries } from "./entries.js";
import { findRecipes, mixRows } from "./mix.js";
import { phraseTree } from "./phrase-task.js";
import type { MinedPhrases, Phrase } from "./phrases.js";
import { joinRows, type RowsJob } from "./row-tasks.js";

/** The basis is fitted to the rows of this many of the commonest words. */
const BASIS_ROWS = 8000;
const ROWS_PER_TASK = 2000;
/** Below this, threads take longer to start than the fit takes without them. */
const FEW_TOKENS = 200_000;

export interface Fitted {
  vectors: VectorsRef;
  /** With the frequent phrases' postings. */
  segments: SegmentRef[];
}

/** `model` holds the counts, and need not be committed. */
export function fitVectors(
  model: Model,
  transaction: Transaction,
  pool: Pool,
  onProgress?: (progress: Progress) => void,
): Promise<Fitted> {
  if (model.manifest.tokens > FEW_TOKENS) pool.start();
  const job = { folder: model.folder, manifest: model.manifest, terms: model.dictionary.share() };
  const mined = inBackground(pool.run("minePhrases", job));
  const slots = inBackground(pool.run("fitSlots", job));
  const report = (done: number): void => onProgress?.({ stage: "Fitting vectors", done });
  return new Fit(model, transaction, pool).run(mined, slots, report);
}

class Fit {
  readonly #model: Model;
  readonly #transaction: Transaction;
  readonly #pool: Pool;
  readonly #corpus: Corpus;
  readonly #space = new Workspace();
  readonly #contexts: Contexts;
  readonly #bags: Bags;
  readonly #fields: Record<Field, FieldEntries>;

  constructor(model: Model, transaction: Transaction, pool: Pool) {
    this.#model = model;
    this.#transaction = transaction;
    this.#pool = pool;
    this.#corpus = model.localCorpus();
    const leastDocuments = defaultMinDocuments(model);
    this.#contexts = chooseContexts(model, leastDocuments);
    this.#bags = fillBags(this.#corpus, this.#contexts, this.#space);
    const entriesOf = (field: Field): FieldEntries =>
      fieldEntries(model, this.#corpus, field, leastDocuments, this.#space);
    this.#fields = { words: entriesOf("words"), concepts: entriesOf("concepts") };
  }

  /** This thread does its own steps while the others are busy with tasks. */
  async run(
    mined: Promise<MinedPhrases>,
    slots: Promise<Arrays>,
    report: (done: number) => void,
  ): Promise<Fitted> {
    const { words, concepts } = this.#fields;
    report(0.1);
    const commonest = Uint32Array.from(topPositions(words.documents, BASIS_ROWS));
    const rows = joinRows(
      await Promise.all(this.#jobs(words, commonest).map((job) => this.#pool.run("weighRows", job))),
    );
    const { basis, dimensions } = await fitBasis(rows, this.#contexts.keys.length, this.#space, this.#pool);
    report(0.4);

    const project = async (entries: Entries): Promise<ByteRows> => {
      const out = this.#newRows(entries.keys.length);
      const jobs = this.#jobs(entries, Uint32Array.from(entries.keys.keys()));
      await Promise.all(jobs.map((job) => this.#pool.run("projectRows", { ...job, basis, out })));
      return out;
    };
    const ownSingles = inBackground(Promise.all([project(concepts), project(words)]));
    const { phrases, segments } = await this.#phrases((await mined).phrases);
    report(0.7);
    const ownPhrases = inBackground(project(phrases));
    const groups = [concepts, phrases, words];
    const [keys, names] = [groups.flatMap((group) => group.keys), groups.flatMap((group) => group.names)];
    const documents = Uint32Array.from(groups.flatMap((group) => [...group.documents]));
    const firstWord = keys.length - words.keys.length;
    const { boundWords } = await mined;
    const isOffered = (entry: number): boolean =>
      entry < firstWord ||
      !(boundWords.has(words.ids[entry - firstWord]) || namesConcept(this.#model, names[entry]));
    const offered = Uint8Array.from(keys, (_, entry) => Number(isOffered(entry)));
    const recipes = await findRecipes(this.#model, keys, names, (field, id) => {
      const place = this.#fields[field].places[id];
      return field === "words" && place >= 0 ? firstWord + place : place;
    });
    const [ownConcepts, ownWords] = await ownSingles;
    const own = this.#join([ownConcepts, await ownPhrases, ownWords]);
    const mixed = this.#newRows(keys.length);
    mixRows(this.#space, own, recipes, documents, mixed);
    report(0.9);
    const file = writeArrayFile(this.#transaction.folder, this.#transaction.newName("vectors"), {
      sizes: Uint32Array.of(this.#corpus.size, concepts.keys.length),
      ...stringArrays("contextKeys", this.#contexts.keys),
      ...stringArrays("contextNames", this.#contexts.names),
      shares: this.#bags.shares,
      ...byteRowArrays("basis", basis),
      ...stringArrays("keys", keys),
      ...stringArrays("phraseNames", phrases.names),
      documents,
      offered,
      ...byteRowArrays("own", own),
      ...byteRowArrays("mixed", mixed),
      ...(await slots),
    });
    return { vectors: { file, dimensions, changedDocuments: 0 }, segments };
  }

  async #phrases(phrases: readonly Phrase[]): Promise<{ phrases: Entries; segments: SegmentRef[] }> {
    const segments = await this.#findPhrases(phrases);
    const files = segments.map((segment) => new ArrayFile(this.#transaction.folder, segment.phrases));
    try {
      const postings = files.map((file) => new Postings(file, "phrases"));
      return { phrases: phraseEntries(this.#corpus, phrases, postings, this.#space), segments };
    } finally {
      for (const file of files) file.close();
    }
  }

  #findPhrases(phrases: readonly Phrase[]): Promise<Required<SegmentRef>[]> {
    const { folder } = this.#transaction;
    const tree = phraseTree(phrases, this.#model.words.size);
    const found = (this.#model.manifest.corpus?.segments ?? []).map(async (segment, number) => {
      const job = {
        folder,
        name: this.#transaction.newName("phrases"),
        segment: segment.file,
        wordOf: this.#corpus.wordsOfForms(number),
        tree,
      };
      return { ...segment, phrases: await this.#pool.run("findPhrases", job) };
    });
    return Promise.all(found);
  }

  #jobs({ samples }: Entries, entries: Uint32Array): RowsJob[] {
    return Array.from({ length: Math.ceil(entries.length / ROWS_PER_TASK) }, (_, task) => ({
      memory: this.#space.memory,
      bags: this.#bags,
      samples,
      scratch: newScratch(this.#space, this.#contexts.keys.length),
      entries: entries.slice(task * ROWS_PER_TASK, (task + 1) * ROWS_PER_TASK),
    }));
  }

  #newRows(count: number): ByteRows {
    return {
      values: this.#space.array(Int8Array, count * WIDTH),
      scales: this.#space.array(Float32Array, count),
    };
  }

  #join(parts: readonly ByteRows[]): ByteRows {
    const joined = this.#newRows(parts.reduce((sum, { scales }) => sum + scales.length, 0));
    let end = 0;
    for (const { values, scales } of parts) {
      joined.values.set(values, end * WIDTH);
      joined.scales.set(scales, end);
      end += scales.length;
    }
    return joined;
  }
}
