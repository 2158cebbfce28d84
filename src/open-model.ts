import { type Manifest, readManifest } from "./model/manifest.js";
import { Model } from "./model/model.js";

/** Opens the model in a folder. Close it when done. */
export async function openModel(folder: string): Promise<Model> {
  for (;;) {
    const manifest = readManifest(folder);
    try {
      return await openAs(folder, manifest);
    } catch (error) {
      // A writer may have committed, and swept the old files away, since the manifest was read.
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
