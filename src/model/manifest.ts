/** The manifest says which files make up a model. Renaming a new one into place is the only commit. */

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { InputRecord } from "../documents/input-record.js";
import { MedsemError, systemCode } from "../errors.js";
import { MANIFEST_FILE } from "../package.js";
import { damaged, type FileRef } from "../storage/array-file.js";
import type { ContextOptions } from "../text/context/options.js";
import { ANALYSER_VERSION } from "../text/word-form.js";

export const MODEL_FORMAT = 2;

export interface SegmentRef {
  file: FileRef;
  documents: number;
  tokens: number;
  characters: number;
  /** Where the frequent phrases occur. Segments written since the vectors were fitted have none. */
  phrases?: FileRef;
}

/** The means that put the two sides of `te` on one scale. */
export interface Scales {
  para: number;
  ppmi: number;
}

export interface VectorsRef {
  file: FileRef;
  dimensions: number;
  /** Documents added, replaced or removed since the fit. */
  changedDocuments: number;
}

export interface Settings {
  skipNegated: boolean;
  vectors: boolean;
  /** The language that was named or found, and the user's cues. */
  context: ContextOptions;
  /** Format 1 does not record whether its documents are groups, and no `add` has said since. */
  unknownIds?: boolean;
}

export interface Manifest {
  format: number;
  analyser: number;
  /** Lasts through every write, and wherever the folder is moved or copied. */
  id: string;
  /** Counts commits. It is part of each new file's name, so no write touches a file in use. */
  generation: number;
  /** Counts the commits in which text left the model, so that a study knows when to check its quotes. */
  removals: number;
  settings: Settings;
  documents: number;
  tokens: number;
  inputs: InputRecord[];
  dictionaries: string[];
  dictionary: FileRef;
  vocabulary: FileRef;
  scales: Scales;
  vectors?: VectorsRef;
  /** The documents of a local model. */
  corpus?: { links: FileRef; segments: SegmentRef[] };
  /** Set in place of `corpus` for a cluster's model: a `ClusterRef`. */
  cluster?: unknown;
}

export function filesOf({ dictionary, vocabulary, vectors, corpus }: Manifest): FileRef[] {
  const segmentFiles = corpus?.segments.flatMap(({ file, phrases }) => [file, phrases]) ?? [];
  return [dictionary, vocabulary, vectors?.file, corpus?.links, ...segmentFiles].filter(
    (file) => file !== undefined,
  );
}

/** Equal for models with the same content, wherever and however often they were built. */
export function fingerprintOf(manifest: Manifest): string {
  const files = filesOf(manifest).map(({ bytes, checksum }) => [bytes, checksum]);
  return digest([manifest.analyser, manifest.settings.context, files]);
}

/** Whether the model was analysed by this version's rules. Of one that was not, only the text and the terms may be read. */
export function isCurrent({ format, analyser }: Manifest): boolean {
  return format === MODEL_FORMAT && analyser === ANALYSER_VERSION;
}

export function serialiseManifest(manifest: Manifest): string {
  return `${JSON.stringify({ ...manifest, checksum: digest(manifest) }, null, 1)}\n`;
}

export function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST_FILE);
  const { checksum, ...manifest } = parseManifest(folder, file);
  if (manifest.format > MODEL_FORMAT || manifest.analyser > ANALYSER_VERSION) {
    const message = "this model was written by a later version of medsem. Upgrade medsem.";
    throw new MedsemError("later-format", message, { file: folder });
  }
  if (checksum !== digest(manifest)) throw damaged(file);
  return manifest.format === 1 ? { ...manifest, id: fingerprintOf(manifest), removals: 0 } : manifest;
}

function parseManifest(folder: string, file: string): Manifest & { checksum?: string } {
  try {
    return { ...JSON.parse(readFileSync(file, "utf8")) };
  } catch (error) {
    if (error instanceof SyntaxError) throw damaged(file);
    if (systemCode(error) !== "ENOENT" && systemCode(error) !== "ENOTDIR") throw error;
    const problem = existsSync(folder)
      ? `this is not a model: it holds no ${MANIFEST_FILE}`
      : "there is no such model";
    throw new MedsemError("missing-file", `${problem}. Build one with \`medsem index\`.`, { file: folder });
  }
}

function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}
