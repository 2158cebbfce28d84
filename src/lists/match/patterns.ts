/**
 * The one definition of a pattern's match, for counts, examples and tables.
 *
 * The pattern's words stand in one sentence, in any inflection, and each is linked to the next as one phrase
 * (grammar/links.ts). They keep the pattern's order, except in such turns as "my job was lost". The words of a
 * pattern that is not English stand in any order, a few tokens apart.
 */

import type { Token, TokenRange } from "../../text/analyser.js";
import { SENTENCE_START } from "../../text/boundaries.js";
import type { List, ListEntry } from "../entry.js";
import { TaggedSentence } from "../grammar/tags.js";
import { hasSenseOfEvent, readTelling, type Telling } from "../grammar/telling.js";
import { NEGATION, patternWord } from "../pattern.js";
import type { Finder, NoteReading, Place } from "./finder.js";
import { CompiledPattern } from "./phrase.js";

/** The most tokens between two words of a pattern, for a matcher that knows no grammar. */
export const MOST_GAP = 4;

export interface PatternMatch extends Telling {
  /** The position of the pattern among those that the matcher was given. */
  pattern: number;
  tokens: number[];
}

/** Finds many patterns at once. */
export class PatternMatcher {
  readonly #patterns: CompiledPattern[];
  /** Each pattern is listed under the words of one of its places. */
  readonly #byWord = new Map<string, number[]>();

  constructor(patterns: readonly Pick<ListEntry, "words" | "byClassifier">[], language?: string) {
    this.#patterns = patterns.map(
      ({ words, byClassifier }) => new CompiledPattern(byClassifier ? [] : words, language),
    );
    for (const [at, { needed }] of this.#patterns.entries()) {
      for (const word of needed[0] ?? []) {
        if (!this.#byWord.has(word)) this.#byWord.set(word, []);
        this.#byWord.get(word)?.push(at);
      }
    }
  }

  /** A text can have a match only if it holds every word of one of these sets. */
  get neededWords(): string[][] {
    return this.#patterns.flatMap(({ needed: [first = [], ...rest] }) => {
      const fixed = rest.flatMap((words) => (words.size === 1 && !words.has(NEGATION) ? [...words] : []));
      return [...first].map((word) => [word, ...fixed]);
    });
  }

  /** The patterns whose words a sentence has, in whatever places. */
  candidates({ firstToken, endToken }: TokenRange, wordAt: (token: number) => string): number[] {
    let listed: Set<number> | undefined;
    for (let at = firstToken; at < endToken; at++) {
      const patterns = this.#byWord.get(wordAt(at));
      if (!patterns) continue;
      listed ??= new Set();
      for (const pattern of patterns) listed.add(pattern);
    }
    if (!listed) return [];
    if ([...listed].every((pattern) => this.#patterns[pattern].needed.length === 1)) return [...listed];
    const present = new Set<string>();
    for (let at = firstToken; at < endToken; at++) present.add(patternWord(wordAt(at)));
    return [...listed].filter((pattern) =>
      this.#patterns[pattern].needed.every((words) => overlap(words, present)),
    );
  }

  /** By first token, then by pattern. A sentence may hold a pattern more than once. */
  find({
    tokens,
    sentences,
  }: {
    tokens: readonly Token[];
    sentences: readonly TokenRange[];
  }): PatternMatch[] {
    const wordAt = (at: number): string => tokens[at].form.word;
    return sentences.flatMap((range) => this.#findIn(tokens, range, this.candidates(range, wordAt)));
  }

  /** The matches of a note, with their contexts. Its passage is made only if a sentence has a pattern's words. */
  places(note: NoteReading): Place[] {
    const { tokens } = note;
    const wordAt = (at: number): string => tokens.formAt(at).word;
    const places: Place[] = [];
    for (let firstToken = 0, endToken = 1; firstToken < tokens.count; firstToken = endToken++) {
      while (endToken < tokens.count && !(tokens.flags[endToken] & SENTENCE_START)) endToken++;
      const candidates = this.candidates({ firstToken, endToken }, wordAt);
      if (candidates.length === 0) continue;
      for (const match of this.#findIn(note.passage.tokens, { firstToken, endToken }, candidates)) {
        const spans = match.tokens.map((token) => note.passage.tokens[token]);
        places.push({
          entry: match.pattern,
          tokens: match.tokens,
          spans,
          reading: readTelling(match, note.context),
        });
      }
    }
    return places;
  }

  #findIn(tokens: readonly Token[], range: TokenRange, candidates: readonly number[]): PatternMatch[] {
    if (candidates.length === 0) return [];
    const sentence = new TaggedSentence(tokens, range);
    return candidates
      .flatMap((pattern) =>
        tightest(this.#patterns[pattern].findIn(sentence).filter(hasSenseOfEvent)).map((match) => ({
          ...match,
          pattern,
        })),
      )
      .sort((a, b) => a.tokens[0] - b.tokens[0] || a.pattern - b.pattern);
  }
}

function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  if (a.size > b.size) return overlap(b, a);
  for (const word of a) if (b.has(word)) return true;
  return false;
}

/** Of one pattern's matches that share a token, keeps the tightest, then the earliest. */
function tightest<T extends { tokens: number[] }>(matches: T[]): T[] {
  const width = ({ tokens }: T): number => tokens[tokens.length - 1] - tokens[0];
  const taken = new Set<number>();
  return matches
    .sort((a, b) => width(a) - width(b) || a.tokens[0] - b.tokens[0])
    .filter(({ tokens }) => {
      if (tokens.some((token) => taken.has(token))) return false;
      for (const token of tokens) taken.add(token);
      return true;
    });
}

export function patternFinder({ accepted }: List, language?: string): Finder {
  const matcher = new PatternMatcher(accepted, language);
  return { usualSubject: "writer", neededWords: matcher.neededWords, find: (note) => matcher.places(note) };
}
