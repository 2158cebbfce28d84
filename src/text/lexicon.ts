/**
 * What WordNet knows of an English word. The build compiles wink-lexicon's tables into one file,
 * since parsing them would cost every process and thread a quarter of a second.
 */

import { readFileSync } from "node:fs";
import { hashText } from "../numeric/random.js";
import { builtFile } from "../package.js";
import { ArrayFile } from "../storage/array-file.js";
import { StringTable } from "../storage/string-table.js";

export interface LexiconEntry {
  senses?: number[];
  tags?: string[];
  singular?: string;
  infinitive?: string;
}

/** Holds the `FileRef` of the compiled file. */
export const LEXICON_REF: string = "lexicon.json";
export const BUCKETS: number = 2 ** 16;

/** The commonest questions are answered by an entry's flags, without reading it. */
export const FLAGS = { listed: 1, noun: 2, verb: 4, irregular: 8, tagged: 16 } as const;

export function bucketOf(word: string): number {
  return hashText(word) % BUCKETS;
}

export function checkOf(word: string): number {
  return hashText(word, 1);
}

class Lexicon {
  readonly #offsets: Uint32Array;
  readonly #checks: Uint32Array;
  readonly #flags: Uint8Array;
  readonly #records: StringTable;
  readonly #entries = new Map<number, LexiconEntry>();
  /** Several questions in a row are mostly about one word. */
  #word: string = "";
  #position: number = -1;

  constructor() {
    const file = new ArrayFile(builtFile("."), JSON.parse(readFileSync(builtFile(LEXICON_REF), "utf8")));
    this.#offsets = file.array("offsets", Uint32Array).all();
    this.#checks = file.array("checks", Uint32Array).all();
    this.#flags = file.array("flags", Uint8Array).all();
    this.#records = new StringTable(file, "records");
  }

  has(word: string, flag: number): boolean {
    if (word !== this.#word) [this.#word, this.#position] = [word, this.#find(word)];
    return this.#position >= 0 && (this.#flags[this.#position] & flag) !== 0;
  }

  /** The word's entry, if it has this flag. */
  entry(word: string, flag: number): LexiconEntry | undefined {
    if (!this.has(word, flag)) return undefined;
    if (!this.#entries.has(this.#position))
      this.#entries.set(this.#position, JSON.parse(this.#records.at(this.#position)));
    return this.#entries.get(this.#position);
  }

  #find(word: string): number {
    const [bucket, check] = [bucketOf(word), checkOf(word)];
    for (let at = this.#offsets[bucket]; at < this.#offsets[bucket + 1]; at++)
      if (this.#checks[at] === check) return at;
    return -1;
  }
}

let opened: Lexicon | undefined;

function lexicon(): Lexicon {
  opened ??= new Lexicon();
  return opened;
}

/** The numbers of WordNet's lexicographer files that hold a base form: 3 to 28 are nouns, 29 to 43 verbs. */
export function senses(word: string): readonly number[] {
  return lexicon().entry(word, FLAGS.listed)?.senses ?? [];
}

/** The Penn Treebank tags of a common word form, likeliest first; none for a rarer one. */
export function commonTags(form: string): readonly string[] {
  return lexicon().entry(form, FLAGS.tagged)?.tags ?? [];
}

export function isListed(word: string): boolean {
  return lexicon().has(word, FLAGS.listed);
}

export function isNoun(word: string): boolean {
  return lexicon().has(word, FLAGS.noun);
}

export function isVerb(word: string): boolean {
  return lexicon().has(word, FLAGS.verb);
}

export function irregularSingular(word: string): string | undefined {
  return lexicon().entry(word, FLAGS.irregular)?.singular;
}

export function irregularInfinitive(word: string): string | undefined {
  return lexicon().entry(word, FLAGS.irregular)?.infinitive;
}
