/** The concepts that given words name, with no regard to the text around them. */

import type { Tokeniser } from "../tokeniser.js";
import { TermKey } from "./term-key.js";
import { conceptsOf, type Probe } from "./term-table.js";
import { variantsOf } from "./variants.js";
import {
  isAlsoPlain,
  isLowerCaseAcronym,
  isOtherWordInLowerCase,
  keepsMeaningAsVerb,
  namesNoConcept,
  signAfter,
} from "./word-rules.js";

/** A dictionary of so many concepts was not written for the user's text, as a list or a short dictionary is. */
export const SMALLEST_VOCABULARY = 2000;

/** What the finder searches for: a dictionary, or a list. Concepts are numbered from 0. */
export interface Terms {
  readonly probe: Probe;
  /** True for a list, whose entries are each found by themselves. A dictionary gives a mention one concept. */
  readonly keepsRivals: boolean;
  /** It has `SMALLEST_VOCABULARY` concepts or more, and is no list. */
  readonly isVocabulary: boolean;
  /** The concept's names, which tell what its abbreviations stand for. */
  synonyms(concept: number): readonly string[];
  parents(concept: number): readonly number[];
}

/** What a typed term names. */
export interface Meaning {
  concept: number;
  /** Other concepts with the same term. */
  rivals: number[];
  /** The term is in the dictionary only in another letter case, as "copd" is. */
  caseDiffers: boolean;
}

/** With a plural's apostrophe and s. */
const LONGEST_ACRONYM = 7;

export class TermLookup {
  readonly key: TermKey;
  readonly tokens: Tokeniser;
  terms: Terms;

  constructor(tokens: Tokeniser, terms: Terms) {
    this.tokens = tokens;
    this.terms = terms;
    this.key = new TermKey(tokens);
  }

  /** The table's value for the key as it stands. */
  value(): number {
    return this.terms.probe(this.key.first, this.key.second);
  }

  concepts(): number[] {
    return conceptsOf(this.terms.probe, this.key);
  }

  /** The concepts of a word that stands alone. A dictionary gives those of its most exact spelling. */
  ofWord(token: number): number[] {
    const form = this.tokens.formAt(token);
    const isInflected = form.noun !== form.word;
    const isPlain = !form.acronym || isAlsoPlain(form);
    const { isVocabulary, keepsRivals } = this.terms;
    const asAcronym = form.text.length <= LONGEST_ACRONYM ? this.#as("acronym", token) : [];
    const byPieces = isPlain ? this.ofPhrase(token, token + 1) : [];
    const asInflected = isPlain && isInflected ? this.#as("inflected", token) : [];
    if (asAcronym.length + byPieces.length + asInflected.length === 0) return [];
    const spellings = [
      form.acronym ? asAcronym : [],
      asInflected,
      byPieces.length > 0 && (!isInflected || keepsMeaningAsVerb(form, isVocabulary)) ? byPieces : [],
      asAcronym.length > 0 && isLowerCaseAcronym(form) ? asAcronym : [],
    ];
    return keepsRivals
      ? [...new Set(spellings.flat())]
      : (spellings.find((concepts) => concepts.length > 0) ?? []);
  }

  /** The same for a word in a text, where a vocabulary's "Disease" is no mention. */
  ofWordInText(token: number): number[] {
    return this.terms.isVocabulary && namesNoConcept(this.tokens.formAt(token)) ? [] : this.ofWord(token);
  }

  ofPhrase(firstToken: number, endToken: number, keepPauses: boolean = true): number[] {
    this.key.start(firstToken);
    for (let token = firstToken + 1; token < endToken; token++) this.key.extend(token, keepPauses);
    return this.concepts();
  }

  /** Looks a whole typed term up. This overwrites the tokeniser's tokens. */
  ofTyped(term: string): Meaning | undefined {
    const { tokens } = this;
    for (const written of [term, ...variantsOf(term)]) {
      tokens.tokenise(written);
      if (tokens.count === 0) return undefined;
      const sign = signAfter(written, tokens.ends[tokens.count - 1]);
      const meaning =
        (sign && this.#ofSigned(sign)) ||
        (tokens.count === 1 ? this.#ofTypedWord() : meaningOf(this.ofPhrase(0, tokens.count, false), false));
      if (meaning) return meaning;
    }
    return undefined;
  }

  #ofSigned(sign: string): Meaning | undefined {
    this.ofPhrase(0, this.tokens.count, false);
    this.key.addText(sign);
    return meaningOf(this.concepts(), false);
  }

  #ofTypedWord(): Meaning | undefined {
    const form = this.tokens.formAt(0);
    const exact = this.ofWord(0);
    if (form.acronym)
      return (
        meaningOf(exact, false) ??
        (isOtherWordInLowerCase(form) ? undefined : meaningOf(this.ofPhrase(0, 1), true))
      );
    const asAcronym = this.#as("acronym", 0);
    if (exact.length > 0)
      return meaningOf(exact, exact[0] === asAcronym[0] && this.ofPhrase(0, 1).length === 0);
    if (asAcronym.length > 0 || form.text.length > 5) return meaningOf(asAcronym, true);
    // In lower case, the last letter of "aids" was taken for a plural.
    this.tokens.tokenise(form.text.toUpperCase());
    return meaningOf(this.#as("acronym", 0), true);
  }

  #as(spelling: "acronym" | "inflected", token: number): number[] {
    this.key.startAs(spelling, token);
    return this.concepts();
  }
}

function meaningOf([concept, ...rivals]: number[], caseDiffers: boolean): Meaning | undefined {
  return concept === undefined ? undefined : { concept, rivals, caseDiffers };
}
