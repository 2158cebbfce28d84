/** Files that the page has sent, until a job takes them. */

import { createWriteStream, renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { MedsemError } from "../errors.js";
import { erase, makeFolder, PRIVATE_FILE } from "../storage/files.js";
import { fold, quoted } from "../wording.js";
import { safeFileName } from "./names.js";
import { randomId, type Scratch } from "./scratch.js";

/** The page sends a file again if it is needed after this. */
const UNUSED_MS = 15 * 60_000;

export interface TakenUploads {
  /** Holds all the rest. */
  folder: string;
  /** The folder of `files`, which are bare names. */
  from: string;
  files: string[];
  dictionaries: string[];
}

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

  /** Moves uploads into a new folder, which is then the caller's to erase. Nothing moves unless all are there. */
  take(documents: readonly string[], dictionary: readonly string[]): TakenUploads {
    const nameOf = (id: string): string => basename(this.pathOf(id));
    const [files, parts] = [documents.map(nameOf), dictionary.map(nameOf)];
    for (const names of [files, parts]) {
      const repeated = names.find((name, at) => names.findIndex((other) => fold(other) === fold(name)) < at);
      if (repeated !== undefined)
        throw new MedsemError("bad-option", `Two of the files are named ${quoted(repeated)}. Rename one.`);
    }
    const folder = this.#scratch.newFolder();
    const from = join(folder, randomId());
    // A dictionary's files refer to each other, so they share a folder. The model knows it by that folder's name.
    const together = parts.length > 1 ? join(folder, `${parts[0]} and ${parts.length - 1} more`) : folder;
    for (const id of documents) this.#moveInto(from, id);
    for (const id of dictionary) this.#moveInto(together, id);
    return {
      folder,
      from,
      files,
      dictionaries: parts.length > 1 ? [together] : parts.map((name) => join(folder, name)),
    };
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

  #moveInto(folder: string, id: string): void {
    const path = this.pathOf(id);
    makeFolder(folder);
    renameSync(path, join(folder, basename(path)));
    this.discard([id]);
  }
}
