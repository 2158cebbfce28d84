/**
 * The one binary container of a model: named arrays, each page under a checksum.
 *
 *     directory length (u32) | page count (u32) | directory (JSON) | page checksums (u32) | arrays
 */

import { closeSync, fstatSync, fsyncSync, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { MedsemError } from "../errors.js";
import type { ArrayType, NumberArray } from "../numeric/array-types.js";
import { PRIVATE_FILE } from "./files.js";
import { bytesOf, PAGE_BYTES, PagedArray } from "./paged-array.js";

/** Names a file and pins its content. */
export interface FileRef {
  name: string;
  bytes: number;
  /** Covers the header, and so every page through its own checksum. */
  checksum: number;
}

export type Arrays = Record<string, NumberArray>;

type Directory = Record<string, { offset: number; bytes: number; firstPage: number }>;

const PREFIX_BYTES = 8;

export function writeArrayFile(folder: string, name: string, arrays: Arrays): FileRef {
  const directory: Directory = {};
  const checksums: number[] = [];
  let offset = 0;
  for (const [arrayName, values] of Object.entries(arrays)) {
    const bytes = bytesOf(values);
    directory[arrayName] = { offset, bytes: bytes.length, firstPage: checksums.length };
    for (let at = 0; at < bytes.length; at += PAGE_BYTES)
      checksums.push(crc32(bytes.subarray(at, at + PAGE_BYTES)));
    offset += bytes.length;
  }
  const listing = Buffer.from(JSON.stringify(directory));
  const prefix = Uint32Array.of(listing.length, checksums.length);
  const header = Buffer.concat([bytesOf(prefix), listing, bytesOf(Uint32Array.from(checksums))]);
  writeDurably(join(folder, name), [header, ...Object.values(arrays).map(bytesOf)]);
  return { name, bytes: header.length + offset, checksum: crc32(header) };
}

export function writeDurably(path: string, parts: readonly (Uint8Array | string)[]): void {
  const descriptor = openSync(path, "w", PRIVATE_FILE);
  try {
    for (const part of parts) writeFileSync(descriptor, part);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function damaged(file: string): MedsemError {
  return new MedsemError(
    "damaged",
    "this file of the model is missing, truncated or altered. Restore it from a copy, or run `medsem index --force` again.",
    { file },
  );
}

/** An open file. It stays readable after a writer has replaced the model. */
export class ArrayFile {
  readonly #path: string;
  readonly #directory: Directory;
  readonly #header: Buffer;
  readonly #checksumsAt: number;
  #descriptor: number | undefined;

  constructor(folder: string, ref: FileRef) {
    this.#path = join(folder, ref.name);
    this.#descriptor = openSync(this.#path, "r");
    try {
      if (fstatSync(this.#descriptor).size !== ref.bytes) throw damaged(this.#path);
      const prefix = this.#fill(Buffer.alloc(PREFIX_BYTES), 0);
      this.#checksumsAt = PREFIX_BYTES + prefix.readUInt32LE(0);
      const headerBytes = this.#checksumsAt + 4 * prefix.readUInt32LE(4);
      if (headerBytes > ref.bytes) throw damaged(this.#path);
      this.#header = this.#fill(Buffer.alloc(headerBytes), 0);
      if (crc32(this.#header) !== ref.checksum) throw damaged(this.#path);
      this.#directory = JSON.parse(this.#header.toString("utf8", PREFIX_BYTES, this.#checksumsAt));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  has(name: string): boolean {
    return name in this.#directory;
  }

  array<T extends NumberArray>(name: string, type: ArrayType<T>): PagedArray<T> {
    const { offset, bytes, firstPage } = this.#directory[name];
    return new PagedArray(type, bytes / type.BYTES_PER_ELEMENT, (target: Uint8Array, page: number): void => {
      this.#fill(target, this.#header.length + offset + page * PAGE_BYTES);
      for (let at = 0; at < target.length; at += PAGE_BYTES) {
        const expected = this.#header.readUInt32LE(
          this.#checksumsAt + 4 * (firstPage + page + at / PAGE_BYTES),
        );
        if (crc32(target.subarray(at, at + PAGE_BYTES)) !== expected) throw damaged(this.#path);
      }
    });
  }

  /** Reads every page against its checksum. */
  verify(): void {
    for (const name of Object.keys(this.#directory)) this.array(name, Uint8Array).read();
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #fill<T extends Uint8Array>(target: T, position: number): T {
    if (this.#descriptor === undefined) throw new Error(`${this.#path} was read after its model was closed.`);
    for (let filled = 0; filled < target.length; ) {
      const read = readSync(this.#descriptor, target, filled, target.length - filled, position + filled);
      if (read === 0) throw damaged(this.#path);
      filled += read;
    }
    return target;
  }
}

/** Opens a file for the length of one synchronous job. */
export function withArrayFile<T>(folder: string, ref: FileRef, job: (file: ArrayFile) => T): T {
  const file = new ArrayFile(folder, ref);
  try {
    return job(file);
  } finally {
    file.close();
  }
}
