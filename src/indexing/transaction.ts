/** One writer's change to a model's folder: all of it, or none. */

import { chmodSync, chownSync, existsSync, readdirSync, renameSync, rmdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onExit } from "signal-exit";
import { MedsemError } from "../errors.js";
import { DATA_FILE, dataFiles, eraseLeftovers, generationOf } from "../model/leftovers.js";
import { type Manifest, readManifest, serialiseManifest } from "../model/manifest.js";
import { MANIFEST_FILE } from "../package.js";
import { writeDurably } from "../storage/array-file.js";
import { erase, makeFolder, syncFolder } from "../storage/files.js";
import { LOCK_FILE, tryLock } from "./lock.js";

export type Intent = "create" | "replace" | "change";

export interface Waiting {
  signal?: AbortSignal;
  /** Given this, a writer waits for another process and is not refused. It is called before each pause. */
  onWait?: () => void;
}

const WAIT_MS = 100;

export class Transaction {
  readonly folder: string;
  readonly generation: number;
  readonly #unlock: () => void;
  readonly #forgetExit: () => void;
  readonly #madeFolder: boolean;
  #files: number = 0;
  #committed: boolean = false;

  private constructor(folder: string, unlock: () => void, madeFolder: boolean) {
    this.folder = folder;
    this.generation = 1 + dataFiles(folder).reduce((latest, name) => Math.max(latest, generationOf(name)), 0);
    this.#unlock = unlock;
    this.#madeFolder = madeFolder;
    this.#forgetExit = onExit(() => this.end());
  }

  /** Call `end` in a `finally`. It is also called on exit and on Ctrl+C. */
  static async begin(folder: string, intent: Intent, waiting: Waiting): Promise<Transaction> {
    checkTarget(folder, intent);
    const madeFolder = !existsSync(folder);
    makeFolder(folder);
    const unlock = await takeLock(folder, waiting);
    try {
      // Another writer may have finished between the check and the lock.
      checkTarget(folder, intent);
      const transaction = new Transaction(folder, unlock, madeFolder);
      if (intent === "change") eraseLeftovers(folder, readManifest(folder));
      return transaction;
    } catch (error) {
      unlock();
      throw error;
    }
  }

  newName(kind: string, extension: string = "bin"): string {
    return `${this.generation}-${kind}-${this.#files++}.${extension}`;
  }

  commit(manifest: Manifest): void {
    const { folder } = this;
    const [draft, target] = [join(folder, this.newName("manifest", "draft")), join(folder, MANIFEST_FILE)];
    writeDurably(draft, [serialiseManifest(manifest)]);
    if (existsSync(target)) for (const path of this.#ownFiles()) keepOwnersAccess(path, target);
    syncFolder(folder);
    renameSync(draft, target);
    this.#committed = true;
    syncFolder(folder);
    eraseLeftovers(folder, manifest);
    syncFolder(folder);
  }

  /** Undoes whatever was not committed. */
  end(): void {
    this.#forgetExit();
    try {
      if (!this.#committed) for (const path of this.#ownFiles()) erase(path);
    } finally {
      this.#unlock();
    }
    if (readdirSync(this.folder).length > 1) return;
    erase(join(this.folder, LOCK_FILE));
    if (this.#madeFolder) rmdirSync(this.folder);
  }

  #ownFiles(): string[] {
    return dataFiles(this.folder)
      .filter((name) => generationOf(name) === this.generation)
      .map((name) => join(this.folder, name));
  }
}

async function takeLock(folder: string, { signal, onWait }: Waiting): Promise<() => void> {
  for (;;) {
    signal?.throwIfAborted();
    const unlock = tryLock(folder);
    if (unlock) return unlock;
    if (!onWait) {
      const message = "another process is writing to this model. Wait for it to finish.";
      throw new MedsemError("busy", message, { file: folder });
    }
    onWait();
    await sleep(WAIT_MS);
  }
}

/** A new file is its writer's alone, which would lock the owner out when root or a colleague writes to their model. */
function keepOwnersAccess(path: string, manifestPath: string): void {
  const { uid, gid, mode } = statSync(manifestPath);
  if (statSync(path).uid === uid) return;
  if (process.getuid?.() === 0) chownSync(path, uid, gid);
  else chmodSync(path, mode);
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
