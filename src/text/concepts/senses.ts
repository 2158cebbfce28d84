/** Chooses among the meanings of an ambiguous term, from the text around it. */

import { quoted } from "../../wording.js";
import { SENTENCE_START } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";
import type { WordForm } from "../word-form.js";
import { knownSenses, type Sense } from "./known-senses.js";
import { agreementOf, spellsOut } from "./long-forms.js";
import type { Terms } from "./lookup.js";

/** The concepts that a word may name in one place, and why. */
export interface Choice {
  concepts: readonly number[];
  reason?: string;
}

interface Evidence {
  sense: Sense;
  weight: number;
  shown: string;
}

/** Words that touch the term outweigh its long form elsewhere in the text, which outweighs any one cue. */
const WEIGHTS = { adjoining: 10, longForm: 3, cueInSentence: 2, cueNearby: 1 } as const;
/** The lead that a sense needs over every other. */
const LEAST_LEAD = 2;
const NEARBY_TOKENS = 30;
const ADJOINING_CHARACTERS = 30;
/** Names of one concept that are searched for in a text. */
const MOST_LONG_FORMS = 8;

/** Chooses for one written form. It keeps what it has worked out about the form's concepts. */
export class SenseChooser {
  readonly #short: string;
  readonly #concepts: readonly number[];
  readonly #senses: Sense[];
  readonly #terms: Terms;
  readonly #choices = new Map<Sense, readonly number[]>();
  #text: string | undefined;
  /** For each sense, its name as the text has it. */
  #written: (string | undefined)[] = [];

  private constructor(short: string, concepts: readonly number[], senses: Sense[], terms: Terms) {
    this.#short = short;
    this.#concepts = concepts;
    this.#senses = senses;
    this.#terms = terms;
  }

  /** Undefined if the form has one sense only. `short` is the normalised form. */
  static of(
    short: string,
    isAcronym: boolean,
    concepts: readonly number[],
    terms: Terms,
  ): SenseChooser | undefined {
    const senses = [...knownSenses(short)];
    for (const concept of isAcronym && (senses.length > 0 || concepts.length > 1) ? concepts : []) {
      const names = terms
        .synonyms(concept)
        .filter((name) => spellsOut(short, name))
        .slice(0, MOST_LONG_FORMS);
      if (names.length > 0 && !senses.some((sense) => agreementOf(short, sense.names[0], names) === "agrees"))
        senses.push({ names, cues: new Set() });
    }
    return senses.length > 1 ? new SenseChooser(short, concepts, senses, terms) : undefined;
  }

  choose(text: string, tokens: Tokeniser, token: number): Choice {
    if (text !== this.#text) {
      const lower = text.toLowerCase();
      this.#text = text;
      this.#written = this.#senses.map(({ names }) =>
        names.find((name) => lower.includes(name.toLowerCase())),
      );
    }
    const [best, second] = this.#senses
      .map((sense, at) => weigh(sense, this.#written[at], text, tokens, token))
      .sort((a, b) => b.weight - a.weight);
    if (best.weight - second.weight < LEAST_LEAD) return { concepts: this.#concepts };
    const { sense, shown } = best;
    if (!this.#choices.has(sense))
      this.#choices.set(sense, conceptsMeaning(this.#short, sense.names[0], this.#concepts, this.#terms));
    return {
      concepts: this.#choices.get(sense) ?? [],
      reason: `read as ${sense.names[0]}: the text has ${shown}`,
    };
  }
}

/** Vocabularies give nearly every pair of letters to some rare disease, and texts mean something else by most. */
export function isRareInitials({ acronym, noun }: WordForm): boolean {
  return acronym && /^[a-z]{2}$/.test(noun) && knownSenses(noun).length === 0;
}

/** Those of a short form's concepts that it can name where it stands for `longForm`. */
export function conceptsMeaning(
  short: string,
  longForm: string,
  concepts: readonly number[],
  terms: Terms,
): number[] {
  const agreements = concepts.map((concept) => agreementOf(short, longForm, terms.synonyms(concept)));
  // A vocabulary gives all of a concept's names, so there the lack of one is telling.
  const needsAgreement = terms.isVocabulary || (!terms.keepsRivals && agreements.includes("agrees"));
  return concepts.filter(
    (_, at) => agreements[at] === "agrees" || (agreements[at] === "open" && !needsAgreement),
  );
}

function weigh(
  sense: Sense,
  written: string | undefined,
  text: string,
  tokens: Tokeniser,
  token: number,
): Evidence {
  const [start, end] = [tokens.starts[token], tokens.ends[token]];
  const before = sense.before?.exec(text.slice(Math.max(0, start - ADJOINING_CHARACTERS), start))?.[0];
  const after = sense.after?.exec(text.slice(end, end + ADJOINING_CHARACTERS))?.[0];
  if (before !== undefined || after !== undefined) {
    const shown = quoted(`${before ?? ""}${text.slice(start, end)}${after ?? ""}`.trim());
    return { sense, weight: WEIGHTS.adjoining, shown };
  }
  const found = new Map<string, number>(written === undefined ? [] : [[written, WEIGHTS.longForm]]);
  for (const step of sense.cues.size > 0 ? [-1, 1] : []) {
    let weight: number = WEIGHTS.cueInSentence;
    for (
      let at = token + step;
      at >= 0 && at < tokens.count && Math.abs(at - token) <= NEARBY_TOKENS;
      at += step
    ) {
      if (tokens.flags[step > 0 ? at : at + 1] & SENTENCE_START) weight = WEIGHTS.cueNearby;
      const form = tokens.formAt(at);
      if (sense.cues.has(form.word)) found.set(form.text, Math.max(weight, found.get(form.text) ?? 0));
    }
  }
  const weight = Math.min(
    WEIGHTS.adjoining - LEAST_LEAD,
    [...found.values()].reduce((sum, one) => sum + one, 0),
  );
  return { sense, weight, shown: [...found.keys()].slice(0, 3).map(quoted).join(", ") };
}
