import { IntList } from "../../numeric/int-list.js";
import { SENTENCE_START } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";
import type { WordForm } from "../word-form.js";
import { type Definition, findDefinitions } from "./abbreviations.js";
import type { Dictionary } from "./dictionary.js";
import { type Casing, CONTINUES, conceptIn, TermKey } from "./term-key.js";
import { isAlsoPlain, variantsOf } from "./variants.js";

/** What a typed term names. */
export interface Meaning {
  concept: number;
  /** Other concepts with the same term. */
  rivals: number[];
  /** The term is in the dictionary only in another letter case, as "copd" is. */
  caseDiffers: boolean;
}

/** One that a document defines. */
interface Abbreviation {
  /** In tokens: one, or two as in "5-HT". */
  length: number;
  /** Its last token, normalised. */
  last: string;
  /** -1 where the dictionary lacks the long form, which keeps the abbreviation from being read as something else. */
  concept: number;
}

const NONE: readonly Abbreviation[] = [];
/** Of abbreviations that begin alike, as "IL-1" and "IL-2" do. It bounds the work at each token. */
const MOST_ALIKE = 32;
const COMMA = 0x2c;

/** Finds a dictionary's concepts among a tokeniser's tokens, nested mentions included. */
export class ConceptMapper {
  /** First token, token count and concept of each mention of the text last mapped, by rising first token. */
  readonly mentions: IntList = new IntList();
  readonly #tokens: Tokeniser;
  readonly #dictionary: Dictionary;
  readonly #key: TermKey;
  /** For each form, one more than the table value that it has as a lone word or a first word; 0 until it is met. */
  readonly #formValues = new IntList();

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
    this.#formValues.reserve(tokens.forms.length);
    const formValues = this.#formValues.values;
    const definitions = findDefinitions(text, tokens);
    const defined = this.#abbreviations(definitions);
    // One bit for each abbreviation spares nearly every token the look-up.
    const bits = definitions.reduce(
      (sofar, { shortStart }) => sofar | (1 << this.#key.wordHash(shortStart)),
      0,
    );
    for (let token = 0; token < tokens.count; ) {
      formValues[tokens.formIds[token]] ||= this.#probeForm(token) + 1;
      const value = formValues[tokens.formIds[token]] - 1;
      const abbreviation =
        bits !== 0 && bits & (1 << this.#key.wordHash(token))
          ? this.#abbreviationAt(token, defined)
          : undefined;
      const concept = abbreviation ? abbreviation.concept : conceptIn(value);
      const length = abbreviation ? abbreviation.length : 1;
      if (concept >= 0) this.#mention(token, length, concept);
      if (value & CONTINUES) this.#mapLongerTerms(text, token, length);
      token += length;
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

  #mapLongerTerms(text: string, start: number, longerThan: number): void {
    const tokens = this.#tokens;
    let hasComma = false;
    this.#key.start(start);
    for (let token = start + 1; token < tokens.count && !(tokens.flags[token] & SENTENCE_START); token++) {
      this.#key.extend(token, true);
      const value = this.#dictionary.probe(this.#key);
      if (value === 0) return;
      const length = token + 1 - start;
      hasComma ||= text.charCodeAt(tokens.ends[token - 1]) === COMMA;
      // "Abdominal pain, chest tightness" holds no "Pain, Chest".
      if (value > CONTINUES && length > longerThan && !(hasComma && this.#runsOn(token)))
        this.#mention(start, length, conceptIn(value));
      if (!(value & CONTINUES)) return;
    }
  }

  #runsOn(token: number): boolean {
    const tokens = this.#tokens;
    return token + 1 < tokens.count && tokens.flags[token + 1] === 0 && tokens.formAt(token + 1).content;
  }

  #mention(start: number, length: number, concept: number): void {
    this.mentions.push(start);
    this.mentions.push(length);
    this.mentions.push(concept);
  }

  #probeForm(token: number): number {
    const form = this.#tokens.formAt(token);
    this.#key.start(token);
    const plain = this.#dictionary.probe(this.#key);
    if (!form.acronym) return plain;
    this.#key.start(token, "acronym");
    const asAcronym = this.#dictionary.probe(this.#key);
    if (asAcronym === 0 && plain > CONTINUES && isAlsoPlain(form)) return plain;
    return asAcronym | (plain & CONTINUES);
  }

  /** The document's abbreviations, by their first word. The first definition of each holds throughout. */
  #abbreviations(definitions: readonly Definition[]): Map<string, Abbreviation[]> {
    const tokens = this.#tokens;
    const byLetters = new Map<string, Abbreviation[]>();
    for (const definition of definitions) {
      const { shortStart, shortEnd } = definition;
      const [first, last] = [tokens.formAt(shortStart).noun, tokens.formAt(shortEnd - 1).noun];
      const known = byLetters.get(first) ?? [];
      const length = shortEnd - shortStart;
      if (
        known.length === MOST_ALIKE ||
        known.some((other) => other.length === length && other.last === last)
      )
        continue;
      known.push({ length, last, concept: this.#longFormConcept(definition) });
      byLetters.set(
        first,
        known.sort((a, b) => b.length - a.length),
      );
    }
    return byLetters;
  }

  #abbreviationAt(token: number, defined: Map<string, Abbreviation[]>): Abbreviation | undefined {
    const tokens = this.#tokens;
    const form = tokens.formAt(token);
    if (form.content && !isShort(form)) return undefined;
    for (const abbreviation of defined.get(form.noun) ?? NONE) {
      const end = token + abbreviation.length - 1;
      if (
        end === token
          ? isShort(form)
          : end < tokens.count && tokens.flags[end] === 0 && tokens.formAt(end).noun === abbreviation.last
      )
        return abbreviation;
    }
    return undefined;
  }

  /** Letters can align a word too late, as "CCF" does in "congestive cardiac failure", so one more word is tried. */
  #longFormConcept({ shortStart, longStart, longEnd }: Definition): number {
    const initial = this.#tokens.formAt(shortStart).noun[0];
    const earlier =
      longStart > 0 && longStart < shortStart && this.#tokens.formAt(longStart - 1).noun[0] === initial;
    for (const start of earlier ? [longStart - 1, longStart] : [longStart]) {
      this.#keyTokens(start, longEnd, true);
      const concept = conceptIn(this.#dictionary.probe(this.#key));
      if (concept >= 0) return concept;
    }
    return -1;
  }
}

/** A defined "AS" leaves the word "as" alone. */
function isShort(form: WordForm): boolean {
  return form.acronym || form.capitals;
}
