import { keyFilter, mayHold, probe, probeLazily } from "../../numeric/key-table.js";
import type { ArrayFile } from "../../storage/array-file.js";
import type { PagedArray } from "../../storage/paged-array.js";
import { StringTable } from "../../storage/string-table.js";
import type { TermKey } from "./term-key.js";

/** The term table in memory that threads share. */
export interface SharedTerms {
  slots: Uint32Array;
  filter: Uint8Array;
}

/** A compiled dictionary. Its concepts are numbered in the order in which they were listed. */
export class Dictionary {
  readonly ids: StringTable;
  /** Every term as it was written. */
  readonly terms: StringTable;
  readonly #types: StringTable;
  readonly #lookupIds: StringTable;
  readonly #lookupConcepts: PagedArray<Uint32Array>;
  readonly #nameTerms: PagedArray<Uint32Array>;
  readonly #conceptTermOffsets: PagedArray<Uint32Array>;
  readonly #conceptTerms: PagedArray<Uint32Array>;
  readonly #rivals: PagedArray<Uint32Array>;
  readonly #slots: PagedArray<Uint32Array>;
  #shared: SharedTerms | undefined;

  /** `shared` comes from another thread's `share()`. */
  constructor(file: ArrayFile, shared?: SharedTerms) {
    this.ids = new StringTable(file, "ids");
    this.terms = new StringTable(file, "terms");
    this.#types = new StringTable(file, "types");
    this.#lookupIds = new StringTable(file, "lookupIds");
    this.#lookupConcepts = file.array("lookupConcepts", Uint32Array);
    this.#nameTerms = file.array("nameTerms", Uint32Array);
    this.#conceptTermOffsets = file.array("conceptTermOffsets", Uint32Array);
    this.#conceptTerms = file.array("conceptTerms", Uint32Array);
    this.#rivals = file.array("rivals", Uint32Array);
    this.#slots = file.array("slots", Uint32Array);
    this.#shared = shared;
  }

  get size(): number {
    return this.ids.length;
  }

  /** Loads the term table once, for all threads. */
  share(): SharedTerms {
    if (!this.#shared) {
      const slots = this.#slots.readInto(new Uint32Array(new SharedArrayBuffer(4 * this.#slots.length)));
      this.#shared = { slots, filter: keyFilter(slots) };
    }
    return this.#shared;
  }

  /** The table's value for a key; see `conceptIn` and `CONTINUES`. */
  probe({ first, second }: TermKey): number {
    const shared = this.#shared;
    if (!shared) return probeLazily(this.#slots, first, second);
    return mayHold(shared.filter, second) ? probe(shared.slots, first, second) : 0;
  }

  /** The other concepts that the key's term names. */
  rivals({ first, second }: TermKey): number[] {
    const rivals = this.#rivals.all();
    const concepts = new Set<number>();
    for (let at = rivals.indexOf(first >>> 0); at >= 0; at = rivals.indexOf(first >>> 0, at + 1)) {
      if (at % 3 === 0 && rivals[at + 1] === second >>> 0) concepts.add(rivals[at + 2]);
    }
    return [...concepts];
  }

  /** The concept with this id or alias, or -1. An id may be given without its source, as "C0004096" for "UMLS:C0004096". */
  byId(id: string): number {
    const spellings = /^C\d{7}$/.test(id)
      ? [id, `UMLS:${id}`]
      : /^D\d{6,9}$/.test(id)
        ? [id, `MESH:${id}`]
        : [id];
    return spellings.map((spelling) => this.byExactId(spelling)).find((concept) => concept >= 0) ?? -1;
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
    return Array.from(terms, (term) => this.terms.at(term));
  }
}
