import { MedsemError } from "../errors.js";
import type { Manifest } from "../model/manifest.js";
import { Model } from "../model/model.js";
import { ClusterCounts } from "./cluster-counts.js";
import { ClusterText } from "./cluster-text.js";
import { type ClusterConfig, readConfig } from "./config.js";
import { Ledger } from "./ledger.js";
import { connectShards } from "./shard.js";
import { Snapshot, type SnapshotRef } from "./snapshot.js";

/** The manifest's `cluster`. */
export interface ClusterRef {
  config: Required<ClusterConfig>;
  snapshot: SnapshotRef;
  /** The ids of the loads that the snapshot was taken of. */
  loads: number[];
}

/**
 * Refuses a folder that is behind its cluster, since it would answer for a part of the corpus.
 * Once open, a model goes on answering from its snapshot.
 */
export async function openOnCluster(folder: string, manifest: Manifest): Promise<Model> {
  const ref = manifest.cluster as ClusterRef;
  const shards = connectShards(readConfig(ref.config));
  const snapshot = new Snapshot(shards, ref.snapshot);
  try {
    const { current } = await new Ledger(shards).loads();
    if (current.some(({ id }) => !ref.loads.includes(id))) {
      const message =
        "the cluster's documents have changed since this folder was written. Bring the folder up to date with `medsem add MODEL --refresh`.";
      throw new MedsemError("out-of-date", message, { file: folder });
    }
    await snapshot.check();
    return modelOn(snapshot, folder, manifest);
  } catch (error) {
    await snapshot.close();
    throw error;
  }
}

/** Closing the model closes the snapshot's connections. */
export function modelOn(snapshot: Snapshot, folder: string, manifest: Manifest): Model {
  return new Model(folder, manifest, (model) => ({
    counts: new ClusterCounts(snapshot, model),
    text: new ClusterText(snapshot, model),
  }));
}
