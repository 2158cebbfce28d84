/** The paper's baseline: sets of words with a high mutual information in labelled sentences. */

import { LONGEST_PATTERN } from "../pattern.js";
import type { Labelled } from "./labels.js";

export interface ScoredPattern {
  key: string;
  words?: readonly string[];
  category: string;
  score: number;
}

/** A word must be in more sentences than this. */
const RARE = 5;
/** Only so many words of a sentence are combined, since the sets of a long text would be millions. */
const MOST_WORDS = 20;

/**
 * Each set of 2 to 4 words that share a sentence, with P(w1..wk) · ln(P(w1..wk) / Π P(wi)).
 * A probability is a share of the sentences of the set's category.
 */
export function mutualInformation(sentences: readonly Labelled[]): ScoredPattern[] {
  const everywhere = tally(sentences.flatMap(({ words }) => words));
  return [...new Set(sentences.map(({ category }) => category))].flatMap((category) => {
    const own = sentences
      .filter((sentence) => sentence.category === category)
      .map(({ words }) => words.filter((word) => (everywhere.get(word) ?? 0) > RARE).slice(0, MOST_WORDS));
    const counts = tally(own.flatMap((words) => subsets(words).map((set) => set.toSorted().join(" "))));
    const probability = (key: string): number => (counts.get(key) ?? 0) / own.length;
    return [...counts.keys()]
      .filter((key) => key.includes(" "))
      .map((key) => {
        const byChance = key.split(" ").reduce((product, word) => product * probability(word), 1);
        return { key, category, score: probability(key) * Math.log(probability(key) / byChance) };
      });
  });
}

function subsets(words: readonly string[]): string[][] {
  const sets: string[][] = [[]];
  for (const word of words) {
    for (const set of sets.filter(({ length }) => length < LONGEST_PATTERN)) sets.push([...set, word]);
  }
  return sets.slice(1);
}

function tally(items: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
