/** Turns dictionary entries into the arrays that `Dictionary` reads. */

import type { DictionaryEntry } from "../../formats/records.js";
import { IntList } from "../../numeric/int-list.js";
import { KeyTable } from "../../numeric/key-table.js";
import { compareText } from "../../numeric/order.js";
import { groupPositions } from "../../numeric/sparse.js";
import type { Arrays } from "../../storage/array-file.js";
import { stringArrays } from "../../storage/string-table.js";
import { PAUSE } from "../boundaries.js";
import { Tokeniser } from "../tokeniser.js";
import { spellsEnglishWord } from "../word-form.js";
import { type Casing, CONTINUES, conceptIn, TermKey } from "./term-key.js";
import { variantsOf } from "./variants.js";

/** No text repeats a term this long, and the cap bounds the matcher's work at each token. */
const MOST_TERM_WORDS = 32;

/** When a term names several concepts, the lowest rank wins, then the concept listed first. */
const AS_NAME = 0;
const AS_SYNONYM = 1;
const AS_VARIANT = 2;

export class DictionaryCompiler {
  readonly #concepts = new Map<string, number>();
  readonly #types: string[] = [];
  /** For each concept, the position of its name in `#terms`. */
  readonly #nameTerms = new IntList();
  readonly #namedByMark = new Set<number>();
  readonly #aliases = new Map<string, number>();
  readonly #terms: string[] = [];
  readonly #termConcepts = new IntList();

  readonly #table = new KeyTable();
  /** Key and concept of each meaning that lost its term to another. */
  readonly #rivals = new IntList();
  #tokens = new Tokeniser();
  #key = new TermKey(this.#tokens);

  add({ id, term, types, preferred, aliases }: DictionaryEntry): void {
    let concept = this.#concepts.get(id);
    if (concept === undefined) {
      concept = this.#concepts.size;
      this.#concepts.set(id, concept);
      this.#types.push("");
      this.#nameTerms.push(this.#terms.length);
    }
    if (preferred && !this.#namedByMark.has(concept)) {
      this.#namedByMark.add(concept);
      this.#nameTerms.values[concept] = this.#terms.length;
    }
    for (const type of types ?? []) {
      const known = this.#types[concept];
      if (known !== type && !known.split("\t").includes(type))
        this.#types[concept] = known ? `${known}\t${type}` : type;
    }
    for (const alias of aliases ?? []) if (!this.#aliases.has(alias)) this.#aliases.set(alias, concept);
    this.#terms.push(term);
    this.#termConcepts.push(concept);
  }

  finish(): Arrays {
    for (const rank of [AS_NAME, AS_SYNONYM, AS_VARIANT]) this.#enterAll(rank);
    const lookups = [
      ...this.#concepts,
      ...[...this.#aliases].filter(([alias]) => !this.#concepts.has(alias)),
    ];
    lookups.sort(([a], [b]) => compareText(a, b));
    const { offsets, positions } = groupPositions(this.#termConcepts.view(), this.#concepts.size);
    return {
      slots: this.#table.slots,
      rivals: this.#rivals.view(),
      ...stringArrays("ids", [...this.#concepts.keys()]),
      ...stringArrays("types", this.#types),
      ...stringArrays(
        "lookupIds",
        lookups.map(([id]) => id),
      ),
      lookupConcepts: Uint32Array.from(lookups, ([, concept]) => concept),
      ...stringArrays("terms", this.#terms),
      nameTerms: this.#nameTerms.view(),
      conceptTermOffsets: offsets,
      conceptTerms: positions,
    };
  }

  #enterAll(rank: number): void {
    for (const [position, term] of this.#terms.entries()) {
      const concept = this.#termConcepts.values[position];
      const isName = this.#nameTerms.values[concept] === position;
      if (rank === AS_VARIANT) for (const variant of variantsOf(term)) this.#enter(variant, concept, rank);
      else if (isName === (rank === AS_NAME)) this.#enter(term, concept, rank);
    }
  }

  #enter(term: string, concept: number, rank: number): void {
    if (this.#tokens.isFull) {
      this.#tokens = new Tokeniser();
      this.#key = new TermKey(this.#tokens);
    }
    const tokens = this.#tokens;
    tokens.tokenise(term);
    if (tokens.count === 1) this.#enterWord(concept, rank);
    else if (tokens.count <= MOST_TERM_WORDS) this.#enterPhrase(concept, rank);
  }

  #enterWord(concept: number, rank: number): void {
    const form = this.#tokens.formAt(0);
    const casings: Casing[] = form.acronym ? ["acronym"] : [];
    // "HbA1c" is also typed "hba1c", but "CaP" is no cap.
    if (form.content && (!form.acronym || (/[a-rt-z]/.test(form.text) && !spellsEnglishWord(form))))
      casings.push("plain");
    for (const casing of casings) {
      this.#key.start(0, casing);
      this.#claimKey(concept, rank);
    }
  }

  #enterPhrase(concept: number, rank: number): void {
    const tokens = this.#tokens;
    let hasContent = false;
    let hasPause = false;
    for (let token = 0; token < tokens.count; token++) {
      hasContent ||= tokens.formAt(token).content;
      hasPause ||= token > 0 && (tokens.flags[token] & PAUSE) !== 0;
    }
    if (!hasContent) return;
    // A mention crosses punctuation only where its term has some, and may leave that out.
    for (const keepPauses of hasPause ? [true, false] : [false]) {
      const key = this.#key;
      key.start(0);
      for (let token = 1; token < tokens.count; token++) {
        this.#table.set(key.first, key.second, this.#table.get(key.first, key.second) | CONTINUES);
        key.extend(token, keepPauses);
      }
      this.#claimKey(concept, rank);
    }
  }

  #claimKey(concept: number, rank: number): void {
    const { first, second } = this.#key;
    const value = this.#table.get(first, second);
    const holder = conceptIn(value);
    if (holder < 0) this.#table.set(first, second, value | ((concept + 1) << 1));
    else if (holder !== concept && rank !== AS_VARIANT)
      for (const part of [first, second, concept]) this.#rivals.push(part);
  }
}
