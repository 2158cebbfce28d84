/** Logistic regression on judged sentences, held close to the prior's weights. */

import { addScaled, dot } from "../../../numeric/dense.js";
import type { Weights } from "../../classifier.js";
import { type Evidence, FEATURES, scoreSentences } from "../../classify/score.js";
import { learn } from "../kernel-logistic.js";
import { vectorAt } from "../patterns/space.js";
import { PRIORS, type Prior, rounded, type Topics } from "./prior.js";

/** How far verdicts are expected to move the weight of one word, of a direction among the words' topics, and of one pattern. */
const SPREADS = { word: 3, topic: 4, pattern: 0.8 };

/** A judged sentence of the evidence. */
export interface JudgedRow {
  row: number;
  accepted: boolean;
}

/** A sentence's inputs to the regression, each multiplied by its spread. */
interface Inputs {
  features: Float32Array;
  topic: Float32Array;
  words: Map<number, number>;
  patterns: ReadonlySet<string>;
}

/** There are far fewer verdicts than weights, so it solves for one coefficient a verdict, and sums the weights from those. */
export function fitWeights(
  evidence: Evidence,
  judged: readonly JudgedRow[],
  prior: Prior,
  topics: Topics,
): Weights {
  const inputs = judged.map(({ row }) => inputsOf(evidence, row, prior, topics));
  const scores = scoreSentences(evidence, prior.weights);
  const coefficients = learn(
    judged.map(({ row, accepted }) => ({ accepted, prior: scores[row], weight: 1 })),
    inputs.map((one) => Float64Array.from(inputs, (other) => product(one, other))),
  );
  const [features, topic] = [new Float32Array(FEATURES.length), new Float32Array(topics.width)];
  const own = new Float64Array(topics.words.length);
  const patterns = new Map<string, number>();
  for (const [at, coefficient] of coefficients.entries()) {
    addScaled(features, coefficient, inputs[at].features);
    addScaled(topic, coefficient * SPREADS.topic, inputs[at].topic);
    for (const [word, value] of inputs[at].words) own[word] += coefficient * SPREADS.word * value;
    for (const pattern of inputs[at].patterns)
      patterns.set(pattern, (patterns.get(pattern) ?? 0) + coefficient * SPREADS.pattern ** 2);
  }
  const ofFeatures = FEATURES.map((name, at) => [
    name,
    prior.weights.features[name] + PRIORS[name][1] * features[at],
  ]);
  const ofWords = prior.weights.words.map(
    (weight, word) => weight + prior.values.rarity[word] * (own[word] + dot(vectorAt(topics, word), topic)),
  );
  return { features: Object.fromEntries(ofFeatures), words: rounded(ofWords), patterns: [...patterns] };
}

function inputsOf(
  { table, features, scales, patterns }: Evidence,
  row: number,
  { values }: Prior,
  topics: Topics,
): Inputs {
  const words = new Map<number, number>();
  const topic = new Float32Array(topics.width);
  for (const word of table.words.subarray(table.offsets[row], table.offsets[row + 1])) {
    const value = scales[row] * values.rarity[word];
    words.set(word, SPREADS.word * value);
    addScaled(topic, SPREADS.topic * value, vectorAt(topics, word));
  }
  return {
    features: Float32Array.from(
      FEATURES,
      (name, at) => PRIORS[name][1] * features[row * FEATURES.length + at],
    ),
    topic,
    words,
    patterns: patterns.get(row) ?? new Set(),
  };
}

function product(a: Inputs, b: Inputs): number {
  let sum = dot(a.features, b.features) + dot(a.topic, b.topic);
  for (const [word, value] of a.words) sum += value * (b.words.get(word) ?? 0);
  for (const pattern of a.patterns) if (b.patterns.has(pattern)) sum += SPREADS.pattern ** 2;
  return sum;
}
