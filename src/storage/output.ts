/** The one way to write a file that the user names. It never leaves a cut file, nor replaces what was not meant. */

import {
  closeSync,
  createWriteStream,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { MedsemError } from "../errors.js";
import { MANIFEST_FILE } from "../package.js";
import { type Bytes, DraftFile } from "./files.js";

export interface OutputRules {
  /** Replace a file that exists, unless it is a study, a model's file or an input. */
  force?: boolean;
  /** The files and folders that the job reads. `-` is standard input. */
  inputs?: readonly string[];
  /** Given a file's first bytes as text, says whether it is an earlier result of this job, which needs no `force`. */
  isEarlierResult?: (head: string) => boolean;
}

const HEAD_BYTES = 4096;
const SQLITE_HEAD = "SQLite format 3\0";
const MODEL_FILE = /^(?:medsem\.json|tuning\.json|write\.lock|cache|\d+-[a-z]+-\d+\.bin)$/i;

/** Refuses a path that may not be written. Call it before long work; `writeOutput` checks again. */
export function checkOutput(path: string, { force, inputs = [], isEarlierResult }: OutputRules = {}): void {
  const refuse = (message: string): MedsemError => new MedsemError("already-exists", message, { file: path });
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw refuse("This is a folder. Name a file.");
  if (stats && !stats.isFile()) return;
  const real = stats ? realpathSync(path) : resolve(path);
  if (existsSync(join(dirname(real), MANIFEST_FILE)) && MODEL_FILE.test(basename(real)))
    throw refuse("This is part of a model, which is never overwritten. Choose another path.");
  if (isStudyFile(real.replace(/-(?:wal|shm|journal)$/, "")))
    throw refuse("This is a study, which is never overwritten. Choose another path.");
  if (!stats) return;
  if (inputs.some((input) => isRead(input, real, stats)))
    throw refuse("This is an input of the command, which is never overwritten. Choose another path.");
  if (!force && stats.size > 0 && !isEarlierResult?.(headOf(path)))
    throw refuse("This file exists. Choose another path, or replace it with --force.");
}

/** The file appears only when it is whole. Content may come piece by piece, so that memory stays flat. */
export async function writeOutput(
  path: string,
  content: Bytes | Iterable<Bytes> | AsyncIterable<Bytes>,
  rules: OutputRules = {},
): Promise<void> {
  checkOutput(path, rules);
  const parts = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
  const stats = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device, such as /dev/stdout, cannot be renamed over.
  if (stats && !stats.isFile()) return pipeline(parts, createWriteStream(path));
  const draft = new DraftFile(stats ? realpathSync(path) : path);
  try {
    for await (const part of parts) draft.append(part);
    checkOutput(path, rules);
    draft.commit();
  } finally {
    draft.discard();
  }
}

export function isStudyFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === true && headOf(path).startsWith(SQLITE_HEAD);
}

/** Whether an input is this file under any name, or a folder of documents that holds it. */
function isRead(input: string, real: string, { dev, ino }: Stats): boolean {
  const stats = input === "-" ? fstatSync(0) : statSync(input, { throwIfNoEntry: false });
  if (stats?.isDirectory())
    return !existsSync(join(input, MANIFEST_FILE)) && real.startsWith(realpathSync(input) + sep);
  return stats?.dev === dev && stats.ino === ino;
}

function headOf(path: string): string {
  const head = Buffer.alloc(HEAD_BYTES);
  const descriptor = openSync(path, "r");
  try {
    return head.toString("utf8", 0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}
