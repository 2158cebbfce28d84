/** What the abbreviations that one text defines stand for. */

import { quoted } from "../../wording.js";
import { type Definition, findDefinitions } from "./abbreviations.js";
import { bitOf } from "./form-facts.js";
import type { TermLookup } from "./lookup.js";
import { type Choice, conceptsMeaning } from "./senses.js";
import { wordsOf } from "./word-rules.js";

export interface Abbreviation extends Choice {
  /** Normalised: one word, or more as in "5-HT". */
  words: string[];
}

/** Of abbreviations that begin alike, as "IL-1" and "IL-2" do. It bounds the work at each token. */
const MOST_ALIKE = 32;

export class DefinedAbbreviations {
  /** One bit for each abbreviation's first word. It spares nearly every token the look-up. */
  readonly bits: number = 0;
  readonly #lookup: TermLookup;
  /** By first word, the longest first. The first definition of each holds throughout the text. */
  readonly #byWord = new Map<string, Abbreviation[]>();

  constructor(text: string, lookup: TermLookup) {
    this.#lookup = lookup;
    const { tokens } = lookup;
    for (const definition of findDefinitions(text, tokens)) {
      const { shortStart, shortEnd } = definition;
      const words = Array.from(
        { length: shortEnd - shortStart },
        (_, at) => tokens.formAt(shortStart + at).noun,
      );
      const known = this.#byWord.get(words[0]) ?? [];
      if (known.length === MOST_ALIKE || known.some((other) => other.words.join() === words.join())) continue;
      known.push({ words, ...this.#meaning(definition, words.join("")) });
      this.#byWord.set(
        words[0],
        known.sort((a, b) => b.words.length - a.words.length),
      );
      this.bits |= 1 << bitOf(tokens.formAt(shortStart));
    }
  }

  at(token: number): Abbreviation | undefined {
    const { tokens } = this.#lookup;
    const form = tokens.formAt(token);
    // A defined "AS" leaves the word "as" alone.
    const isShort = form.acronym || form.capitals;
    return this.#byWord.get(form.noun)?.find(({ words }) => {
      if (words.length === 1) return isShort;
      if (token + words.length > tokens.count) return false;
      // Nor is "a t" the defined "A-T".
      if (!isShort && !/\d/.test(form.text) && !/[A-Z\d]/.test(tokens.formAt(token + 1).text)) return false;
      return words.every(
        (word, at) =>
          tokens.formAt(token + at).noun === word &&
          (at === 0 || tokens.starts[token + at] === tokens.ends[token + at - 1] + 1),
      );
    });
  }

  /**
   * The long form's own concept; or else the short form's, unless that is known to stand for something else; or else
   * that of the term which ends the long form. A list's entries do not compete, so there all three count.
   */
  #meaning({ shortStart, shortEnd, longStart, longEnd }: Definition, short: string): Choice {
    const { tokens, terms } = this.#lookup;
    const longForm = wordsOf(tokens, longStart, longEnd);
    const listed = this.#conceptsOf(shortStart, shortEnd);
    const own = this.#conceptsOf(longStart, longEnd);
    const agreeing = own.filter((concept) => listed.includes(concept));
    const meanings = [agreeing, own];
    if (own.length === 0 || terms.keepsRivals) {
      meanings.push(conceptsMeaning(short, longForm, listed, terms));
      // "No evidence of disease (NED)" names no disease, and "non-Hodgkin lymphoma (NHL)" no Hodgkin lymphoma.
      for (let start = longStart + 1; start < longEnd && tokens.formAt(start - 1).content; start++)
        if (!/^(?:non|anti)$/.test(tokens.formAt(start - 1).word))
          meanings.push(this.#conceptsOf(start, longEnd));
    }
    const concepts = terms.keepsRivals ? [...new Set(meanings.flat())] : meanings.flat().slice(0, 1);
    return {
      concepts,
      reason: concepts.length > 0 ? `defined in the text as ${quoted(longForm)}` : undefined,
    };
  }

  #conceptsOf(start: number, end: number): number[] {
    return end === start + 1 ? this.#lookup.ofWordInText(start) : this.#lookup.ofPhrase(start, end);
  }
}
