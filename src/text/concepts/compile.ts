/** Turns dictionary entries into the arrays that `Dictionary` reads. */

import type { Warn } from "../../errors.js";
import type { DictionaryEntry, DictionaryRecord } from "../../formats/dictionary/entry.js";
import { IntList } from "../../numeric/int-list.js";
import { compareText } from "../../numeric/order.js";
import { groupPositions } from "../../numeric/sparse.js";
import type { Arrays } from "../../storage/array-file.js";
import { stringArrays, TERMINATOR } from "../../storage/string-table.js";
import { spellingsOfId } from "./ids.js";
import { SMALLEST_VOCABULARY } from "./lookup.js";
import { ParentsCompiler } from "./parents.js";
import { mayReword, rewordingsOf } from "./rewordings.js";
import { TermTableBuilder } from "./term-table.js";
import { variantsOf } from "./variants.js";

/** A term such as "Other" may name thousands of concepts, among which no text could decide. */
const MOST_CONCEPTS_OF_A_TERM = 32;

export class DictionaryCompiler {
  readonly #concepts = new Map<string, number>();
  readonly #types: string[] = [];
  /** For each concept, the position of its name in `#terms`. */
  readonly #nameTerms = new IntList();
  /** 1 for a concept whose name was marked as such. */
  readonly #isNamed = new IntList();
  readonly #aliases = new Map<string, number>();
  readonly #terms = new TermTexts();
  readonly #termConcepts = new IntList();
  readonly #parents = new ParentsCompiler(this.#concepts);

  add(record: DictionaryRecord): void {
    if ("term" in record) this.#addEntry(record);
    else this.#parents.add(record.id, record.parent);
  }

  /** `onWarning` is told of cycles and missing parents. */
  finish(language?: string, onWarning?: Warn): Arrays {
    const find = (id: string): number | undefined => this.#concepts.get(id) ?? this.#aliases.get(id);
    const parents = this.#parents.finish(
      (id) =>
        spellingsOfId(id)
          .map(find)
          .find((concept) => concept !== undefined),
      onWarning,
    );
    const lookupIds = [
      ...this.#concepts.keys(),
      ...[...this.#aliases.keys()].filter((alias) => !this.#concepts.has(alias)),
    ];
    lookupIds.sort(compareText);
    const { offsets, positions } = groupPositions(this.#termConcepts.view(), this.#concepts.size);
    return {
      slots: termSlots(this.#terms, this.#termConcepts.view(), this.#nameTerms.view(), language),
      ...stringArrays("ids", [...this.#concepts.keys()]),
      ...stringArrays("types", this.#types),
      ...stringArrays("lookupIds", lookupIds),
      lookupConcepts: Uint32Array.from(lookupIds, (id) => find(id) as number),
      ...this.#terms.arrays(),
      nameTerms: this.#nameTerms.view(),
      conceptTermOffsets: offsets,
      conceptTerms: positions,
      ...parents,
    };
  }

  #addEntry({ id, term, types, preferred, aliases, parents }: DictionaryEntry): void {
    let concept = this.#concepts.get(id);
    if (concept === undefined) {
      concept = this.#concepts.size;
      this.#concepts.set(id, concept);
      this.#types.push("");
      this.#nameTerms.push(this.#terms.length);
      this.#isNamed.push(0);
    }
    if (preferred && !this.#isNamed.values[concept]) {
      this.#isNamed.values[concept] = 1;
      this.#nameTerms.values[concept] = this.#terms.length;
    }
    for (const type of types ?? []) {
      const known = this.#types[concept];
      if (known !== type && !known.split("\t").includes(type))
        this.#types[concept] = known ? `${known}\t${type}` : type;
    }
    for (const alias of aliases ?? []) if (!this.#aliases.has(alias)) this.#aliases.set(alias, concept);
    for (const parent of parents ?? []) this.#parents.add(id, parent);
    this.#terms.push(term);
    this.#termConcepts.push(concept);
  }
}

/**
 * The term table: the only part of a dictionary that depends on how text is read. A term's concepts come in this
 * order: those that it names, then those of which it is a synonym. A variant or a rewording takes only a key that is still free.
 */
export function termSlots(
  terms: { at(term: number): string },
  concepts: Uint32Array,
  nameTerms: Uint32Array,
  language?: string,
): Uint32Array {
  const isVocabulary = nameTerms.length >= SMALLEST_VOCABULARY;
  const builder = new TermTableBuilder({ language });
  for (const [concept, at] of nameTerms.entries())
    builder.enter(terms.at(at), concept, MOST_CONCEPTS_OF_A_TERM);
  for (let at = 0; at < concepts.length; at++)
    if (nameTerms[concepts[at]] !== at) builder.enter(terms.at(at), concepts[at], MOST_CONCEPTS_OF_A_TERM);
  const rewordable = new IntList();
  for (let at = 0; at < concepts.length; at++) {
    const term = terms.at(at);
    for (const variant of variantsOf(term)) builder.enter(variant, concepts[at], 1);
    builder.enterAsVerb(term, concepts[at], 1, isVocabulary);
    if (isVocabulary && mayReword(term)) rewordable.push(at);
  }
  for (const at of rewordable.view())
    for (const rewording of rewordingsOf(terms.at(at), terms.at(nameTerms[concepts[at]])))
      builder.enter(rewording, concepts[at], 1);
  return builder.table.slots;
}

/** The terms as a `StringTable` stores them. As strings, millions of them would take three times the memory. */
class TermTexts {
  #bytes: Buffer = Buffer.alloc(4096);
  readonly #offsets = new IntList();

  constructor() {
    this.#offsets.push(0);
  }

  get length(): number {
    return this.#offsets.length - 1;
  }

  push(term: string): void {
    const start = this.#offsets.values[this.length];
    const mostEnd = start + 3 * term.length + 1;
    if (mostEnd > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], Math.ceil(1.5 * mostEnd));
    this.#offsets.push(start + this.#bytes.write(term + TERMINATOR, start));
  }

  at(term: number): string {
    return this.#bytes.toString("utf8", this.#offsets.values[term], this.#offsets.values[term + 1] - 1);
  }

  arrays(): Arrays {
    return {
      "terms.offsets": this.#offsets.view(),
      "terms.bytes": this.#bytes.subarray(0, this.#offsets.values[this.length]),
    };
  }
}
