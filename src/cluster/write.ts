/** `index --cluster`, `add` and `remove`: changes the shards' documents, then derives what the folder keeps from all that the cluster holds. */

import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { withoutIds } from "../documents/input-record.js";
import { MedsemError } from "../errors.js";
import { draftLocally, noDocumentLeft } from "../indexing/draft.js";
import type { RemovalPlan } from "../indexing/removal.js";
import { segmentRecipe } from "../indexing/segment-task.js";
import {
  type Base,
  type Changes,
  countsManifest,
  type Draft,
  type Source,
  type Writing,
} from "../indexing/writing.js";
import { measureScales } from "../measures/scales.js";
import type { Manifest, VectorsRef } from "../model/manifest.js";
import type { SegmentDocument } from "../model/stored/segment.js";
import { writeArrayFile } from "../storage/array-file.js";
import { ANALYSER_VERSION } from "../text/word-form.js";
import { counted, quoted } from "../wording.js";
import { BATCH_CHARACTERS, cutBatches } from "./batches.js";
import { type ClusterConfig, readConfig } from "./config.js";
import { loadedDocuments, SAMPLE_SIZE, vectorSample } from "./documents.js";
import { awaitOldFiles, eraseBatches, eraseRows, rewriteBatches } from "./erase.js";
import { batchIds, difference, isOfFormat1, Ledger, type Load, type Recipe, randomId } from "./ledger.js";
import { type Loading, loadBatches } from "./loader.js";
import { type ClusterRef, modelOn } from "./open.js";
import { DocumentOrder } from "./order.js";
import { prepareShards } from "./schema.js";
import { connectShards, onEvery, type Shard } from "./shard.js";
import { type CorpusSize, Snapshot, takeSnapshot } from "./snapshot.js";
import { sql } from "./sql.js";
import { fetchVocabulary } from "./vocabulary.js";

export interface ClusterTarget {
  /** By default, where the model's shards were. */
  cluster?: string | ClusterConfig;
  /** The load takes the place of all that the database holds. */
  force?: boolean;
}

export function draftOnCluster(
  base: Base,
  source: Source,
  context: Writing,
  target: ClusterTarget,
): Promise<Draft> {
  if (base.corpus) {
    const message =
      "this model keeps its documents itself. Build one on the cluster with `medsem index --cluster`.";
    throw new MedsemError("bad-option", message, { file: context.transaction.folder });
  }
  return withShards(target.cluster ?? (base.cluster as ClusterRef).config, (config, shards) =>
    new ClusterWriting(base, config, shards, context, target.force === true).draft(source),
  );
}

/** The plan was made from the base's own snapshot. */
export function removeOnCluster(base: Base, plan: RemovalPlan, context: Writing): Promise<Draft> {
  return withShards((base.cluster as ClusterRef).config, (config, shards) =>
    new ClusterWriting(base, config, shards, context, false).remove(plan),
  );
}

type Reload = (base: Base, source: Source) => Promise<Draft>;

/**
 * Hands `analyse` the documents of an older model's cluster, and the function that loads them again in their own place.
 * That loads nothing if another folder of the same cluster has done so already.
 */
export function reloadCluster(
  old: Manifest,
  context: Writing,
  analyse: (documents: AsyncIterable<SegmentDocument[]>, reload: Reload) => Promise<Draft>,
): Promise<Draft> {
  return withShards((old.cluster as ClusterRef).config, async (config, shards) => {
    const { current } = await new Ledger(shards).loads();
    const { snapshot } = await takeSnapshot(shards, current);
    return analyse(loadedDocuments(snapshot, await DocumentOrder.of(snapshot)), (base, { records }) => {
      const isOlder = current.some((load) => isOfFormat1(load) || load.recipe.analyser < ANALYSER_VERSION);
      const source = isOlder
        ? { records, inputs: current.flatMap((load) => load.inputs) }
        : { records: [], inputs: [] };
      return new ClusterWriting(base, config, shards, context, isOlder).draft(
        source,
        isOlder ? current : undefined,
      );
    });
  });
}

async function withShards<T>(
  source: string | ClusterConfig,
  job: (config: Required<ClusterConfig>, shards: Shard[]) => Promise<T>,
): Promise<T> {
  const config = readConfig(source);
  const shards = connectShards(config);
  try {
    return await job(config, shards);
  } finally {
    await onEvery(shards, (shard) => shard.close());
  }
}

