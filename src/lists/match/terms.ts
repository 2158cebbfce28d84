/** A list of terms as a small dictionary, for the one term finder. */

import { MedsemError } from "../../errors.js";
import { type Span, type TokenRange, tokensIn } from "../../text/analyser.js";
import { PAUSE } from "../../text/boundaries.js";
import { containsHan } from "../../text/chinese.js";
import { TermFinder } from "../../text/concepts/finder.js";
import { couldStandFor } from "../../text/concepts/long-forms.js";
import type { Terms } from "../../text/concepts/lookup.js";
import { wordsOfAnySpelling } from "../../text/concepts/pieces.js";
import { MOST_TERM_WORDS, TermTableBuilder } from "../../text/concepts/term-table.js";
import { variantsOf } from "../../text/concepts/variants.js";
import { signAfter } from "../../text/concepts/word-rules.js";
import { Tokeniser } from "../../text/tokeniser.js";
import { spellsEnglishWord } from "../../text/word-form.js";
import { fold, quoted } from "../../wording.js";
import type { List, ListEntry, Pattern } from "../entry.js";
import type { Finder } from "./finder.js";

export interface TermMatch extends Span, TokenRange {
  /** The term's position among those that the matcher was given. */
  term: number;
  reason?: string;
}

const tokenisers = new Map<string, Tokeniser>();

/** The result is overwritten by the next call. */
function tokenised(text: string, language: string = "en"): Tokeniser {
  const known = tokenisers.get(language);
  const tokens = known && !known.isFull ? known : new Tokeniser(language);
  tokenisers.set(language, tokens);
  tokens.tokenise(text);
  return tokens;
}

/** The parts of a term's key: its words, or an acronym in capitals. A comma marks punctuation before a word. */
function keyParts(tokens: Tokeniser): string[] {
  const form = tokens.formAt(0);
  if (tokens.count === 1 && form.acronym && (!/[a-rt-z]/.test(form.text) || spellsEnglishWord(form)))
    return [form.noun.toUpperCase()];
  return Array.from({ length: tokens.count }, (_, token) => {
    const { word } = tokens.formAt(token);
    const pause = token > 0 && tokens.flags[token] & PAUSE ? "," : "";
    return pause + (containsHan(word) ? word.split("").join(" ") : word);
  });
}

/** Text as a term, unless it has no word or too many. Studies store the key, which ignores case and inflection. */
export function termOf(text: string): Pattern | undefined {
  const tokens = tokenised(text);
  if (tokens.count === 0 || tokens.count > MOST_TERM_WORDS) return undefined;
  const sign = signAfter(text, tokens.ends[tokens.count - 1]);
  return { key: [...keyParts(tokens), ...(sign ? [sign] : [])].join(" "), words: text.trim().split(/\s+/) };
}

/** The same for typed text, which must be a term. */
export function parseTerm(text: string): Pattern {
  const term = termOf(text);
  if (term) return term;
  const { count } = tokenised(text);
  const message =
    count === 0
      ? `The term ${quoted(text)} has no word. Remove it.`
      : `${quoted(text)} has ${count} words, and a term has at most ${MOST_TERM_WORDS}. Is this a list of terms?`;
  throw new MedsemError("bad-input", message);
}

/** A text can hold the term only if it has every normalised word of one of these sets. Undefined if any text can. */
export function wordsNeeded(term: string, language?: string): string[][] | undefined {
  const sets = [term, ...variantsOf(term)].map((spelling) => {
    const tokens = tokenised(spelling, language);
    return wordsOfAnySpelling(Array.from({ length: tokens.count }, (_, token) => tokens.formAt(token).word));
  });
  return sets.every((found) => found !== undefined) ? sets.flat() : undefined;
}

/** Finds many terms at once. */
export class TermMatcher {
  readonly #terms: Terms;
  readonly #finders = new WeakMap<Tokeniser, TermFinder>();

  readonly #language: string | undefined;

  /** `synonyms` gives the names that tell what a term stands for, where it is an abbreviation. */
  constructor(
    terms: readonly string[],
    language?: string,
    synonyms: (term: number) => readonly string[] = () => [],
  ) {
    this.#language = language;
    const builder = new TermTableBuilder({ anyWords: true, language });
    for (const [term, text] of terms.entries()) {
      for (const spelling of [text, ...variantsOf(text)]) builder.enter(spelling, term, Infinity);
      builder.enterAsVerb(text, term, Infinity, false);
    }
    const { table } = builder;
    const known: (readonly string[])[] = [];
    this.#terms = {
      probe: (first: number, second: number): number => table.get(first, second),
      keepsRivals: true,
      isVocabulary: false,
      synonyms: (term: number): readonly string[] => {
        known[term] ??= synonyms(term);
        return known[term];
      },
      parents: (): number[] => [],
    };
  }

  /** Every match, nested ones included, by rising start. `tokens` must have just split the text. */
  find(text: string, tokens: Tokeniser = tokenised(text, this.#language)): TermMatch[] {
    return this.#finderOf(tokens)
      .find()
      .map(({ concept: term, start, end, firstToken, endToken, reason }) => ({
        term,
        start,
        end,
        firstToken,
        endToken,
        reason,
      }));
  }

  #finderOf(tokens: Tokeniser): TermFinder {
    const finder = this.#finders.get(tokens) ?? new TermFinder(tokens, this.#terms);
    this.#finders.set(tokens, finder);
    return finder;
  }
}

export function termFinder({ accepted }: List, language?: string): Finder {
  const terms = accepted.map(({ words }) => words.join(" "));
  const matcher = new TermMatcher(terms, language, (entry) => longFormsOf(entry, accepted, terms));
  return {
    usualSubject: "patient",
    get neededWords(): string[][] | undefined {
      const sets = terms.map((term) => wordsNeeded(term, language));
      return sets.every((found) => found !== undefined) ? sets.flat() : undefined;
    },
    find: ({ text, tokens }) =>
      matcher.find(text, tokens).map((match) => {
        const place = {
          entry: match.term,
          tokens: tokensIn(match),
          spans: [{ start: match.start, end: match.end }],
        };
        return match.reason ? { ...place, reason: match.reason } : place;
      }),
  };
}

/**
 * What a list says that an entry stands for: its concept's other names, or else its category and the terms of that
 * category which could be its long form. In a list without categories, any term could be.
 */
function longFormsOf(entry: number, entries: readonly ListEntry[], terms: readonly string[]): string[] {
  const { concept, category, key } = entries[entry];
  const names = concept ? terms.filter((_, other) => entries[other].concept === concept) : [];
  if (names.length > 1) return names;
  const isOwnCategory = (at: number): boolean => fold(entries[at].category) === fold(terms[at]);
  const short = key.toLowerCase().replaceAll(" ", "");
  const fellows = terms.filter((_, other) => entries[other].category === category);
  const pool = fellows.length === 1 && isOwnCategory(entry) ? terms : fellows;
  return [category, ...pool.filter((term) => couldStandFor(short, term))];
}
