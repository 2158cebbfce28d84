/** Sums up a run of matching, in memory that grows with the list alone. */

import type { List } from "../entry.js";
import type { DocumentMatches, Finding } from "./matcher.js";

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
      const leftOut = { negated: 0, hypothetical: 0, other: 0 };
      return { category, pattern: words.join(" "), documents: 0, onlyDocuments: 0, matches: 0, ...leftOut };
    });
  }

  add({ counts }: DocumentMatches, findings: readonly Finding[]): void {
    this.#documents++;
    const finders = new Map<string, Set<PatternYield>>();
    for (const finding of findings) {
      const pattern = this.#patterns[finding.entry];
      if (finding.counts) {
        pattern.matches++;
        finders.set(
          pattern.category,
          (finders.get(pattern.category) ?? new Set<PatternYield>()).add(pattern),
        );
      } else if (finding.context !== "affirmed") pattern[finding.context]++;
    }
    for (const [name, patterns] of finders) {
      const category = this.#categories.get(name) as CategoryYield;
      category.documents++;
      category.matches += counts[name];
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
