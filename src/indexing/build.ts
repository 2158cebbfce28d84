/** Builds a model, or adds to one. */

import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { ClusterConfig } from "../cluster/config.js";
import { type Documents, type InputOptions, readDocumentBatches } from "../documents/inputs.js";
import { MedsemError } from "../errors.js";
import type { CorpusRecord } from "../formats/records.js";
import { measureScales } from "../measures/scales.js";
import { TUNING_FILE } from "../measures/tuning.js";
import { type Manifest, MODEL_FORMAT, readManifest, type SegmentRef } from "../model/manifest.js";
import { Model } from "../model/model.js";
import { withArrayFile, writeArrayFile } from "../storage/array-file.js";
import { Dictionary } from "../text/concepts/dictionary.js";
import { ANALYSER_VERSION } from "../text/word-form.js";
import { counted } from "../wording.js";
import { Catalog } from "./catalog.js";
import { compileDictionaries, type DictionaryChoice } from "./dictionary.js";
import { Pool } from "./pool.js";
import type { SegmentRecipe } from "./segment-task.js";
import { type Changes, SegmentWriter } from "./segment-writer.js";
import { type Intent, Transaction } from "./transaction.js";

export interface WriteOptions extends InputOptions {
  /** By default one for each core, up to eight. The model is the same for any number. */
  threads?: number;
  /** Keeps the documents on ClickHouse: a configuration, or the path of one. For `add`, only where the shards have moved. */
  cluster?: string | ClusterConfig;
  /** Stops the write, which then leaves the folder as it was. */
  signal?: AbortSignal;
  /** @internal Small segments let a test cross their bounds. */
  segmentCharacters?: number;
  /** @internal A small sample lets a test fit a cluster's vectors on a part of its corpus. */
  sampledDocuments?: number;
}

export interface BuildOptions extends WriteOptions, DictionaryChoice {
  /** False builds the counts alone, which is enough for `ppmi`, `para` and `te`. */
  vectors?: boolean;
  /** Leave negated mentions out of the counts. */
  skipNegated?: boolean;
  /** Replace the model that is in the folder. */
  force?: boolean;
}

export interface AddOptions extends WriteOptions {
  /** Fit the vectors again, so that the model equals a rebuilt one. */
  refresh?: boolean;
}

/** The size of a model after a write, and what the write changed. */
export interface WriteSummary extends Changes {
  documents: number;
  tokens: number;
  concepts: number;
}

/** Below this, counts are mostly chance. */
const FEW_DOCUMENTS = 100;

/** What a write starts from: a stored model, or the bare settings of a new one. */
export type Base = Pick<
  Manifest,
  "settings" | "inputs" | "dictionaries" | "dictionary" | "corpus" | "vectors" | "cluster"
>;

/** A model that is written but not yet committed. */
export interface Draft {
  manifest: Manifest;
  concepts: number;
  changes: Changes;
}

export interface Writing {
  transaction: Transaction;
  pool: Pool;
  options: AddOptions;
}

/** Indexes documents into a new model in `folder`. */
export function buildModel(
  folder: string,
  documents: Documents,
  options: BuildOptions = {},
): Promise<WriteSummary> {
  return writing(folder, options.force ? "replace" : "create", options, async (context) => {
    const { vectors = true, skipNegated = false, dictionaries = [] } = options;
    if (dictionaries.length > 0) options.onProgress?.({ stage: "Compiling the dictionary", done: 0 });
    const dictionary = writeArrayFile(
      folder,
      context.transaction.newName("dictionary"),
      await compileDictionaries(options),
    );
    const base = {
      settings: { skipNegated, vectors },
      inputs: [],
      dictionaries: dictionaries.map((path) => basename(path)),
      dictionary,
    };
    const summary = await write(base, documents, context);
    rmSync(join(folder, TUNING_FILE), { force: true });
    if (dictionaries.length > 0 && summary.concepts === 0)
      options.onWarning?.("No term of the dictionary occurs in the documents.");
    return summary;
  });
}

/** Adds documents to the model in `folder`. An id that the model holds already replaces that document. */
export function addDocuments(
  folder: string,
  documents: Documents,
  options: AddOptions = {},
): Promise<WriteSummary> {
  return writing(folder, "change", options, (context) => write(readManifest(folder), documents, context));
}

async function writing<T>(
  folder: string,
  intent: Intent,
  options: AddOptions,
  job: (context: Writing) => Promise<T>,
): Promise<T> {
  const pool = new Pool(options.threads, options.signal);
  const transaction = new Transaction(folder, intent);
  try {
    return await job({ transaction, pool, options });
  } finally {
    await pool.close();
    transaction.end();
  }
}

