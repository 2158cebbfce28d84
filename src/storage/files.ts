/** The one way to put a file in place, and the one way to erase it. What is written is the owner's alone. */

import { randomBytes } from "node:crypto";
import {
  closeSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { onExit } from "signal-exit";
import { MedsemError, systemCode } from "../errors.js";

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

export type Bytes = string | Uint8Array;

const DRAFT_NAME = /^\.(.+)\.(\d+)-[0-9a-f]{8}\.partial$/;

/** Makes the folders that are missing. One that exists keeps its permissions. */
export function makeFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: PRIVATE_FOLDER });
}

/**
 * An empty file that takes the place of `target` once it is whole. Call `discard` in a `finally`: it does nothing
 * after `commit`. The draft is also erased on exit and on Ctrl+C, and after a kill by the next draft of that target.
 */
export class DraftFile {
  readonly path: string;
  readonly #target: string;
  readonly #forgetExit: () => void;
  #descriptor: number | undefined;

  constructor(target: string) {
    const [folder, name] = [dirname(target), basename(target)];
    makeFolder(folder);
    eraseAbandonedDrafts(folder, name);
    this.#target = target;
    this.path = join(folder, `.${name}.${process.pid}-${randomBytes(4).toString("hex")}.partial`);
    this.#descriptor = this.#naming(() => openSync(this.path, "wx", PRIVATE_FILE));
    this.#forgetExit = onExit(() => this.discard());
  }

  append(bytes: Bytes): void {
    this.#naming(() => writeFileSync(this.#descriptor as number, bytes));
  }

  commit(): void {
    this.#naming(() => {
      fsyncSync(this.#descriptor as number);
      this.#close();
      renameSync(this.path, this.#target);
    });
    syncFolder(dirname(this.#target));
  }

  discard(): void {
    this.#forgetExit();
    this.#close();
    erase(this.path);
  }

  #close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  /** An error names the file that was asked for, not the draft. */
  #naming<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw Object.assign(error as Error, { path: this.#target });
    }
  }
}

/** Afterwards the file has the new content or, if this fails or is killed, the old. For a user's own paths, see `output.ts`. */
export function replaceFile(path: string, ...parts: Bytes[]): void {
  const draft = new DraftFile(path);
  try {
    for (const part of parts) draft.append(part);
    draft.commit();
  } finally {
    draft.discard();
  }
}

/** Windows and some network drives cannot open or flush a folder. The files in it are whole all the same. */
const CANNOT_SYNC_FOLDER = new Set(["EINVAL", "ENOTSUP", "ENOSYS", "EISDIR", "EPERM", "EACCES", "EBADF"]);

/** Makes the folder's renames and deletions survive a power cut. */
export function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, "r");
    fsyncSync(descriptor);
  } catch (error) {
    if (!CANNOT_SYNC_FOLDER.has(systemCode(error) ?? "")) throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/**
 * Deletes a file, or a folder with all that it holds, and checks that it is gone. It avoids `rmSync`, which in
 * some releases of Node 24 does nothing to a Windows path that is not ASCII.
 */
export function erase(path: string): void {
  try {
    if (lstatSync(path).isDirectory()) {
      for (const name of readdirSync(path)) erase(join(path, name));
      rmdirSync(path);
    } else unlinkSync(path);
  } catch (error) {
    if (systemCode(error) === "ENOENT") return;
    throw error;
  }
  if (lstatSync(path, { throwIfNoEntry: false }))
    throw new MedsemError(
      "busy",
      "This could not be deleted. Close any program that has it open, and delete it.",
      {
        file: path,
      },
    );
}

/** Erases the drafts in a folder whose process has ended: those of one target, or else all. */
export function eraseAbandonedDrafts(folder: string, target?: string): void {
  for (const name of readdirSync(folder)) {
    const [, of, writer] = DRAFT_NAME.exec(name) ?? [];
    if (of !== undefined && of === (target ?? of) && !isRunning(Number(writer))) erase(join(folder, name));
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}