function recipeOf({ dictionary, settings: { skipNegated, context } }: Base): Recipe {
  // Spanish has word forms of its own. Other languages, and cues, decide only what is negated.
  const used = skipNegated ? context : context.usualLanguage === "es";
  return {
    analyser: ANALYSER_VERSION,
    dictionary: `${dictionary.bytes}-${dictionary.checksum}`,
    skipNegated,
    context: createHash("sha256").update(JSON.stringify(used)).digest("hex").slice(0, 16),
  };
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

  constructor(
    base: Base,
    config: Required<ClusterConfig>,
    shards: readonly Shard[],
    context: Writing,
    fresh: boolean,
  ) {
    this.#base = base;
    this.#config = config;
    this.#shards = shards;
    this.#context = context;
    this.#ledger = new Ledger(shards);
    this.#recipe = recipeOf(base);
    this.#known = (base.cluster as ClusterRef | undefined)?.loads ?? [];
    this.#fresh = fresh;
  }

  /** `copied` are the loads that `source` was read from, if it was. */
  async draft(source: Source, copied?: readonly Load[]): Promise<Draft> {
    if (this.#base.cluster) await this.#checkSameCorpus();
    await prepareShards(this.#shards);
    if (!this.#fresh) this.#checkRecipe((await this.#ledger.loads()).current);
    const own = await this.#load(source, copied);
    const { current } = await this.#ledger.loads();
    this.#checkRecipe(current);
    this.#context.options.onProgress?.({ stage: "Counting on the cluster", done: 0 });
    const { snapshot, changes } = await takeSnapshot(this.#shards, current, own?.id);
    const { documents } = await snapshot.size();
    const hasOldVersions = documents < snapshot.ref.rows.reduce((sum, rows) => sum + rows, 0);
    const draft = await (hasOldVersions && documents > 0
      ? this.#rewrite(snapshot, current, new Set(), changes, own)
      : this.#derive(snapshot, current, changes, own));
    await this.#erase(await this.#ledger.retiredBatches());
    const others = current.filter(({ id }) => id !== own?.id && !this.#known.includes(id));
    if (others.length > 0 && !this.#base.cluster) {
      this.#context.options.onWarning?.(
        `The database ${quoted(this.#config.database)} also holds ${counted(others.length, "other load")}, whose documents are part of this model. For a model of these inputs alone, name another database.`,
      );
    }
    return draft;
  }

  async remove({ numbers, ids }: RemovalPlan): Promise<Draft> {
    const { options, transaction } = this.#context;
    const snapshot = new Snapshot(this.#shards, (this.#base.cluster as ClusterRef).snapshot);
    if (numbers.size === (await snapshot.size()).documents) throw noDocumentLeft(transaction.folder, true);
    const loads = (await this.#ledger.loads()).current.filter(({ id }) => this.#known.includes(id));
    const changes = { added: 0, replaced: 0, extended: 0, removed: numbers.size };
    for (const outdated of await this.#ledger.shortenInputs((inputs) => withoutIds(inputs, ids)))
      await eraseRows(this.#shards.slice(0, 1), sql`loads`, outdated, options);
    const draft = await this.#rewrite(snapshot, loads, numbers, changes, undefined);
    // The batches of failed attempts, which no load names, may hold the text too.
    const stored = await this.#ledger.storedBatches();
    for (const batch of (await this.#ledger.loads()).current.flatMap(batchIds)) stored.delete(batch);
    await this.#erase([...stored.keys()]);
    return draft;
  }

  /** Makes the model of a snapshot without its old versions and its `removed` documents. */
  async #rewrite(
    snapshot: Snapshot,
    loads: readonly Load[],
    removed: ReadonlySet<number>,
    changes: Changes,
    own: Load | undefined,
  ): Promise<Draft> {
    const rewrites = await rewriteBatches(snapshot, loads, removed, this.#loading());
    const id = randomId();
    await this.#record({ id, recipe: this.#recipe, fresh: false, batches: [], inputs: [], rewrites });
    const { current } = await this.#ledger.loads();
    if (!current.some((load) => load.id === id && load.rewrites))
      throw this.#busy(
        "another command changed the same documents. Run `medsem add MODEL --refresh`, and then this command again.",
      );
    return this.#derive((await takeSnapshot(this.#shards, current)).snapshot, current, changes, own);
  }

  async #erase(batches: readonly number[]): Promise<void> {
    const { options } = this.#context;
    const stored = batches.length > 0 ? await this.#ledger.storedBatches() : new Map();
    const left = batches.filter((batch) => stored.has(batch));
    await eraseBatches(this.#shards, left, options);
    if (left.length > 0) await awaitOldFiles(this.#shards, options);
  }

  /** A load that named a batch which another command has just erased would make the whole corpus unreadable. */
  async #record(load: Load): Promise<void> {
    const whole = new Set((await this.#ledger.wholeBatches()).map(({ batch }) => batch));
    const named = [...batchIds(load), ...(load.rewrites ?? []).flatMap(({ batch }) => batch?.id ?? [])];
    if (!named.every((batch) => whole.has(batch)))
      throw this.#busy("another command erased some of what this one had sent. Run it again.");
    this.#context.options.signal?.throwIfAborted();
    await this.#ledger.recordLoad(load);
  }

  #busy(message: string): MedsemError {
    return new MedsemError("busy", message, { file: this.#context.transaction.folder });
  }

  #loading(): Loading {
    const { transaction, pool } = this.#context;
    return { shards: this.#shards, recipe: segmentRecipe(this.#base, transaction.folder), transaction, pool };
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
  async #load({ records, inputs }: Source, copied: readonly Load[] | undefined): Promise<Load | undefined> {
    const { options } = this.#context;
    const batches = await loadBatches(
      cutBatches(records, options.segmentCharacters ?? BATCH_CHARACTERS, JSON.stringify(this.#recipe)),
      this.#loading(),
    );
    if (batches.length === 0 && this.#fresh)
      throw new MedsemError("bad-input", "There is no document to index. The cluster was not changed.");
    if (batches.length === 0) return undefined;
    const load = { id: randomId(), recipe: this.#recipe, fresh: this.#fresh, batches, inputs };
    // A run that was stopped after recording its load has left only the counting to do.
    const last = (await this.#ledger.loads()).current.at(-1);
    const isRerun = last && !this.#known.includes(last.id) && last.fresh === load.fresh;
    if (isRerun && isDeepStrictEqual(batchIds(last), batchIds(load))) return last;
    if (copied && last?.id !== copied.at(-1)?.id)
      throw this.#busy(
        "the cluster was loaded while this model was being analysed again. Run the command again.",
      );
    await this.#record(load);
    return load;
  }

  async #derive(
    snapshot: Snapshot,
    loads: readonly Load[],
    changes: Changes,
    own: Load | undefined,
  ): Promise<Draft> {
    const { transaction } = this.#context;
    const { folder } = transaction;
    const size = await snapshot.size();
    if (size.documents === 0)
      throw new MedsemError("bad-input", "The cluster holds no document. Add some to make a model of it.");
    const cluster: ClusterRef = {
      config: this.#config,
      snapshot: snapshot.ref,
      loads: loads.map(({ id }) => id),
    };
    const inputs = loads.flatMap((load) => load.inputs);
    const isNew = ({ id }: Load): boolean => id !== own?.id && !this.#known.includes(id);
    const erasesText = loads.some((load) => isNew(load) && (load.rewrites || load.fresh));
    const removals = this.#base.removals + Number(erasesText);
    const counts = countsManifest({ ...this.#base, removals }, transaction, {
      ...size,
      // A load that was run again names its files twice.
      inputs: [...new Map(inputs.map((input) => [JSON.stringify(input), input])).values()],
      vocabulary: writeArrayFile(folder, transaction.newName("vocabulary"), await fetchVocabulary(snapshot)),
      cluster,
    });
    const kept = this.#base.vectors;
    const changed = changes.added + changes.replaced + changes.removed;
    const keeps = kept && !loads.some(isNew);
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

  /** The sample's own files are not in the manifest, so the commit erases them. */
  async #fitVectors(snapshot: Snapshot, size: CorpusSize): Promise<VectorsRef | undefined> {
    if (!this.#base.settings.vectors) return undefined;
    const { options } = this.#context;
    options.onProgress?.({ stage: "Fetching a sample", done: 0 });
    const documents = options.sampledDocuments ?? SAMPLE_SIZE.documents;
    const sample = vectorSample(snapshot, size, { ...SAMPLE_SIZE, documents });
    const { manifest } = await draftLocally(
      { ...this.#base, vectors: undefined, cluster: undefined },
      { records: sample, inputs: [] },
      this.#context,
    );
    return manifest.vectors;
  }
}
