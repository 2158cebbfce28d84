import type { StoredDocument } from "../../model/counts.js";
import { type Example, exampleOf } from "../../model/examples.js";
import { passageOf, type Sentence } from "../../text/analyser.js";
import { type ContextOptions, ContextReader, type MentionContext } from "../../text/context/context.js";
import { lastFrom, type Passage } from "../../text/context/passage.js";
import { Tokeniser } from "../../text/tokeniser.js";
import type { List, Relation } from "../entry.js";
import { categoriesIn } from "../list.js";
import type { Finder, Place } from "./finder.js";
import { FINDERS } from "./finders.js";

export interface MatcherOptions extends ContextOptions {
  /** Count every mention, whatever its context. */
  all?: boolean;
}

/** A mention of a category, with its evidence. */
export interface Match extends Example, MentionContext {
  category: string;
  /** The pattern or term that was found. Where several overlap, the longest. */
  pattern: string;
  relation?: Relation;
  /** Offsets count UTF-16 units of the document's text. */
  start: number;
  end: number;
  text: string;
}

export interface DocumentMatches {
  document: string;
  /** The user's own columns. */
  columns: Record<string, string>;
  /** The number of matches in every category, zeros included. */
  counts: Record<string, number>;
  /** Those that count, in the order of the text. */
  matches: Match[];
}

/** One entry of the list, found in one place. Findings may overlap. */
export interface Finding extends Place, MentionContext {
  counts: boolean;
}

/** Applies a list to one document at a time. It needs no model. */
export class Matcher {
  readonly list: List;
  readonly categories: readonly string[];
  readonly #options: MatcherOptions;
  readonly #finder: Finder;
  #tokeniser = new Tokeniser();

  constructor(list: List, options: MatcherOptions = {}) {
    this.list = list;
    this.categories = categoriesIn(list);
    this.#options = options;
    this.#finder = FINDERS[list.kind](list);
  }

  /** The categories in which a text has a match that counts. */
  categoriesOf(text: string): Set<string> {
    const counting = this.#find(this.#split(text)).filter(({ counts }) => counts);
    return new Set(counting.map(({ entry }) => this.list.accepted[entry].category));
  }

  /** `findings` also holds what overlaps a match, and what does not count. */
  match({ id, text, columns = {} }: StoredDocument): { result: DocumentMatches; findings: Finding[] } {
    const passage = this.#split(text);
    const findings = this.#find(passage);
    const matches = this.#distinct(findings.filter(({ counts }) => counts)).map((finding) =>
      this.#describe(id, passage, finding),
    );
    const counts = Object.fromEntries(this.categories.map((category) => [category, 0]));
    for (const { category } of matches) counts[category]++;
    return { result: { document: id, columns, counts, matches }, findings };
  }

  #split(text: string): Passage {
    if (this.#tokeniser.isFull) this.#tokeniser = new Tokeniser();
    this.#tokeniser.tokenise(text);
    return passageOf(text, this.#tokeniser);
  }

  #find(passage: Passage): Finding[] {
    const { accepted, countOthers } = this.list;
    const reader = new ContextReader(passage, this.#options, this.#finder.usualSubject);
    const places = this.#finder.find({
      text: passage.text,
      tokens: this.#tokeniser,
      passage,
      context: reader,
    });
    return places.map((place) => {
      const read = place.reading ?? reader.read(place.tokens);
      const counts =
        this.#options.all === true ||
        read.context === "affirmed" ||
        (read.context === "other" && countOthers.includes(accepted[place.entry].category));
      return { ...place, ...read, counts };
    });
  }

  /** Findings of one category that share a word are one mention: the longest, then the earliest. */
  #distinct(findings: readonly Finding[]): Finding[] {
    const taken = new Set<string>();
    const kept = findings
      .toSorted((a, b) => b.tokens.length - a.tokens.length || a.tokens[0] - b.tokens[0] || a.entry - b.entry)
      .filter(({ entry, tokens }) => {
        const claims = tokens.map((token) => `${token} ${this.list.accepted[entry].category}`);
        if (claims.some((claim) => taken.has(claim))) return false;
        for (const claim of claims) taken.add(claim);
        return true;
      });
    return kept.sort((a, b) => a.tokens[0] - b.tokens[0] || a.entry - b.entry);
  }

  #describe(document: string, { text, sentences }: Passage, finding: Finding): Match {
    const { entry, tokens, spans, context, cue, section } = finding;
    const { category, words, relation } = this.list.accepted[entry];
    const [start, end] = [spans[0].start, spans[spans.length - 1].end];
    const { sentence, highlights } = exampleOf(
      document,
      text,
      lastFrom(sentences, tokens[0]) as Sentence,
      spans,
    );
    return {
      document,
      category,
      pattern: words.join(" "),
      ...(relation && { relation }),
      start,
      end,
      text: text.slice(start, end),
      context,
      cue,
      section,
      sentence,
      highlights,
    };
  }
}
