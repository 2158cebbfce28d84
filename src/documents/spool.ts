import { closeSync, mkdtempSync, openSync, readSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Row } from "../formats/records.js";
import { erase, PRIVATE_FILE } from "../storage/files.js";

/** The text that is held in memory before rows go to a file. */
const HELD_CHARACTERS = 2 ** 23;
/** About what a row takes beside its text. */
const ROW_CHARACTERS = 200;

/** Rows that must wait for later ones, numbered from 0: the first in memory, and the rest in a temporary file. */
export class Spool {
  readonly #held: Row[] = [];
  #room: number;
  #file?: number;
  /** Where each row of the file starts, and where the last ends. */
  readonly #offsets: number[] = [0];

  constructor(heldCharacters: number = HELD_CHARACTERS) {
    this.#room = heldCharacters;
  }

  get size(): number {
    return this.#held.length + this.#offsets.length - 1;
  }

  add(rows: readonly Row[]): void {
    const written: Buffer[] = [];
    for (const row of rows) {
      this.#room -= row.text.length + ROW_CHARACTERS;
      if (this.#room >= 0) {
        this.#held.push(row);
        continue;
      }
      const bytes = Buffer.from(JSON.stringify(row));
      this.#offsets.push(this.#offsets[this.#offsets.length - 1] + bytes.length);
      written.push(bytes);
    }
    if (written.length === 0) return;
    this.#file ??= openNameless();
    writeFileSync(this.#file, Buffer.concat(written));
  }

  at(number: number): Row {
    if (number < this.#held.length) return this.#held[number];
    const index = number - this.#held.length;
    const bytes = Buffer.allocUnsafe(this.#offsets[index + 1] - this.#offsets[index]);
    readSync(this.#file as number, bytes, 0, bytes.length, this.#offsets[index]);
    return JSON.parse(bytes.toString());
  }

  *[Symbol.iterator](): Generator<Row> {
    for (let number = 0; number < this.size; number++) yield this.at(number);
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }
}

/** The file has no name from the start, so the text is gone however the process ends. */
function openNameless(): number {
  const folder = mkdtempSync(join(tmpdir(), "medsem-"));
  const file = openSync(join(folder, "rows"), "w+", PRIVATE_FILE);
  erase(folder);
  return file;
}
