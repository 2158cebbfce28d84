/** Latent Dirichlet allocation (Blei et al. 2003), fitted by collapsed Gibbs sampling. */

import type { Model } from "../../model/model.js";
import type { SparseMatrix } from "../../numeric/product.js";
import { seededRandom } from "../../numeric/random.js";
import { forEachShared, type SparseRow } from "../../numeric/sparse.js";
import type { Measure } from "../measure.js";
import { divergenceAt, total } from "./baseline.js";
import { latentMeasure } from "./latent.js";

/** The priors of a document's topics and of a topic's contexts. */
const ALPHA = 0.1;
const BETA = 0.01;
const SWEEPS = 60;
/** Mentions times topics in one sweep. It bounds the time of the fit. */
const MOST_SWEEP_STEPS = 50_000_000;
const INFERENCE_ROUNDS = 5;

export function ldaMeasure(model: Model, topics: number = 100): Promise<Measure> {
  return latentMeasure(model, { name: "lda", fit, weigh: (count) => count, norm: total, compare }, topics);
}

/** One less the Jensen-Shannon divergence. Every term has some share of every topic. */
function compare(a: SparseRow, b: SparseRow): number {
  let divergence = 0;
  forEachShared(a, b, (_, p, q) => {
    divergence += divergenceAt(p, q);
  });
  return 1 - divergence;
}

/** P(topic | document) for every document. */
function fit(counts: SparseMatrix, sample: readonly number[], topics: number): Float32Array {
  const likelihoods = sampleTopics(
    mentionsOf(counts, sample, MOST_SWEEP_STEPS / topics),
    counts.columns,
    topics,
  );
  const shares = new Float32Array((counts.offsets.length - 1) * topics);
  for (let row = 0; row + 1 < counts.offsets.length; row++) {
    const [start, end] = [counts.offsets[row], counts.offsets[row + 1]];
    const document = { ids: counts.ids.subarray(start, end), values: counts.values.subarray(start, end) };
    if (end > start) shares.set(inferTopics(document, likelihoods, topics), row * topics);
  }
  return shares;
}

/** For each of the first documents of the sample, its contexts, each as often as it occurs. */
function mentionsOf(
  { offsets, ids, values }: SparseMatrix,
  sample: readonly number[],
  most: number,
): Uint32Array[] {
  const documents: Uint32Array[] = [];
  let left = Math.floor(most);
  for (const row of sample) {
    const mentions: number[] = [];
    for (let cell = offsets[row]; cell < offsets[row + 1]; cell++)
      for (let copy = 0; copy < values[cell] && left > 0; copy++, left--) mentions.push(ids[cell]);
    if (mentions.length > 0) documents.push(Uint32Array.from(mentions));
  }
  return documents;
}

/** P(context | topic): for each context, one number a topic. */
function sampleTopics(documents: readonly Uint32Array[], contexts: number, topics: number): Float32Array {
  const random = seededRandom("lda");
  const ofContext = new Int32Array(contexts * topics);
  const ofTopic = new Int32Array(topics);
  const ofDocument = new Int32Array(topics);
  /** The part of a topic's chance that is the same for all the contexts of a document. */
  const factors = new Float64Array(topics);
  const cumulative = new Float64Array(topics);
  const count = (context: number, topic: number, change: number): void => {
    ofContext[context * topics + topic] += change;
    ofTopic[topic] += change;
    ofDocument[topic] += change;
    factors[topic] = (ofDocument[topic] + ALPHA) / (ofTopic[topic] + contexts * BETA);
  };
  const assignments = documents.map((mentions) => new Uint16Array(mentions.length));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [document, mentions] of documents.entries()) {
      const assigned = assignments[document];
      // In the first sweep no mention has a topic yet.
      ofDocument.fill(0);
      if (sweep > 0) for (const topic of assigned) ofDocument[topic]++;
      for (let topic = 0; topic < topics; topic++) count(0, topic, 0);
      for (let at = 0; at < mentions.length; at++) {
        if (sweep > 0) count(mentions[at], assigned[at], -1);
        const start = mentions[at] * topics;
        let sum = 0;
        for (let topic = 0; topic < topics; topic++) {
          sum += factors[topic] * (ofContext[start + topic] + BETA);
          cumulative[topic] = sum;
        }
        assigned[at] = firstAbove(cumulative, random() * sum);
        count(mentions[at], assigned[at], 1);
      }
    }
  }
  return Float32Array.from(
    ofContext,
    (times, at) => (times + BETA) / (ofTopic[at % topics] + contexts * BETA),
  );
}

function firstAbove(rising: Float64Array, value: number): number {
  let low = 0;
  for (let high = rising.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (rising[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** A document's shares of the fixed topics, by expectation-maximisation. */
function inferTopics(
  { ids, values }: Pick<SparseMatrix, "ids" | "values">,
  likelihoods: Float32Array,
  topics: number,
): Float64Array {
  const weights = new Float64Array(topics).fill(1);
  const gains = new Float64Array(topics);
  for (let round = 0; round < INFERENCE_ROUNDS; round++) {
    gains.fill(0);
    for (let cell = 0; cell < ids.length; cell++) {
      const start = ids[cell] * topics;
      let sum = 0;
      for (let topic = 0; topic < topics; topic++) sum += weights[topic] * likelihoods[start + topic];
      const scale = values[cell] / sum;
      for (let topic = 0; topic < topics; topic++) gains[topic] += scale * likelihoods[start + topic];
    }
    for (let topic = 0; topic < topics; topic++) weights[topic] = weights[topic] * gains[topic] + ALPHA;
  }
  const sum = total(weights);
  return weights.map((weight) => weight / sum);
}
