/** Files in a model's folder that its manifest does not name. A write that is killed leaves them, and they hold text. */

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../errors.js";
import { MANIFEST_FILE } from "../package.js";
import { erase } from "../storage/files.js";
import { eraseStaleCache } from "./cache.js";
import { filesOf, type Manifest, readManifest } from "./manifest.js";

/** Only files of this shape are ever deleted, so whatever else the user keeps in the folder is safe. */
export const DATA_FILE: RegExp = /^\d+-[a-z]+-\d+\.(?:bin|draft)$/;

export function dataFiles(folder: string): string[] {
  return readdirSync(folder).filter((name) => DATA_FILE.test(name));
}

export function generationOf(name: string): number {
  return Number.parseInt(name, 10);
}

/** By the manifest that is in the folder now, which may be later than an open model's. */
export function leftovers(folder: string): string[] {
  return existsSync(join(folder, MANIFEST_FILE)) ? unnamedFiles(folder, readManifest(folder)) : [];
}

function unnamedFiles(folder: string, manifest: Manifest): string[] {
  const named = new Set(filesOf(manifest).map(({ name }) => name));
  return dataFiles(folder).filter((name) => !named.has(name));
}

/** For the holder of the lock. */
export function eraseLeftovers(folder: string, manifest: Manifest): void {
  for (const name of unnamedFiles(folder, manifest)) erase(join(folder, name));
  eraseStaleCache(folder, manifest);
}

/**
 * Erases what a writer would have, had it not been killed just after its commit. It needs no lock,
 * since the files of a write in progress are of a later generation.
 */
export function eraseSuperseded(folder: string, manifest: Manifest): void {
  try {
    for (const name of unnamedFiles(folder, manifest))
      if (generationOf(name) > 0 && generationOf(name) <= manifest.generation) erase(join(folder, name));
    eraseStaleCache(folder, manifest);
  } catch (error) {
    // A reader need not have the right to write. `info` names what is left.
    if (!systemCode(error)) throw error;
  }
}
