/** The formulas of `adaptive`: its two sides, and a γ for each pair. docs/methods/similarity.md explains them. */

import { blend } from "./mix.js";
import { bothOccur, expectedTogether, type PairCounts } from "./pair-counts.js";

/** What `adaptive` knows of a pair. */
export interface AdaptiveEvidence {
  counts: PairCounts;
  isSameTerm: boolean;
  /** The cosine of the terms' document vectors. */
  topic: number;
  /** The cosine of their slot vectors, or of the document vectors if a term has none. */
  slots: number;
  /** The steps between them in the dictionary's hierarchy, or Infinity. */
  steps: number;
  /** How many of the two are concepts. */
  concepts: number;
  /** How often the terms recur within a document, where a typical word has 1. */
  recurrence: number;
}

/** What `tune` fits. */
export interface AdaptiveWeights {
  /** The weight of shared documents in the syntagmatic side where the counts are ample. With no counts it is half of that. */
  syntagmatic: number;
  /** The documents, shared or expected to be, at which that weight is midway. */
  halfEvidence: number;
  /** One γ for all pairs, in place of one for each. */
  gamma?: number;
}

export const DEFAULT_WEIGHTS: Readonly<AdaptiveWeights> = { syntagmatic: 0.45, halfEvidence: 0.5 };

/** Cosines and association are raised to this power: people tell weak relations apart more finely than strong ones. */
const CURVE = 0.75;
/** Keeps two rare terms that share one document by chance from counting as strongly tied. */
const PRIOR_DOCUMENTS = 0.3;
const SLOTS_SHARE = 0.6;
/** The share of the way to 1 that the paradigmatic side would rise for concepts no steps apart. */
const KINSHIP_SHARE = 0.8;
/** γ for terms that never recur in a document, its fall for each unit of recurrence, and its least. */
const GAMMA = { most: 0.8, slope: 0.25, least: 0.1 };
/** People rate two of the dictionary's concepts mostly by their subject. */
const CONCEPTS_DIVISOR = 3;
/** The rarer term's documents at which its slots are half trusted. */
const HALF_TRUSTED = 20;

/** Whether the terms are the same kind of thing: they fill the same slots, on the same subject, or are kin in the dictionary. */
export function paradigmaticOf({ isSameTerm, topic, slots, steps }: AdaptiveEvidence): number {
  if (isSameTerm) return 1;
  const usage = blend(SLOTS_SHARE, curved(slots), curved(topic));
  return usage + KINSHIP_SHARE * (2 / (2 + steps)) * (1 - usage);
}

/** Whether they go together. Two rare terms may share no document even if related, so their subjects then count for more. */
export function syntagmaticOf(
  { isSameTerm, topic, counts }: AdaptiveEvidence,
  weights: AdaptiveWeights,
): number {
  if (isSameTerm) return 1;
  const evidence = counts.together + expectedTogether(counts);
  const trust = evidence === 0 ? 0 : evidence / (evidence + weights.halfEvidence);
  return blend((weights.syntagmatic * (1 + trust)) / 2, association(counts), curved(topic));
}

/** A term that recurs is its documents' subject, and is known by them. A general word is known by its slots. */
export function gammaOf(
  { counts, concepts, recurrence }: AdaptiveEvidence,
  weights: AdaptiveWeights,
): number {
  const rarer = Math.min(counts.a, counts.b);
  const generality = Math.max(GAMMA.least, GAMMA.most - GAMMA.slope * recurrence);
  return (
    weights.gamma ?? (generality * rarer) / (rarer + HALF_TRUSTED) / (concepts === 2 ? CONCEPTS_DIVISOR : 1)
  );
}

/** Smoothed, normalised PMI, from 0 to 1. */
export function association(counts: PairCounts): number {
  if (!bothOccur(counts)) return 0;
  const together = counts.together + PRIOR_DOCUMENTS;
  const pmi = Math.log(together / (expectedTogether(counts) + PRIOR_DOCUMENTS));
  return pmi > 0 ? curved(pmi / Math.log((counts.documents + PRIOR_DOCUMENTS) / together)) : 0;
}

function curved(value: number): number {
  return Math.min(1, Math.max(0, value)) ** CURVE;
}
