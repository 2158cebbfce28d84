import { type NoteText, notesOf } from "../../documents/notes.js";
import type { StoredDocument } from "../../model/counts.js";
import { type Example, exampleOf } from "../../model/examples.js";
import { type OffsetOptions, offsetConverter } from "../../offsets.js";
import { type Position, positioner } from "../../queries/scanning.js";
import type { Sentence } from "../../text/analyser.js";
import { withoutOverlaps } from "../../text/concepts/overlaps.js";
import { type Context, ContextReader, type MentionContext } from "../../text/context/context.js";
import type { ContextOptions, Status } from "../../text/context/options.js";
import { lastFrom } from "../../text/context/passage.js";
import { Tokeniser } from "../../text/tokeniser.js";
import type { List, Relation } from "../entry.js";
import type { Finder, NoteReading, Place } from "./finder.js";
import { FINDERS } from "./finders.js";
import { LazyReading } from "./reading.js";
import { WordFilter } from "./scan-filter.js";

export interface MatcherOptions extends ContextOptions, OffsetOptions {
  /** Count every mention, whatever its context. */
  all?: boolean;
  /** Count only mentions of these statuses. By default every status counts. */
  status?: readonly Status[];
  /** @internal Leaves `matches` empty, for a table that shows only counts. */
  countsOnly?: boolean;
}

/** A mention of a category, with its evidence. */
export interface Match extends Example, MentionContext, Position {
  category: string;
  /** The pattern or term that was found. Where several overlap, the longest. */
  pattern: string;
  relation?: Relation;
  /** The id of the concept that the term names, if the list gives one. */
  concept?: string;
  text: string;
  /** Why the words were taken for the entry, where that is not plain from them. */
  reason?: string;
}

/** What one document has of one category. */
export interface CategoryMatches {
  category: string;
  matches: number;
  /** The notes with a match: 1, unless the document is a group. */
  documents: number;
  /** The earliest and latest date of those notes. */
  first?: string;
  last?: string;
}

/** What became of one entry in one place: it counts, or is left out by its context or by its status. */
export type Outcome = "counts" | Exclude<Context, "affirmed"> | "status";

/** Plain data, whose size follows the matches and not the list. */
export interface Findings {
  /** Those that count, in the order of the text. */
  matches: Match[];
  /** Those with a match. */
  categories: CategoryMatches[];
  /** Every place where an entry stands, overlapping ones included. */
  outcomes: [entry: number, outcome: Outcome][];
}

interface Finding extends Place {
  reading: MentionContext;
}

/** Applies a list to one document at a time, each note by itself. It needs no model. */
export class Matcher {
  readonly list: List;
  /** The finder's: a note can have a match only if it holds every word of one of these sets. */
  readonly neededWords: Finder["neededWords"];
  readonly #finder: Finder;
  readonly #options: MatcherOptions;
  readonly #language: string | undefined;
  #tokeniser: Tokeniser;
  #filter: WordFilter;

  constructor(list: List, options: MatcherOptions = {}, tokeniser?: Tokeniser) {
    this.list = list;
    this.#options = options;
    this.#language = options.language ?? options.usualLanguage;
    this.#tokeniser = tokeniser ?? new Tokeniser(this.#language);
    this.#finder = FINDERS[list.kind](list, this.#language);
    this.neededWords = this.#finder.neededWords;
    this.#filter = new WordFilter(this.#tokeniser, this.neededWords);
  }

