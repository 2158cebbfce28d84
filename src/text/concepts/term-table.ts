/** The hash table from a term's key to its concepts. A dictionary stores one; a list builds one in memory. */

import { KeyTable } from "../../numeric/key-table.js";
import { PAUSE } from "../boundaries.js";
import { Tokeniser } from "../tokeniser.js";
import { isNumber } from "./pieces.js";
import { TermKey } from "./term-key.js";
import { isEditorialNote } from "./variants.js";
import { keepsMeaningAsVerb, needsCapitals, signAfter } from "./word-rules.js";

/** No text repeats a term this long, and the cap bounds the work at each token. */
export const MOST_TERM_WORDS = 32;

/** A longer term begins the same way. */
export const CONTINUES = 1;
/** The term names a further concept, which is stored under the next key. */
export const HAS_RIVAL = 2;
/** The term is written as one word, as "HER2" is. */
export const ONE_WORD = 4;
const CONCEPT_SHIFT = 3;

/** Gives a key's value, which holds a concept and the flags above, or 0. */
export type Probe = (first: number, second: number) => number;

export function conceptIn(value: number): number {
  return (value >>> CONCEPT_SHIFT) - 1;
}

/** The concepts of a key, in the order in which they were entered. */
export function conceptsOf(probe: Probe, { first, second }: TermKey): number[] {
  const concepts: number[] = [];
  for (let value = HAS_RIVAL, rival = 0; value & HAS_RIVAL; rival++) {
    value = probe((first + rival) | 0, second);
    if (conceptIn(value) >= 0) concepts.push(conceptIn(value));
  }
  return concepts;
}

export class TermTableBuilder {
  readonly table: KeyTable = new KeyTable();
  readonly #anyWords: boolean;
  #tokens: Tokeniser;
  #key: TermKey;

  /** Without `anyWords`, a term that is only function words and numbers is left out, as "As is" or "12" is. */
  constructor({ anyWords = false, language }: { anyWords?: boolean; language?: string }) {
    this.#tokens = new Tokeniser(language);
    this.#key = new TermKey(this.#tokens, () => this.#markContinued());
    this.#anyWords = anyWords;
  }

  /** Enters one spelling of a concept, unless its key has `mostConcepts` already. */
  enter(term: string, concept: number, mostConcepts: number): void {
    const tokens = this.#tokenise(term);
    if (tokens.count === 0 || tokens.count > MOST_TERM_WORDS) return;
    const sign = signAfter(term, tokens.ends[tokens.count - 1]);
    const form = tokens.formAt(0);
    if (tokens.count > 1 || sign) {
      this.#enterPhrase(sign, concept, mostConcepts);
    } else if (needsCapitals(form)) {
      this.#key.startAs("acronym", 0);
      this.#claimKey(concept, 0, mostConcepts);
    } else if (!form.content && !this.#anyWords) {
      return;
    } else if (form.noun === form.word) {
      this.#walk(false);
      this.#claimKey(concept, ONE_WORD, mostConcepts);
    } else {
      this.#key.startAs("inflected", 0);
      this.#claimKey(concept, 0, mostConcepts);
    }
  }

  /** Lets a word such as "vomiting" match its verb's other forms. */
  enterAsVerb(term: string, concept: number, mostConcepts: number, isVocabulary: boolean): void {
    if (term.includes(" ") || (isVocabulary && !term.endsWith("ing") && !term.endsWith("ings"))) return;
    const tokens = this.#tokenise(term);
    if (tokens.count !== 1) return;
    const form = tokens.formAt(0);
    if (form.noun === form.word || needsCapitals(form) || !keepsMeaningAsVerb(form, isVocabulary)) return;
    this.#walk(false);
    this.#claimKey(concept, ONE_WORD, mostConcepts);
  }

  #tokenise(term: string): Tokeniser {
    if (this.#tokens.isFull) {
      this.#tokens = new Tokeniser(this.#tokens.language);
      this.#key = new TermKey(this.#tokens, () => this.#markContinued());
    }
    this.#tokens.tokenise(isEditorialNote(term) && !this.#anyWords ? "" : term);
    return this.#tokens;
  }

  #enterPhrase(sign: string | undefined, concept: number, mostConcepts: number): void {
    const tokens = this.#tokens;
    let hasPause = false;
    for (let token = 1; token < tokens.count; token++) hasPause ||= (tokens.flags[token] & PAUSE) !== 0;
    if (!sign && !this.#anyWords && !this.#isTerm()) return;
    // A mention crosses punctuation only where its term has some, and may leave that out.
    for (const keepPauses of hasPause ? [true, false] : [false]) {
      this.#walk(keepPauses);
      if (sign) {
        this.#markContinued();
        this.#key.addText(sign);
      }
      this.#claimKey(concept, 0, mostConcepts);
    }
  }

  /** "t(9;22)" is a term, though it has no content word. */
  #isTerm(): boolean {
    const tokens = this.#tokens;
    for (let token = 0; token < tokens.count; token++) if (tokens.formAt(token).content) return true;
    return /^[b-hj-z]$/.test(tokens.formAt(0).word) && isNumber(tokens.formAt(1).word);
  }

  /** Builds the key of all the tokens, and marks each point at which a text's word could end. */
  #walk(keepPauses: boolean): void {
    this.#key.start(0);
    for (let token = 1; token < this.#tokens.count; token++) this.#key.extend(token, keepPauses);
  }

  #markContinued(): void {
    const { first, second } = this.#key;
    this.table.set(first, second, this.table.get(first, second) | CONTINUES);
  }

  #claimKey(concept: number, flags: number, mostConcepts: number): void {
    const { first, second } = this.#key;
    for (let rival = 0; rival < mostConcepts; rival++) {
      const at = (first + rival) | 0;
      const value = this.table.get(at, second);
      if (conceptIn(value) < 0) {
        this.table.set(at, second, value | flags | ((concept + 1) << CONCEPT_SHIFT));
        return;
      }
      // "IL-6" beside "IL6" shows that the term may be written apart.
      if (!(flags & ONE_WORD) && value & ONE_WORD) this.table.set(at, second, value & ~ONE_WORD);
      if (conceptIn(value) === concept) return;
      if (rival + 1 < mostConcepts) this.table.set(at, second, this.table.get(at, second) | HAS_RIVAL);
    }
  }
}
