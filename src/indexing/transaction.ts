/** One writer's change to a model's folder: all of it, or none. */

import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import type Sqlite from "libsql";
import { MedsemError, systemCode } from "../errors.js";
import { CACHE_FOLDER } from "../model/cache.js";
import { filesOf, type Manifest, readManifest, serialiseManifest } from "../model/manifest.js";
import { MANIFEST_FILE, requireLazily } from "../package.js";
import { writeDurably } from "../storage/array-file.js";

const LOCK_FILE = "write.lock";
/** Only files of this shape are ever deleted, so whatever else the user keeps in the folder is safe. */
const DATA_FILE = /^(\d+)-[a-z]+-\d+\.(?:bin|draft)$/;

export type Intent = "create" | "replace" | "change";

export class Transaction {
  readonly folder: string;
  readonly generation: number;
  readonly #lock: Sqlite.Database;
  readonly #madeFolder: boolean;
  #files: number = 0;
  #committed: boolean = false;

  constructor(folder: string, intent: Intent) {
    this.folder = folder;
    checkTarget(folder, intent);
    this.#madeFolder = mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
    this.#lock = takeLock(folder);
    try {
      // Another writer may have finished between the check and the lock.
      checkTarget(folder, intent);
      this.generation =
        1 + dataFiles(folder).reduce((latest, name) => Math.max(latest, generationOf(name)), 0);
    } catch (error) {
      this.#unlock();
      throw error;
    }
  }

  newName(kind: string, extension: string = "bin"): string {
    return `${this.generation}-${kind}-${this.#files++}.${extension}`;
  }

  commit(manifest: Manifest): void {
    const draft = join(this.folder, this.newName("manifest", "draft"));
    writeDurably(draft, [serialiseManifest(manifest)]);
    syncFolder(this.folder);
    renameSync(draft, join(this.folder, MANIFEST_FILE));
    this.#committed = true;
    syncFolder(this.folder);
    const kept = new Set(filesOf(manifest).map(({ name }) => name));
    this.#remove([...dataFiles(this.folder).filter((name) => !kept.has(name)), CACHE_FOLDER]);
  }

  /** Undoes whatever was not committed. */
  end(): void {
    if (!this.#committed)
      this.#remove(dataFiles(this.folder).filter((name) => generationOf(name) === this.generation));
    const isEmpty = readdirSync(this.folder).length === 1;
    if (isEmpty) this.#remove([LOCK_FILE]);
    this.#unlock();
    if (isEmpty && this.#madeFolder) rmdirSync(this.folder);
  }

  #remove(names: readonly string[]): void {
    for (const name of names)
      rmSync(join(this.folder, name), { force: true, recursive: name === CACHE_FOLDER });
  }

  #unlock(): void {
    this.#lock.exec("ROLLBACK");
    this.#lock.close();
  }
}

function checkTarget(folder: string, intent: Intent): void {
  if (intent === "change") return void readManifest(folder);
  if (!existsSync(folder)) return;
  const refuse = (message: string): MedsemError =>
    new MedsemError("already-exists", message, { file: folder });
  if (!statSync(folder).isDirectory())
    throw refuse("this is a file, and a model is a folder. Choose another --out.");
  const names = readdirSync(folder);
  if (names.includes(MANIFEST_FILE) && names.some((name) => name === LOCK_FILE || DATA_FILE.test(name))) {
    if (intent === "create")
      throw refuse("a model is here already. Use --force to replace it, or `medsem add` to extend it.");
  } else if (!names.every((name) => name === LOCK_FILE || DATA_FILE.test(name))) {
    throw refuse(
      "this folder is not a model, so it is never overwritten. Choose a new or empty folder for --out.",
    );
  }
}

/** SQLite's lock is the system's own, which ends with its process however that dies. */
function takeLock(folder: string): Sqlite.Database {
  const path = join(folder, LOCK_FILE);
  // SQLite's own error for a folder that cannot be written to says nothing useful.
  if (!existsSync(path)) closeSync(openSync(path, "a"));
  const Database: typeof Sqlite = requireLazily("libsql");
  const lock = new Database(path);
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (systemCode(error) !== "SQLITE_BUSY") throw error;
    throw new MedsemError("busy", "another process is writing to this model. Wait for it to finish.", {
      file: folder,
    });
  }
}

function dataFiles(folder: string): string[] {
  return readdirSync(folder).filter((name) => DATA_FILE.test(name));
}

function generationOf(name: string): number {
  return Number.parseInt(name, 10);
}

function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
