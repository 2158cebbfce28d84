/** `index --cluster` and `add`: loads the documents, then derives what the folder keeps from all that the cluster holds. */

import { isDeepStrictEqual } from "node:util";
import { type Documents, readDocumentBatches } from "../documents/inputs.js";
import { MedsemError } from "../errors.js";
import {
  type Base,
  type BuildOptions,
  type Draft,
  draftLocally,
  segmentRecipe,
  type Writing,
} from "../indexing/build.js";
import { measureScales } from "../measures/scales.js";
import { type InputRecord, type Manifest, MODEL_FORMAT, type VectorsRef } from "../model/manifest.js";
import { writeArrayFile } from "../storage/array-file.js";
import { ANALYSER_VERSION } from "../text/word-form.js";
import { counted, quoted } from "../wording.js";
import { BATCH_CHARACTERS, cutBatches } from "./batches.js";
import { type ClusterConfig, readConfig } from "./config.js";
import { SAMPLE_SIZE, sampleDocuments } from "./documents.js";
import { batchIds, difference, Ledger, type Load, type Recipe, randomId } from "./ledger.js";
import { loadBatches } from "./loader.js";
import { type ClusterRef, modelOn } from "./open.js";
import { prepareShards } from "./schema.js";
import { connectShards, onEvery, type Shard } from "./shard.js";
import { type CorpusSize, type Snapshot, takeSnapshot } from "./snapshot.js";
import { fetchVocabulary } from "./vocabulary.js";

export async function draftOnCluster(base: Base, documents: Documents, context: Writing): Promise<Draft> {
  const { cluster, groupBy } = context.options;
  if (base.corpus) {
    const message =
      "this model keeps its documents itself. Build one on the cluster with `medsem index --cluster`.";
    throw new MedsemError("bad-option", message, { file: context.transaction.folder });
  }
  if (groupBy !== undefined)
    throw new MedsemError(
      "unsupported",
      "--group-by is not available on a cluster's model. Join the rows first.",
    );
  const config = readConfig(cluster ?? (base.cluster as ClusterRef).config);
  const shards = connectShards(config);
  try {
    return await new ClusterWriting(base, config, shards, context).draft(documents);
  } finally {
    await onEvery(shards, (shard) => shard.close());
  }
}

class ClusterWriting {
  readonly #base: Base;
  readonly #config: Required<ClusterConfig>;
  readonly #shards: readonly Shard[];
  readonly #context: Writing;
  readonly #ledger: Ledger;
  readonly #recipe: Recipe;
  /** The loads that the folder has seen; none for a new model. */
  readonly #known: readonly number[];
  readonly #fresh: boolean;

