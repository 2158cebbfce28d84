import { keyFilter, mayHold, probe, probeLazily } from "../../numeric/key-table.js";
import type { ArrayFile, Arrays } from "../../storage/array-file.js";
import { bytesOf, PAGE_BYTES, PagedArray } from "../../storage/paged-array.js";
import { StringTable } from "../../storage/string-table.js";
import { spellingsOfId } from "./ids.js";
import { SMALLEST_VOCABULARY, type Terms } from "./lookup.js";
import type { Probe } from "./term-table.js";

/** The term table in memory that threads share. */
export interface SharedTerms {
  slots: Uint32Array;
  filter: Uint8Array;
}

/** A compiled dictionary. Its concepts are numbered in the order in which they were listed. */
export class Dictionary implements Terms {
  readonly keepsRivals: boolean = false;
  readonly ids: StringTable;
  /** Every term as it was written. */
  readonly terms: StringTable;
  readonly #types: StringTable;
  readonly #lookupIds: StringTable;
  readonly #lookupConcepts: PagedArray<Uint32Array>;
  readonly #nameTerms: PagedArray<Uint32Array>;
  readonly #conceptTermOffsets: PagedArray<Uint32Array>;
  readonly #conceptTerms: PagedArray<Uint32Array>;
  readonly #hierarchy: Record<"offsets" | "parents", PagedArray<Uint32Array>> | undefined;
  readonly #slots: PagedArray<Uint32Array>;
  #shared: SharedTerms | undefined;

  constructor(file: ArrayFile) {
    this.ids = new StringTable(file, "ids");
    this.terms = new StringTable(file, "terms");
    this.#types = new StringTable(file, "types");
    this.#lookupIds = new StringTable(file, "lookupIds");
    this.#lookupConcepts = file.array("lookupConcepts", Uint32Array);
    this.#nameTerms = file.array("nameTerms", Uint32Array);
    this.#conceptTermOffsets = file.array("conceptTermOffsets", Uint32Array);
    this.#conceptTerms = file.array("conceptTerms", Uint32Array);
    this.#hierarchy = file.has("parents")
      ? { offsets: file.array("parentOffsets", Uint32Array), parents: file.array("parents", Uint32Array) }
      : undefined;
    this.#slots = file.array("slots", Uint32Array);
  }

  get size(): number {
    return this.ids.length;
  }

  /** Looks terms up in the table that another thread has loaded. */
  using(shared: SharedTerms): this {
    this.#shared = shared;
    return this;
  }

  /** Loads the term table once, for all threads. That pays only in a long job. */
  share(): SharedTerms {
    if (!this.#shared) {
      const slots = this.#slots.readInto(new Uint32Array(new SharedArrayBuffer(4 * this.#slots.length)));
      this.#shared = { slots, filter: keyFilter(slots) };
    }
    return this.#shared;
  }

  readonly probe: Probe = (first: number, second: number): number => {
    const shared = this.#shared;
    if (!shared) return probeLazily(this.#slots, first, second);
    return mayHold(shared.filter, second) ? probe(shared.slots, first, second) : 0;
  };

  get isVocabulary(): boolean {
    return this.size >= SMALLEST_VOCABULARY;
  }

  get hasHierarchy(): boolean {
    return this.#hierarchy !== undefined;
  }

  /** The concepts directly above one. */
  parents(concept: number): number[] {
    if (!this.#hierarchy) return [];
    const { offsets, parents } = this.#hierarchy;
    return Array.from(parents.range(offsets.at(concept), offsets.at(concept + 1)));
  }

  /** The concept with this id or alias, or -1. An id may be given without its source, as "C0004096" for "UMLS:C0004096". */
  byId(id: string): number {
    return (
      spellingsOfId(id)
        .map((spelling) => this.byExactId(spelling))
        .find((concept) => concept >= 0) ?? -1
    );
  }

  byExactId(id: string): number {
    const at = this.#lookupIds.indexOf(id);
    return at < 0 ? -1 : this.#lookupConcepts.at(at);
  }

  name(concept: number): string {
    return this.terms.at(this.#nameTerms.at(concept));
  }

  types(concept: number): string[] {
    return this.#types.at(concept).split("\t").filter(Boolean);
  }

  /** All the concept's terms, its name among them. */
  synonyms(concept: number): string[] {
    const terms = this.#conceptTerms.range(
      this.#conceptTermOffsets.at(concept),
      this.#conceptTermOffsets.at(concept + 1),
    );
    return [...new Set(Array.from(terms, (term) => this.terms.at(term)))];
  }
}

/** A dictionary that was just compiled, and is in no file. */
export function dictionaryInMemory(arrays: Arrays): Dictionary {
  const file: Pick<ArrayFile, "has" | "array"> = {
    has: (name) => name in arrays,
    array: (name, type) =>
      new PagedArray(type, arrays[name].length, (pages, firstPage) => {
        bytesOf(arrays[name]).copy(pages, 0, firstPage * PAGE_BYTES);
      }),
  };
  return new Dictionary(file as ArrayFile);
}
