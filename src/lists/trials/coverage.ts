/** How well a list of patterns covers test sentences, at each threshold on the patterns' scores. */

import type { Analysis } from "../../text/analyser.js";
import { PAUSE } from "../../text/boundaries.js";
import { PatternMatcher } from "../match/patterns.js";
import { NEGATION, patternWord, wordsOfKey } from "../pattern.js";
import { CODE_FLAG_BITS, matchAt, NEGATION_NUMBER } from "../propose/nearby.js";
import type { ScoredPattern } from "./baseline.js";
import type { Labelled } from "./labels.js";

export interface Coverage {
  patterns: number;
  /** The share of the categories' sentences that no pattern of their category matches. */
  outOfPattern: number;
  /** Of the times that a category matched a sentence, the share in which it was the sentence's own. Null if none did. */
  precision: number | null;
}

/** A category matched a sentence. */
interface Hit {
  category: string;
  isRight: boolean;
  /** The best of the patterns that did. */
  score: number;
}

/** Categories are given as their `categoryKey`. */
export class CoverageTest {
  readonly #sentences: readonly Labelled[];
  readonly #patterns: readonly ScoredPattern[];
  readonly #hits: Hit[];

  constructor(sentences: readonly Labelled[], patterns: readonly ScoredPattern[]) {
    this.#sentences = sentences;
    this.#patterns = patterns;
    const find = patterns.every(({ words }) => words) ? phraseFinder(patterns) : setFinder(patterns);
    this.#hits = sentences.flatMap((sentence) => {
      const best = new Map<string, number>();
      for (const pattern of find(sentence.analysis)) {
        const { category, score } = patterns[pattern];
        best.set(category, Math.max(score, best.get(category) ?? -Infinity));
      }
      return [...best].map(([category, score]) => ({
        category,
        score,
        isRight: category === sentence.category,
      }));
    });
  }

  /** With the patterns of these categories that score `threshold` or more. */
  coverage(categories: readonly string[], threshold: number = -Infinity): Coverage {
    const counts = ({ category, score }: ScoredPattern | Hit): boolean =>
      score >= threshold && categories.includes(category);
    const hits = this.#hits.filter(counts);
    const right = hits.filter(({ isRight }) => isRight).length;
    return {
      patterns: this.#patterns.filter(counts).length,
      outOfPattern:
        1 - right / this.#sentences.filter(({ category }) => categories.includes(category)).length,
      precision: hits.length > 0 ? right / hits.length : null,
    };
  }

  /** The lowest threshold that gives this precision or, if none does, the one that comes nearest. */
  thresholdFor(precision: number): number | undefined {
    const hits = this.#hits.toSorted((a, b) => b.score - a.score);
    let best: { threshold: number; reached: number } | undefined;
    let right = 0;
    for (const [at, { isRight, score }] of hits.entries()) {
      right += Number(isRight);
      const reached = Math.min(precision, right / (at + 1));
      if (hits[at + 1]?.score !== score && reached >= (best?.reached ?? 0))
        best = { threshold: score, reached };
    }
    return best?.threshold;
  }
}

/** Gives the positions of the patterns that a text matches. */
type Find = (analysis: Analysis) => number[];

function phraseFinder(patterns: readonly ScoredPattern[]): Find {
  const matcher = new PatternMatcher(patterns.map(({ words = [] }) => ({ words: [...words] })));
  return (analysis) => matcher.find(analysis).map(({ pattern }) => pattern);
}

/** A set matches where its words stand near each other, in any order. */
function setFinder(patterns: readonly ScoredPattern[]): Find {
  const numbers = new Map([[NEGATION, NEGATION_NUMBER]]);
  const numberOf = (word: string): number => numbers.get(word) ?? numbers.set(word, numbers.size).size - 1;
  const sets = patterns.map(({ key }) => wordsOfKey(key).map(numberOf));
  const byWord: number[][] = Array.from(numbers, () => []);
  for (const [at, set] of sets.entries()) byWord[Math.max(...set)].push(at);
  return ({ tokens, sentences }) =>
    sentences.flatMap(({ firstToken, endToken }) => {
      const own = tokens.slice(firstToken, endToken);
      const words = own.map(({ form }) => numbers.get(patternWord(form.word)) ?? numbers.size);
      const codes = words.map((word, at) => (word << CODE_FLAG_BITS) | (own[at].pause ? PAUSE : 0));
      const isMatch = (set: number[]): boolean =>
        set.every((word) => words.includes(word)) && codes.some((_, at) => matchAt(codes, at, set));
      return [...new Set(words)].flatMap((word) => byWord[word]?.filter((at) => isMatch(sets[at])) ?? []);
    });
}
