/** Derived data that is slow to make, kept beside the model. Deleting it loses nothing. */

import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { VERSION } from "../package.js";
import type { Model } from "./model.js";

export const CACHE_FOLDER = "cache";

/**
 * Loads what `build` made for this model before, or builds and stores it. The value may hold typed
 * arrays, maps and plain objects. `name` must spell out every setting that the value depends on.
 */
export async function cached<T>(model: Model, name: string, build: () => T | Promise<T>): Promise<T> {
  const path = join(model.folder, CACHE_FOLDER, `${model.fingerprint}-${VERSION}-${name}`);
  const stored = load<T>(path);
  if (stored !== undefined) return stored;
  const value = await build();
  const draft = `${path}.${randomUUID()}`;
  try {
    const bytes = serialize(value);
    mkdirSync(join(model.folder, CACHE_FOLDER), { recursive: true });
    writeFileSync(draft, bytes);
    writeFileSync(draft, Uint32Array.of(crc32(bytes)), { flag: "a" });
    renameSync(draft, path);
  } catch {
    // A read-only or full disk costs only time.
    rmSync(draft, { force: true });
  }
  return value;
}

function load<T>(path: string): T | undefined {
  try {
    const file = readFileSync(path);
    const bytes = file.subarray(0, -4);
    return crc32(bytes) === file.readUInt32LE(bytes.length) ? deserialize(bytes) : undefined;
  } catch {
    // Missing, cut short, or written by another version of Node: build it again.
    return undefined;
  }
}
