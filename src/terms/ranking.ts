/** How likely a related term is to be accepted, given the verdicts so far. */

import type { TermPair } from "../measures/measure.js";
import { createMeasure } from "../measures/registry.js";
import type { Unit } from "../model/counts.js";
import type { Model } from "../model/model.js";
import type { ResolvedTerm } from "../model/terms.js";
import { contentWords } from "./leads.js";

export interface Verdicts {
  seed: ResolvedTerm;
  /** The seed first. */
  accepted: ResolvedTerm[];
  rejected: ResolvedTerm[];
}

const SEED_WEIGHT = 0.4;
const ACCEPTED_WEIGHT = 0.3;
const IMPLIES_WEIGHT = 0.2;
const WORDS_WEIGHT = 0.1;
const REJECTED_WEIGHT = 0.3;
/** Documents without the seed that every term is taken to have, so that one meeting proves little. */
const PRIOR_DOCUMENTS = 3;

/**
 * From 0 to 1. A term gains by being like the seed or an accepted term, by bringing the seed with it into
 * documents, and by sharing the accepted terms' words. It loses by being more like a rejected term.
 */
export async function rate(
  model: Model,
  candidates: readonly ResolvedTerm[],
  verdicts: Verdicts,
): Promise<number[]> {
  const measure = await createMeasure(model);
  const likeness = async (anchor: ResolvedTerm): Promise<number[]> => {
    const scores = await measure.score(candidates.map((candidate): TermPair => [anchor, candidate]));
    return scores.map(({ score }) => Math.max(0, score ?? 0));
  };
  const [toAccepted, toRejected]: number[][][] = [[], []];
  for (const anchor of verdicts.accepted) toAccepted.push(await likeness(anchor));
  for (const anchor of verdicts.rejected) toRejected.push(await likeness(anchor));
  // Measures differ in range, and a term is more like itself than any other is.
  const scale = Math.max(Number.MIN_VALUE, ...toAccepted[0]);
  const nearest = (rows: readonly number[][], at: number): number =>
    Math.min(1, Math.max(0, ...rows.map((row) => row[at])) / scale);
  const implies = await sharesWithSeed(model, candidates, verdicts.seed);
  const acceptedWords = new Set(verdicts.accepted.flatMap(({ term }) => contentWords(term.input)));
  return candidates.map(({ term }, at) => {
    const words = contentWords(term.name);
    const merit =
      (SEED_WEIGHT * toAccepted[0][at]) / scale +
      ACCEPTED_WEIGHT * nearest(toAccepted, at) +
      IMPLIES_WEIGHT * implies[at] +
      (WORDS_WEIGHT * words.filter((word) => acceptedWords.has(word)).length) / Math.max(1, words.length);
    return (merit + REJECTED_WEIGHT * (1 - nearest(toRejected, at))) / (1 + REJECTED_WEIGHT);
  });
}

/** Of the documents that hold each candidate, the share that also holds the seed. */
async function sharesWithSeed(
  model: Model,
  candidates: readonly ResolvedTerm[],
  { unit }: ResolvedTerm,
): Promise<number[]> {
  if (!unit) return candidates.map(() => 0);
  const together = await model.counts.together(candidates.map((candidate) => [unit, candidate.unit as Unit]));
  return candidates.map(({ term }, at) => together[at] / (term.documents + PRIOR_DOCUMENTS));
}
