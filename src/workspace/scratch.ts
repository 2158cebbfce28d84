/** A hidden folder of the workspace for what is unfinished: uploads, models being built and models being deleted. */

import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { erase, isRunning, makeFolder } from "../storage/files.js";

const NAME = /^\.unfinished-(\d+)-[0-9a-f]+$/;

/** The folders that this process is using. A killed server may have had the same process id. */
const inUse = new Set<string>();

export function randomId(): string {
  return randomBytes(8).toString("hex");
}

/** A message about uploads, with each file's name in place of its path. */
export function withoutScratchPaths(message: string): string {
  const [first, ...rest] = [...inUse].reduce<string[]>(
    (parts, folder) => parts.flatMap((part) => part.split(folder)),
    [message],
  );
  return first + rest.map((part) => part.replace(/^([\\/][0-9a-f]{16})*[\\/]?/, "")).join("");
}

/** It is erased on `close`, on exit and, after a kill, by the running job's process or when the workspace is next opened. */
export class Scratch {
  readonly path: string;
  readonly #forgetExit: () => void;

  constructor(workspace: string) {
    for (const name of readdirSync(workspace)) {
      const owner = Number(NAME.exec(name)?.[1]);
      const abandoned =
        owner === process.pid ? !inUse.has(join(workspace, name)) : owner > 0 && !isRunning(owner);
      if (abandoned) erase(join(workspace, name));
    }
    this.path = join(workspace, `.unfinished-${process.pid}-${randomId()}`);
    inUse.add(this.path);
    this.#forgetExit = onExit(() => this.close());
  }

  /** An empty folder that only its owner can read. */
  newFolder(): string {
    const folder = join(this.path, randomId());
    makeFolder(folder);
    return folder;
  }

  close(): void {
    this.#forgetExit();
    erase(this.path);
  }
}
