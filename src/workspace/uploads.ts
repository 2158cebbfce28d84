/** Files that the page has sent, until a job takes them. */

import { createWriteStream, renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { MedsemError } from "../errors.js";
import { erase, makeFolder, PRIVATE_FILE } from "../storage/files.js";
import { safeFileName } from "./names.js";
import { randomId, type Scratch } from "./scratch.js";

/** The page sends a file again if it is needed after this. */
const UNUSED_MS = 15 * 60_000;

export class Uploads {
  readonly #scratch: Scratch;
  readonly #files = new Map<string, { path: string; expiry: NodeJS.Timeout }>();

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  /** Streams a file to the disk, and returns its id. Nothing is left of one that breaks off. */
  async receive(name: string, bytes: AsyncIterable<Uint8Array>): Promise<string> {
    const path = join(this.#scratch.newFolder(), safeFileName(name));
    try {
      await pipeline(bytes, createWriteStream(path, { flags: "wx", mode: PRIVATE_FILE }));
    } catch (error) {
      erase(dirname(path));
      throw error;
    }
    const id = randomId();
    this.#files.set(id, { path, expiry: setTimeout(() => this.discard([id]), UNUSED_MS).unref() });
    return id;
  }

  pathOf(id: string): string {
    const file = this.#files.get(id);
    if (!file)
      throw new MedsemError("missing-file", "The server has erased this upload. Choose the file again.");
    file.expiry.refresh();
    return file.path;
  }

  /** Moves an upload into a folder under its own name, and returns its new path. */
  moveInto(folder: string, id: string): string {
    const from = this.pathOf(id);
    const path = join(folder, basename(from));
    makeFolder(folder);
    renameSync(from, path);
    this.discard([id]);
    return path;
  }

  /** Ids that are unknown are passed over. */
  discard(ids: readonly string[]): void {
    for (const id of ids) {
      const file = this.#files.get(id);
      if (!file) continue;
      this.#files.delete(id);
      clearTimeout(file.expiry);
      erase(dirname(file.path));
    }
  }
}
