/** Sums up a run of matching, in memory that grows with the list alone. */

import type { List } from "../entry.js";
import type { Findings } from "./matcher.js";

export interface CategoryYield {
  category: string;
  /** Documents with a match that counts. */
  documents: number;
  matches: number;
}

export interface PatternYield extends CategoryYield {
  pattern: string;
  /** Documents that its category would lose without it. */
  onlyDocuments: number;
  /** Mentions that did not count, by their context. */
  negated: number;
  hypothetical: number;
  other: number;
  /** Mentions that did not count because their status was not chosen. */
  otherStatus: number;
}

export interface MatchSummary {
  documents: number;
  categories: CategoryYield[];
  /** Each pattern or term by itself, so a mention that two of them find is counted for both. */
  patterns: PatternYield[];
}

export class Tally {
  #documents: number = 0;
  readonly #categories: Map<string, CategoryYield>;
  readonly #patterns: PatternYield[];

  constructor({ accepted }: List) {
    this.#categories = new Map(
      accepted.map(({ category }) => [category, { category, documents: 0, matches: 0 }]),
    );
    this.#patterns = accepted.map(({ category, words }) => {
      const leftOut = { negated: 0, hypothetical: 0, other: 0, otherStatus: 0 };
      return { category, pattern: words.join(" "), documents: 0, onlyDocuments: 0, matches: 0, ...leftOut };
    });
  }

  /** Adds one document. */
  add({ categories, outcomes }: Findings): void {
    this.#documents++;
    if (outcomes.length === 0) return;
    const finders = new Map(categories.map(({ category }) => [category, new Set<PatternYield>()]));
    for (const [entry, outcome] of outcomes) {
      const pattern = this.#patterns[entry];
      if (outcome === "counts") {
        pattern.matches++;
        finders.get(pattern.category)?.add(pattern);
      } else pattern[outcome === "status" ? "otherStatus" : outcome]++;
    }
    for (const { category, matches } of categories) {
      const total = this.#categories.get(category) as CategoryYield;
      const patterns = finders.get(category) as Set<PatternYield>;
      total.documents++;
      total.matches += matches;
      for (const pattern of patterns) {
        pattern.documents++;
        if (patterns.size === 1) pattern.onlyDocuments++;
      }
    }
  }

  summary(): MatchSummary {
    const categories = [...this.#categories.values()];
    return structuredClone({ documents: this.#documents, categories, patterns: this.#patterns });
  }
}
