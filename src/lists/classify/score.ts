/** The log-odds that a sentence tells of a category's event: a weighted sum of what is known of it. */

import type { Feature, Weights, WordValues } from "../classifier.js";
import type { List } from "../entry.js";
import { Hit, type SentenceTable, Sign } from "./sentence-table.js";

/** In the order of a row of `Evidence.features`. */
export const FEATURES: readonly Feature[] = [
  "unmatched",
  "counts",
  "doubted",
  "negated",
  "likeness",
  "nextLikeness",
  "association",
  "nextAssociation",
  "restOfNote",
  "writer",
  "reader",
  "supposing",
  "negation",
  "past",
  "question",
  "length",
];
const [LIKENESS, REST_OF_NOTE, FIRST_SIGN, LENGTH] = (
  ["likeness", "restOfNote", "writer", "length"] as const
).map((name) => FEATURES.indexOf(name));
const SIGNS: readonly number[] = Object.values(Sign);
/** The feature of each `Hit`. */
const OF_HIT: readonly number[] = (["unmatched", "negated", "doubted", "counts"] as const).map((name) =>
  FEATURES.indexOf(name),
);

/**
 * A sentence counts from this probability on. A table's F measure gains from any sentence whose probability is over
 * half of that F, so the threshold lies below one half.
 */
const LEAST_PROBABILITY = 0.3;
export const THRESHOLD: number = Math.log(LEAST_PROBABILITY / (1 - LEAST_PROBABILITY));

/** A matched sentence has the category's words whether or not it tells of the event, so they count for this much. */
const WORDS_OF_MATCHED = 0.35;
const USUAL_WORDS = 11;

/** What one category's classifier reads of a table's sentences. */
export interface Evidence {
  table: SentenceTable;
  /** A row of `FEATURES` for each sentence. */
  features: Float32Array;
  /** What each sentence's sum of word weights is multiplied by. It falls with the sentence's length. */
  scales: Float32Array;
  /** The patterns that count in each sentence that has any, as their words. */
  patterns: Map<number, Set<string>>;
}

export function gatherEvidence(
  table: SentenceTable,
  list: List,
  category: string,
  values: WordValues,
): Evidence {
  const { words, offsets, signs, hits } = table;
  const { likeness, association, rarity } = typedValues(values);
  const states = new Uint8Array(signs.length);
  const patterns = new Map<number, Set<string>>();
  for (let at = 0; at < hits.length; at += 3) {
    const entry = list.accepted[hits[at + 1]];
    if (entry.category !== category) continue;
    const [sentence, hit] = [hits[at], hits[at + 2]];
    states[sentence] = Math.max(states[sentence], hit);
    if (hit === Hit.counts)
      patterns.set(sentence, (patterns.get(sentence) ?? new Set<string>()).add(entry.words.join(" ")));
  }
  const features = new Float32Array(signs.length * FEATURES.length);
  const [scales, topical] = [new Float32Array(signs.length), new Float32Array(signs.length)];
  for (let sentence = 0, row = 0; sentence < signs.length; sentence++, row += FEATURES.length) {
    let alike = 0;
    let nextAlike = 0;
    let associated = 0;
    let nextAssociated = 0;
    let squares = 0.5;
    for (let at = offsets[sentence], end = offsets[sentence + 1]; at < end; at++) {
      const word = words[at];
      squares += rarity[word] * rarity[word];
      if (likeness[word] > nextAlike) {
        nextAlike = Math.min(alike, likeness[word]);
        alike = Math.max(alike, likeness[word]);
      }
      if (association[word] > nextAssociated) {
        nextAssociated = Math.min(associated, association[word]);
        associated = Math.max(associated, association[word]);
      }
    }
    const share = states[sentence] === Hit.none ? 1 : WORDS_OF_MATCHED;
    features[row + OF_HIT[states[sentence]]] = 1;
    features[row + LIKENESS] = share * alike;
    features[row + LIKENESS + 1] = share * nextAlike;
    features[row + LIKENESS + 2] = share * associated;
    features[row + LIKENESS + 3] = share * nextAssociated;
    for (let sign = 0; sign < SIGNS.length; sign++)
      features[row + FIRST_SIGN + sign] = signs[sentence] & SIGNS[sign] ? 1 : 0;
    features[row + LENGTH] = Math.log((offsets[sentence + 1] - offsets[sentence] + 1) / USUAL_WORDS);
    scales[sentence] = share / Math.sqrt(squares);
    topical[sentence] = alike * alike * alike;
  }
  addRestOfNote(features, topical, table.notes);
  return { table, features, scales, patterns };
}

const typed = new WeakMap<WordValues, Record<keyof WordValues, Float32Array>>();

/** Typed arrays make the loop over all words twice as fast. */
function typedValues(values: WordValues): Record<keyof WordValues, Float32Array> {
  const arrays = typed.get(values) ?? {
    likeness: new Float32Array(values.likeness),
    association: new Float32Array(values.association),
    rarity: new Float32Array(values.rarity),
  };
  typed.set(values, arrays);
  return arrays;
}

/** How much the note's other sentences are on the category's topic. */
function addRestOfNote(features: Float32Array, topical: Float32Array, notes: Uint32Array): void {
  for (let first = 0, end = 0; first < notes.length; first = end) {
    let sum = 0;
    for (; end < notes.length && notes[end] === notes[first]; end++) sum += topical[end];
    for (let sentence = first; sentence < end; sentence++) {
      const others = Math.max(0, sum - topical[sentence]) / Math.sqrt(end - first);
      features[sentence * FEATURES.length + REST_OF_NOTE] = Math.min(1, Math.sqrt(others));
    }
  }
}

/** Each sentence's log-odds. */
export function scoreSentences(
  { table: { words, offsets }, features, scales, patterns }: Evidence,
  weights: Weights,
): Float32Array {
  const ofFeatures = Float64Array.from(FEATURES, (name) => weights.features[name]);
  const ofWords = weights.words;
  const scores = new Float32Array(scales.length);
  for (let sentence = 0, cell = 0; sentence < scores.length; sentence++) {
    let sum = 0;
    for (let at = offsets[sentence], end = offsets[sentence + 1]; at < end; at++) sum += ofWords[words[at]];
    sum *= scales[sentence];
    for (let feature = 0; feature < ofFeatures.length; feature++)
      sum += ofFeatures[feature] * features[cell++];
    scores[sentence] = sum;
  }
  for (const [sentence, found] of patterns)
    for (const [pattern, weight] of weights.patterns) if (found.has(pattern)) scores[sentence] += weight;
  return scores;
}

const MOST_WORDS_SHOWN = 3;

/** Of some words, the positions of those that speak most for the category, rising. */
export function weightiestWords(
  words: readonly (number | undefined)[],
  values: WordValues,
  weights: Weights,
): number[] {
  const { likeness, association } = weights.features;
  const support = words.map((word, at) =>
    word === undefined || words.indexOf(word) < at
      ? -Infinity
      : likeness * values.likeness[word] + association * values.association[word] + weights.words[word] / 3,
  );
  const least = Math.max(...support) / 2;
  const best = [...support.keys()]
    .sort((a, b) => support[b] - support[a] || a - b)
    .slice(0, MOST_WORDS_SHOWN);
  return best.filter((at, rank) => rank === 0 || support[at] > least).sort((a, b) => a - b);
}