  /** A matcher of another list, by the same options. It shares this one's tokeniser, so that each word form is learned once. */
  withList(list: List): Matcher {
    return new Matcher(list, this.#options, this.#tokeniser);
  }

  /** The categories in which a text has a match that counts. */
  categoriesOf(text: string): Set<string> {
    return new Set(this.find({ id: "", text }).categories.map(({ category }) => category));
  }

  find(document: StoredDocument): Findings {
    const findings: Findings = { matches: [], categories: [], outcomes: [] };
    const categories = new Map<string, CategoryMatches>();
    let positionOf: ReturnType<typeof positioner> | undefined;
    for (const note of notesOf(document)) {
      if (note.text === "") continue;
      const reading = this.#read(note.text);
      if (!this.#filter.passes()) continue;
      const counting = this.#distinct(this.#counting(reading, findings.outcomes));
      countByCategory(
        categories,
        note,
        counting.map(({ entry }) => this.list.accepted[entry].category),
      );
      if (this.#options.countsOnly) continue;
      for (const finding of counting) {
        positionOf ??= positioner(document, this.#options);
        const position = positionOf(
          note,
          finding.spans[0].start,
          finding.spans[finding.spans.length - 1].end,
        );
        findings.matches.push(this.#describe(document.id, reading, finding, position));
      }
    }
    findings.categories.push(...categories.values());
    return findings;
  }

  #read(text: string): NoteReading {
    if (this.#tokeniser.isFull) {
      this.#tokeniser = new Tokeniser(this.#language);
      this.#filter = new WordFilter(this.#tokeniser, this.neededWords);
    }
    return new LazyReading(
      text,
      this.#tokeniser,
      (passage) => new ContextReader(passage, this.#options, this.#finder.usualSubject),
    );
  }

  #counting(note: NoteReading, outcomes: Findings["outcomes"]): Finding[] {
    return this.#finder.find(note).flatMap((place) => {
      const reading = place.reading ?? note.context.read(place.tokens);
      const outcome = this.#outcomeOf(reading, this.list.accepted[place.entry].category);
      outcomes.push([place.entry, outcome]);
      return outcome === "counts" ? { ...place, reading } : [];
    });
  }

  #outcomeOf({ context, status }: MentionContext, category: string): Outcome {
    const { all, status: wanted } = this.#options;
    if (!all && context !== "affirmed" && !(context === "other" && this.list.countOthers.includes(category)))
      return context;
    return wanted && !wanted.includes(status) ? "status" : "counts";
  }

  /** Findings of one category that share a word are one mention: the longest, then the earliest. */
  #distinct(findings: Finding[]): Finding[] {
    if (findings.length < 2) return findings;
    return withoutOverlaps(
      findings.sort((a, b) => a.tokens[0] - b.tokens[0] || a.entry - b.entry),
      ({ entry, tokens }) => tokens.map((token) => `${token} ${this.list.accepted[entry].category}`),
    );
  }

  #describe(document: string, { text, passage }: NoteReading, finding: Finding, position: Position): Match {
    const { entry, tokens, spans, reading, reason } = finding;
    const { category, words, relation, concept } = this.list.accepted[entry];
    const { sentence, highlights } = exampleOf(
      document,
      text,
      lastFrom(passage.sentences, tokens[0]) as Sentence,
      spans,
    );
    const convert = offsetConverter(sentence, this.#options);
    return {
      document,
      category,
      pattern: words.join(" "),
      ...(relation && { relation }),
      ...(concept && { concept }),
      ...position,
      text: text.slice(spans[0].start, spans[spans.length - 1].end),
      ...reading,
      ...(reason && { reason }),
      sentence,
      highlights: highlights.map(([start, end]) => [convert(start), convert(end)]),
    };
  }
}

/** Adds one note's matches, given by their categories. */
function countByCategory(
  totals: Map<string, CategoryMatches>,
  { date }: NoteText,
  matches: readonly string[],
): void {
  const seen = new Set<string>();
  for (const category of matches) {
    const total = totals.get(category) ?? { category, matches: 0, documents: 0 };
    totals.set(category, total);
    total.matches++;
    if (seen.has(category)) continue;
    seen.add(category);
    total.documents++;
    if (!date) continue;
    if (!total.first || date < total.first) total.first = date;
    if (!total.last || date > total.last) total.last = date;
  }
}