  constructor(base: Base, config: Required<ClusterConfig>, shards: readonly Shard[], context: Writing) {
    this.#base = base;
    this.#config = config;
    this.#shards = shards;
    this.#context = context;
    this.#ledger = new Ledger(shards);
    const { dictionary, settings } = base;
    this.#recipe = {
      analyser: ANALYSER_VERSION,
      dictionary: `${dictionary.bytes}-${dictionary.checksum}`,
      skipNegated: settings.skipNegated,
    };
    this.#known = (base.cluster as ClusterRef | undefined)?.loads ?? [];
    this.#fresh = !base.cluster && (context.options as BuildOptions).force === true;
  }

  async draft(documents: Documents): Promise<Draft> {
    if (this.#base.cluster) await this.#checkSameCorpus();
    await prepareShards(this.#shards);
    if (!this.#fresh) this.#checkRecipe((await this.#ledger.loads()).current);
    const own = await this.#load(documents);
    const { current } = await this.#ledger.loads();
    this.#checkRecipe(current);
    const draft = await this.#derive(current, own);
    if (this.#fresh) await this.#ledger.eraseRetired();
    const others = current.filter(({ id }) => id !== own?.id && !this.#known.includes(id));
    if (others.length > 0 && !this.#base.cluster) {
      this.#context.options.onWarning?.(
        `The database ${quoted(this.#config.database)} also holds ${counted(others.length, "other load")}, whose documents are part of this model. For a model of these inputs alone, name another database.`,
      );
    }
    return draft;
  }

  /** Adding to a database that was emptied, or to another one, would quietly lose the model's documents. */
  async #checkSameCorpus(): Promise<void> {
    const { current, retired } = await this.#ledger.loads();
    const held = new Set([...current, ...retired].map(({ id }) => id));
    if (this.#known.every((id) => held.has(id))) return;
    const message = `the database ${quoted(this.#config.database)} does not hold this model's documents. Check the configuration, or index them again with --force.`;
    throw new MedsemError("cluster-failed", message, { file: this.#context.transaction.folder });
  }

  #checkRecipe([first]: readonly Load[]): void {
    const other = first && difference(first.recipe, this.#recipe);
    if (!other) return;
    throw new MedsemError(
      "bad-option",
      `The database ${quoted(this.#config.database)} was loaded with ${other}. Give every loader the same, name another database, or replace all that this one holds with \`medsem index --force\`.`,
    );
  }

  /** Undefined when there is nothing to load, as for `add --refresh` alone. */
  async #load(documents: Documents): Promise<Load | undefined> {
    const { transaction, pool, options } = this.#context;
    const inputs: InputRecord[] = [];
    const records = readDocumentBatches(documents, { ...options, recentIdsOnly: true }, inputs);
    const batches = await loadBatches(
      cutBatches(records, options.segmentCharacters ?? BATCH_CHARACTERS, JSON.stringify(this.#recipe)),
      { shards: this.#shards, recipe: segmentRecipe(this.#base, transaction.folder), transaction, pool },
    );
    if (batches.length === 0 && this.#fresh)
      throw new MedsemError("bad-input", "There is no document to index. The cluster was not changed.");
    if (batches.length === 0) return undefined;
    const load = { id: randomId(), recipe: this.#recipe, fresh: this.#fresh, batches, inputs };
    // A run that was stopped after recording its load has left only the counting to do.
    const last = (await this.#ledger.loads()).current.at(-1);
    const isRerun = last && !this.#known.includes(last.id) && last.fresh === load.fresh;
    if (isRerun && isDeepStrictEqual(batchIds(last), batchIds(load))) return last;
    await this.#ledger.recordLoad(load);
    return load;
  }

  async #derive(loads: readonly Load[], own: Load | undefined): Promise<Draft> {
    const { transaction, options } = this.#context;
    const { folder, generation } = transaction;
    const { settings, dictionaries, dictionary } = this.#base;
    options.onProgress?.({ stage: "Counting on the cluster", done: 0 });
    const { snapshot, changes } = await takeSnapshot(this.#shards, loads, own?.id);
    const size = await snapshot.size();
    if (size.documents === 0)
      throw new MedsemError("bad-input", "The cluster holds no document. Add some to make a model of it.");
    const cluster: ClusterRef = {
      config: this.#config,
      snapshot: snapshot.ref,
      loads: loads.map(({ id }) => id),
    };
    const inputs = loads.flatMap((load) => load.inputs);
    const counts: Manifest = {
      format: MODEL_FORMAT,
      analyser: ANALYSER_VERSION,
      generation,
      settings,
      ...size,
      // A load that was run again names its files twice.
      inputs: [...new Map(inputs.map((input) => [JSON.stringify(input), input])).values()],
      dictionaries,
      dictionary,
      vocabulary: writeArrayFile(folder, transaction.newName("vocabulary"), await fetchVocabulary(snapshot)),
      scales: { para: 1, ppmi: 1 },
      cluster,
    };
    const kept = this.#base.vectors;
    const changed = changes.added + changes.replaced + changes.removed;
    const keeps =
      kept && !options.refresh && loads.every(({ id }) => id === own?.id || this.#known.includes(id));
    const vectors = keeps
      ? { ...kept, changedDocuments: kept.changedDocuments + changed }
      : await this.#fitVectors(snapshot, size);
    const model = modelOn(snapshot, folder, counts);
    try {
      const manifest = { ...counts, scales: await measureScales(model), vectors };
      return { manifest, concepts: model.concepts.size, changes };
    } finally {
      await model.close();
    }
  }

  /** The sample's own files are not in the manifest, so the commit sweeps them away. */
  async #fitVectors(snapshot: Snapshot, size: CorpusSize): Promise<VectorsRef | undefined> {
    const { settings, dictionaries, dictionary } = this.#base;
    if (!settings.vectors) return undefined;
    const { options } = this.#context;
    options.onProgress?.({ stage: "Fetching a sample", done: 0 });
    const documents = options.sampledDocuments ?? SAMPLE_SIZE.documents;
    const sample = sampleDocuments(snapshot, size, { ...SAMPLE_SIZE, documents });
    const { manifest } = await draftLocally(
      { settings, inputs: [], dictionaries, dictionary },
      sample,
      this.#context,
    );
    return manifest.vectors;
  }
}
