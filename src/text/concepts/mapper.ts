import { IntList } from "../../numeric/int-list.js";
import { SENTENCE_START } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";
import { spellsEnglishWord } from "../word-form.js";
import { type Definition, findDefinitions } from "./abbreviations.js";
import type { Dictionary } from "./dictionary.js";
import { type Casing, CONTINUES, conceptIn, TermKey } from "./term-key.js";
import { variantsOf } from "./variants.js";

/** What a typed term names. */
export interface Meaning {
  concept: number;
  /** Other concepts with the same term. */
  rivals: number[];
  /** The term is in the dictionary only in another letter case, as "copd" is. */
  caseDiffers: boolean;
}

/** Finds a dictionary's concepts among a tokeniser's tokens, nested mentions included. */
export class ConceptMapper {
  /** First token, token count and concept of each mention of the text last mapped, by rising first token. */
  readonly mentions: IntList = new IntList();
  readonly #tokens: Tokeniser;
  readonly #dictionary: Dictionary;
  readonly #key: TermKey;
  /** For each form, the table value that it has as a lone word or a first word. */
  readonly #formValues: number[] = [];

  constructor(tokens: Tokeniser, dictionary: Dictionary) {
    this.#tokens = tokens;
    this.#dictionary = dictionary;
    this.#key = new TermKey(tokens);
  }

  /** Maps the text that the tokeniser has just split. */
  map(text: string): void {
    const { mentions } = this;
    const tokens = this.#tokens;
    mentions.length = 0;
    const defined = this.#definedMeanings(findDefinitions(text, tokens));
    for (let token = 0; token < tokens.count; token++) {
      const value = this.#formValue(token);
      let concept = conceptIn(value);
      if (defined.size > 0) concept = defined.get(tokens.formIds[token]) ?? concept;
      if (concept >= 0) this.#mention(token, 1, concept);
      if (value & CONTINUES) this.#mapLongerTerms(token);
    }
  }

  /** Looks a whole typed term up. This overwrites the tokeniser's tokens. */
  lookUp(term: string): Meaning | undefined {
    for (const written of [term, ...variantsOf(term)]) {
      this.#tokens.tokenise(written);
      const { count } = this.#tokens;
      if (count === 0) return undefined;
      const meaning = count === 1 ? this.#lookUpWord() : this.#lookUpPhrase();
      if (meaning) return meaning;
    }
    return undefined;
  }

  #lookUpWord(): Meaning | undefined {
    const form = this.#tokens.formAt(0);
    const casings: Casing[] = form.acronym ? ["acronym", "plain"] : ["plain", "acronym"];
    for (const casing of casings) {
      this.#key.start(0, casing);
      const meaning = this.#meaningOfKey(casing !== casings[0]);
      if (meaning) return meaning;
    }
    if (form.acronym || form.text.length > 5) return undefined;
    // In lower case, the last letter of "aids" was taken for a plural.
    this.#tokens.tokenise(form.text.toUpperCase());
    this.#key.start(0, "acronym");
    return this.#meaningOfKey(true);
  }

  #lookUpPhrase(): Meaning | undefined {
    this.#keyTokens(0, this.#tokens.count, false);
    return this.#meaningOfKey(false);
  }

  #meaningOfKey(caseDiffers: boolean): Meaning | undefined {
    const concept = conceptIn(this.#dictionary.probe(this.#key));
    return concept < 0 ? undefined : { concept, rivals: this.#dictionary.rivals(this.#key), caseDiffers };
  }

  #keyTokens(start: number, end: number, keepPauses: boolean): void {
    this.#key.start(start);
    for (let token = start + 1; token < end; token++) this.#key.extend(token, keepPauses);
  }

  #mapLongerTerms(start: number): void {
    const tokens = this.#tokens;
    this.#key.start(start);
    for (let token = start + 1; token < tokens.count && !(tokens.flags[token] & SENTENCE_START); token++) {
      this.#key.extend(token, true);
      const value = this.#dictionary.probe(this.#key);
      if (value > CONTINUES) this.#mention(start, token + 1 - start, conceptIn(value));
      if (!(value & CONTINUES)) return;
    }
  }

  #mention(start: number, length: number, concept: number): void {
    this.mentions.push(start);
    this.mentions.push(length);
    this.mentions.push(concept);
  }

  #formValue(token: number): number {
    const formId = this.#tokens.formIds[token];
    while (this.#formValues.length <= formId) this.#formValues.push(-1);
    if (this.#formValues[formId] < 0) this.#formValues[formId] = this.#probeForm(token);
    return this.#formValues[formId];
  }

  #probeForm(token: number): number {
    const form = this.#tokens.formAt(token);
    this.#key.start(token);
    const plain = this.#dictionary.probe(this.#key);
    if (!form.acronym) return plain;
    this.#key.start(token, "acronym");
    const asAcronym = this.#dictionary.probe(this.#key);
    // "LASIX" is the entry "Lasix", but "PET" is not the entry "Pet".
    if (asAcronym === 0 && plain > CONTINUES && !spellsEnglishWord(form)) return plain;
    return asAcronym | (plain & CONTINUES);
  }

  /**
   * From each defined abbreviation's forms to its long form's concept. A long form that the
   * dictionary lacks gives -1, which keeps the abbreviation from being read as something else.
   */
  #definedMeanings(definitions: readonly Definition[]): Map<number, number> {
    const tokens = this.#tokens;
    const byLetters = new Map<string, number>();
    for (const definition of definitions) {
      const { noun } = tokens.formAt(definition.token);
      if (!byLetters.has(noun)) byLetters.set(noun, this.#longFormConcept(definition));
    }
    const byForm = new Map<number, number>();
    for (let token = 0; byLetters.size > 0 && token < tokens.count; token++) {
      const form = tokens.formAt(token);
      const concept = form.acronym || form.capitals ? byLetters.get(form.noun) : undefined;
      if (concept !== undefined) byForm.set(tokens.formIds[token], concept);
    }
    return byForm;
  }

  /** Letters can align a word too late, as "CCF" does in "congestive cardiac failure", so one more word is tried. */
  #longFormConcept({ token, longStart }: Definition): number {
    const initial = this.#tokens.formAt(token).noun[0];
    const earlier = longStart > 0 && this.#tokens.formAt(longStart - 1).noun[0] === initial;
    for (const start of earlier ? [longStart - 1, longStart] : [longStart]) {
      this.#keyTokens(start, token, true);
      const concept = conceptIn(this.#dictionary.probe(this.#key));
      if (concept >= 0) return concept;
    }
    return -1;
  }
}
