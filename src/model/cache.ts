/** Derived data that is slow to make, kept beside the model. Deleting it loses nothing. */

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { systemCode } from "../errors.js";
import { builtFile } from "../package.js";
import { erase, replaceFile } from "../storage/files.js";
import { fingerprintOf, type Manifest, readManifest } from "./manifest.js";

export const CACHE_FOLDER = "cache";

interface Cached {
  folder: string;
  manifest: Manifest;
}

/**
 * Loads what `build` made for this model before, or builds and stores it. The value may hold typed arrays, maps and
 * plain objects. It is made again when the model or medsem's code changes; `name` must spell out whatever else it depends on.
 */
export async function cached<T>(model: Cached, name: string, build: () => T | Promise<T>): Promise<T> {
  const path = join(model.folder, CACHE_FOLDER, `${fingerprintOf(model.manifest)}-${name}`);
  const stored = load<T>(path);
  if (stored !== undefined) return stored;
  const value = await build();
  try {
    store(model, path, serialize([codeDigest(), value]));
  } catch (error) {
    // A read-only or full disk costs only time.
    if (!systemCode(error)) throw error;
  }
  return value;
}

/** Erases what was derived from any other state of the model. */
export function eraseStaleCache(folder: string, manifest: Manifest): void {
  const cache = join(folder, CACHE_FOLDER);
  const fingerprint = fingerprintOf(manifest);
  for (const name of existsSync(cache) ? readdirSync(cache) : [])
    if (!name.includes(fingerprint)) erase(join(cache, name));
}

/** A model that was opened before a write must not put back anything made from text that the write erased. */
function store({ folder, manifest }: Cached, path: string, bytes: Buffer): void {
  if (fingerprintOf(readManifest(folder)) !== fingerprintOf(manifest)) return;
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(bytes));
  replaceFile(path, bytes, checksum);
  eraseStaleCache(folder, readManifest(folder));
}

function load<T>(path: string): T | undefined {
  try {
    const file = readFileSync(path);
    const bytes = file.subarray(0, -4);
    if (crc32(bytes) !== file.readUInt32LE(bytes.length)) return undefined;
    const [code, value] = deserialize(bytes);
    return code === codeDigest() ? value : undefined;
  } catch {
    // Missing, cut short, or written by another version of Node: build it again.
    return undefined;
  }
}

let digest: string | undefined;

/** Of the installed code, which changes between builds that have the same version number. */
function codeDigest(): string {
  if (digest) return digest;
  const hash = createHash("sha256");
  for (const name of readdirSync(builtFile(""), { recursive: true, encoding: "utf8" }).sort())
    if (/\.(js|wasm)$/.test(name)) hash.update(readFileSync(builtFile(name)));
  digest = hash.digest("hex");
  return digest;
}
