/** What a category's patterns and the corpus tell of each word, before any verdict. */

import { addScaled, dot, normalise } from "../../../numeric/dense.js";
import { topPositions } from "../../../numeric/order.js";
import type { Feature, Weights, WordValues } from "../../classifier.js";
import { type Evidence, FEATURES, scoreSentences, THRESHOLD } from "../../classify/score.js";
import { Hit, type SentenceTable } from "../../classify/sentence-table.js";
import type { List } from "../../entry.js";
import { placesOf } from "../../pattern.js";
import { type Embedding, vectorAt } from "../patterns/space.js";

/** The words that are not rare, with a unit vector for the topic of each. */
export interface Topics extends Embedding {
  words: readonly string[];
}

/** Each feature's weight in the log-odds before any verdict, and how far verdicts are expected to move it. */
export const PRIORS: Readonly<Record<Feature, readonly [weight: number, spread: number]>> = {
  unmatched: [-7.5, 4],
  counts: [-1, 1],
  doubted: [-4, 1],
  negated: [-6, 1],
  likeness: [3, 1],
  nextLikeness: [1, 1],
  association: [1.5, 1],
  nextAssociation: [1.5, 1],
  restOfNote: [1, 1],
  writer: [0.5, 0.3],
  reader: [-0.5, 0.3],
  supposing: [-0.3, 0.3],
  negation: [0, 0.3],
  past: [0.3, 0.3],
  question: [0, 0.3],
  length: [0, 0.3],
};
/** The weight of a sentence's nearness to the category's topic. */
const TOPIC_WEIGHT = 3;

/** A word in this share of the sentences counts half as much as a rare one. */
const COMMON_SHARE = 0.03;
/** Added to a word's observed and expected counts among the matched sentences, so that a few of them prove little. */
const SMOOTHING = 8;
/** The topic lies mostly with the patterns' own words, and for the rest with the words around their matches. */
const SHARE_OF_PATTERNS = 0.9;
/** The word of this rank in nearness to the topic has a likeness of 1. */
const RANK_OF_FULL_LIKENESS = 10;

/** Before any verdict, the sentences that count without a match are at most this share of the matched ones, or of all. */
const MOST_UNMATCHED = { ofMatched: 0.2, ofAll: 0.001 };

export interface Prior {
  values: WordValues;
  weights: Weights;
}

/** The number of sentences that have each word. */
export function countSentences({ words }: SentenceTable, size: number): Float64Array {
  const counts = new Float64Array(size);
  for (let at = 0; at < words.length; at++) counts[words[at]]++;
  return counts;
}

export function priorOf(
  table: SentenceTable,
  sentences: Float64Array,
  list: List,
  category: string,
  topics: Topics,
): Prior {
  const total = Math.max(1, table.signs.length);
  const rarity = Array.from(sentences, (count) => COMMON_SHARE / (COMMON_SHARE + count / total));
  const { counts, matched } = countMatched(table, list, category, sentences.length);
  const lift = Array.from(counts, (count, word) =>
    Math.max(0, Math.log((count + SMOOTHING) / ((sentences[word] * matched) / total + SMOOTHING))),
  );
  const typed = typedWords(list, category, topics.words);
  const along = (weightOf: (word: number) => number): Float32Array => {
    const sum = new Float32Array(topics.width);
    for (let word = 0; word < rarity.length; word++)
      if (weightOf(word) > 0) addScaled(sum, weightOf(word) * rarity[word], vectorAt(topics, word));
    return normalise(sum);
  };
  // In "mother died", the word that is more often part of a match says more about the category.
  const topic = addScaled(
    new Float32Array(topics.width),
    SHARE_OF_PATTERNS,
    along((word) => typed[word] * Math.sqrt((counts[word] + 1) / (sentences[word] + SMOOTHING))),
  );
  normalise(
    addScaled(
      topic,
      1 - SHARE_OF_PATTERNS,
      along((word) => Math.sqrt(counts[word]) * lift[word] ** 2),
    ),
  );
  const nearness = rarity.map((_, word) => dot(vectorAt(topics, word), topic));
  const likeness = nearness.map((near, word) => Math.max(0, near) * Math.sqrt(rarity[word]));
  const features = Object.fromEntries(Object.entries(PRIORS).map(([name, [weight]]) => [name, weight]));
  return {
    values: {
      rarity: rounded(rarity),
      likeness: scaledTo(likeness, RANK_OF_FULL_LIKENESS),
      association: scaledTo(lift, 1),
    },
    weights: {
      features: features as Weights["features"],
      words: rounded(nearness.map((near, word) => TOPIC_WEIGHT * near * rarity[word])),
      patterns: [],
    },
  };
}

/** Three decimals keep a stored classifier small. */
export function rounded(values: ArrayLike<number>): number[] {
  return Array.from(values, (value) => Math.round(1000 * value) / 1000 || 0);
}

/** Divides values by the one of a rank. */
function scaledTo(values: readonly number[], rank: number): number[] {
  const unit = values[topPositions(values, rank, 0).at(-1) ?? 0] || 1;
  return rounded(values.map((value) => value / unit));
}

/** The sentences in which a pattern of the category counts: how many, and how many have each word. */
function countMatched(
  { words, offsets, hits }: SentenceTable,
  list: List,
  category: string,
  size: number,
): { counts: Float64Array; matched: number } {
  const matched = new Set<number>();
  for (let at = 0; at < hits.length; at += 3)
    if (hits[at + 2] === Hit.counts && list.accepted[hits[at + 1]].category === category)
      matched.add(hits[at]);
  const counts = new Float64Array(size);
  for (const sentence of matched)
    for (const word of words.subarray(offsets[sentence], offsets[sentence + 1])) counts[word]++;
  return { counts, matched: matched.size };
}

/** How often the category's patterns have each word. The choices of one place share its count. */
function typedWords({ accepted }: List, category: string, vocabulary: readonly string[]): number[] {
  const counts = new Map<string, number>();
  for (const choices of accepted
    .filter((entry) => entry.category === category)
    .flatMap(({ words }) => placesOf(words)))
    for (const word of choices) counts.set(word, (counts.get(word) ?? 0) + 1 / choices.length);
  return vocabulary.map((word) => counts.get(word) ?? 0);
}

/**
 * Sets the weight of having no match so that few unmatched sentences count before verdicts speak for more. How far the
 * words alone can be trusted differs too much between categories for one fixed weight.
 */
export function calibrate({ weights }: Prior, evidence: Evidence): void {
  const scores = scoreSentences(evidence, weights);
  const unmatched = FEATURES.indexOf("unmatched");
  const ofUnmatched = scores.filter((_, row) => evidence.features[row * FEATURES.length + unmatched] === 1);
  const most = Math.max(
    MOST_UNMATCHED.ofMatched * evidence.patterns.size,
    MOST_UNMATCHED.ofAll * scores.length,
  );
  const last = topPositions(ofUnmatched, Math.ceil(most)).at(-1);
  if (last !== undefined) weights.features.unmatched -= Math.max(0, ofUnmatched[last] - THRESHOLD);
}
