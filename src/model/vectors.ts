import type { ArrayFile } from "../storage/array-file.js";
import { StringTable } from "../storage/string-table.js";

export class Vectors {
  readonly #phraseKeys: StringTable;
  readonly #phraseNames: StringTable;

  constructor(file: ArrayFile) {
    this.#phraseKeys = new StringTable(file, "phrases.keys");
    this.#phraseNames = new StringTable(file, "phrases.names");
  }

  /** The place of a unit's key among the frequent phrases, or -1. */
  phraseNumber(key: string): number {
    return this.#phraseKeys.indexOf(key);
  }

  phraseName(key: string): string | undefined {
    const number = this.phraseNumber(key);
    return number < 0 ? undefined : this.#phraseNames.at(number);
  }
}