async function write(base: Base, documents: Documents, context: Writing): Promise<WriteSummary> {
  const { transaction, options } = context;
  const inputs = [...base.inputs];
  const { manifest, concepts, changes } =
    base.cluster || options.cluster !== undefined
      ? await (await import("../cluster/write.js")).draftOnCluster(base, documents, context)
      : await draftLocally({ ...base, inputs }, readDocumentBatches(documents, options, inputs), context);
  options.signal?.throwIfAborted();
  transaction.commit(manifest);
  if (manifest.tokens === 0) options.onWarning?.("Every document is empty. Check --text-column.");
  else if (manifest.documents < FEW_DOCUMENTS) {
    options.onWarning?.(
      `The model has only ${counted(manifest.documents, "document")}. Scores need some thousands to mean much.`,
    );
  }
  return { documents: manifest.documents, tokens: manifest.tokens, concepts, ...changes };
}

/** A cluster's model takes its vectors from such a draft of a sample of its documents. */
export async function draftLocally(
  base: Base,
  records: AsyncIterable<CorpusRecord[]>,
  context: Writing,
): Promise<Draft> {
  const { transaction, options } = context;
  const catalog = new Catalog(transaction.folder);
  const { segments, changes } = await writeSegments(base, records, catalog, context);
  if (segments.length === 0)
    throw new MedsemError("bad-input", "No document is left to index. The model was not changed.");
  options.onProgress?.({ stage: "Merging", done: 0 });
  const counts = catalogue(base, segments, catalog, transaction);
  const model = new Model(transaction.folder, counts);
  try {
    const scales = await measureScales(model);
    const manifest = { ...(await withVectors(model, base, changes, context)), scales };
    return { manifest, concepts: model.concepts.size, changes };
  } finally {
    await model.close();
  }
}

export function segmentRecipe({ dictionary, settings }: Base, folder: string): SegmentRecipe {
  const terms = withArrayFile(folder, dictionary, (file) => new Dictionary(file).share());
  return { folder, dictionary, terms, skipNegated: settings.skipNegated };
}

/** The manifest of the counts, with fresh vectors or the ones that the model has. */
async function withVectors(
  model: Model,
  { settings, vectors }: Base,
  changes: Changes,
  { transaction, pool, options }: Writing,
): Promise<Manifest> {
  const { manifest } = model;
  if (!settings.vectors) return manifest;
  if (vectors && !options.refresh) {
    const changedDocuments = Object.values(changes).reduce(
      (sum, count) => sum + count,
      vectors.changedDocuments,
    );
    return { ...manifest, vectors: { ...vectors, changedDocuments } };
  }
  const { fitVectors } = await import("./vectors/fit.js");
  const fitted = await fitVectors(model, transaction, pool, options.onProgress);
  return {
    ...manifest,
    vectors: fitted.vectors,
    corpus: manifest.corpus && { ...manifest.corpus, segments: fitted.segments },
  };
}

async function writeSegments(
  base: Base,
  records: AsyncIterable<CorpusRecord[]>,
  catalog: Catalog,
  { transaction, pool, options }: Writing,
): Promise<{ segments: SegmentRef[]; changes: Changes }> {
  const recipe = segmentRecipe(base, transaction.folder);
  const writer = new SegmentWriter(
    recipe,
    transaction,
    pool,
    (segment) => catalog.add(segment),
    options.segmentCharacters,
  );
  writer.resume(base.corpus?.segments ?? []);
  for await (const batch of records) {
    options.signal?.throwIfAborted();
    await writer.write(batch);
  }
  return { segments: await writer.finish(), changes: writer.changes };
}

/** Writes the vocabulary, and returns the manifest of the counts alone. */
function catalogue(
  { settings, inputs, dictionaries, dictionary }: Base,
  segments: SegmentRef[],
  catalog: Catalog,
  transaction: Transaction,
): Manifest {
  const { folder, generation } = transaction;
  const { vocabulary, links } = catalog.finish(segments);
  return {
    format: MODEL_FORMAT,
    analyser: ANALYSER_VERSION,
    generation,
    settings,
    documents: segments.reduce((sum, { documents }) => sum + documents, 0),
    tokens: segments.reduce((sum, { tokens }) => sum + tokens, 0),
    inputs,
    dictionaries,
    dictionary,
    vocabulary: writeArrayFile(folder, transaction.newName("vocabulary"), vocabulary),
    scales: { para: 1, ppmi: 1 },
    corpus: { links: writeArrayFile(folder, transaction.newName("links"), links), segments },
  };
}
