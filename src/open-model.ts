import { eraseSuperseded } from "./model/leftovers.js";
import { isCurrent, type Manifest, readManifest } from "./model/manifest.js";
import { Model } from "./model/model.js";
import type { UpgradeReporter } from "./model/upgrade-reporter.js";

export interface OpenOptions extends UpgradeReporter {
  /** Stops the analysis of an older model, which then stays as it was. */
  signal?: AbortSignal;
}

/**
 * Opens the model in a folder. Close it when done. A model that an earlier version of medsem
 * built is first analysed again, once, which takes about as long as building it did.
 *
 * @example
 * await using model = await openModel("notes.model");
 * console.log(info(model).documents);
 */
export async function openModel(folder: string, options: OpenOptions = {}): Promise<Model> {
  for (;;) {
    const manifest = readManifest(folder);
    if (!isCurrent(manifest)) {
      const [{ inTurn }, { upgradeModel }] = [
        await import("./indexing/lock.js"),
        await import("./upgrade-model.js"),
      ];
      await inTurn(folder, options, () => upgradeModel(folder, options));
      continue;
    }
    try {
      const model = await openAs(folder, manifest);
      eraseSuperseded(folder, manifest);
      return model;
    } catch (error) {
      // A writer may have committed, and erased the old files, since the manifest was read.
      if (readManifest(folder).generation === manifest.generation) throw error;
    }
  }
}

/** Opens a model for the length of one job. */
export async function withModel<T>(folder: string, job: (model: Model) => T | Promise<T>): Promise<T> {
  const model = await openModel(folder);
  try {
    return await job(model);
  } finally {
    await model.close();
  }
}

async function openAs(folder: string, manifest: Manifest): Promise<Model> {
  // A local model never loads the cluster's client.
  if (manifest.cluster) return (await import("./cluster/open.js")).openOnCluster(folder, manifest);
  return new Model(folder, manifest);
}
