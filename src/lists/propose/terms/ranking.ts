/** How likely a related term is to be accepted, given the verdicts so far. */

import type { TermPair } from "../../../measures/measure.js";
import { createMeasure } from "../../../measures/registry.js";
import type { Unit } from "../../../model/counts.js";
import type { Model } from "../../../model/model.js";
import type { ResolvedTerm } from "../../../model/terms.js";

export interface Verdicts {
  seed: ResolvedTerm;
  /** The seed first. */
  accepted: ResolvedTerm[];
  rejected: ResolvedTerm[];
}

/** The latest verdicts of each kind that steer a round. */
const MOST_ACCEPTED = 12;
const MOST_REJECTED = 40;

const WEIGHTS = {
  likeSeed: 0.2,
  likeAccepted: 0.1,
  implies: 0.25,
  type: 0.15,
  words: 0.05,
  unlikeRejected: 0.25,
};
/** Documents without the seed that every term is taken to have, so that one shared document proves little. */
const PRIOR_DOCUMENTS = 5;

export function steering({ seed, accepted, rejected }: Verdicts): Verdicts {
  return {
    seed,
    accepted: [seed, ...accepted.slice(1).slice(-MOST_ACCEPTED)],
    rejected: rejected.slice(-MOST_REJECTED),
  };
}

export function contentWords({ analyser }: Model, text: string): string[] {
  return analyser.forms(text).flatMap(({ content, word }) => (content ? word : []));
}

/**
 * From 0 to 1. A term gains by being like the seed or an accepted term, by bringing the seed with it into
 * documents, by being of a type that the judges accept, and by sharing the accepted terms' words. It loses by
 * being more like a rejected term than like any accepted one.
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
  // Measures differ in range.
  const scale = Math.max(Number.MIN_VALUE, ...toAccepted[0]);
  const nearest = (rows: readonly number[][], at: number): number =>
    Math.max(0, ...rows.map((row) => row[at])) / scale;
  const implies = await sharesWithSeed(model, candidates, verdicts.seed);
  const mostImplies = Math.max(Number.MIN_VALUE, ...implies);
  const acceptedWords = new Set(verdicts.accepted.flatMap(({ term }) => contentWords(model, term.input)));
  return candidates.map((candidate, at) => {
    const words = contentWords(model, candidate.term.name);
    const likeAccepted = nearest(toAccepted, at);
    return (
      (WEIGHTS.likeSeed * toAccepted[0][at]) / scale +
      WEIGHTS.likeAccepted * Math.min(1, likeAccepted) +
      (WEIGHTS.implies * implies[at]) / mostImplies +
      WEIGHTS.type * acceptanceOfType(model, candidate, verdicts) +
      (WEIGHTS.words * words.filter((word) => acceptedWords.has(word)).length) / Math.max(1, words.length) +
      WEIGHTS.unlikeRejected * Math.min(1, Math.max(0, 1 + likeAccepted - nearest(toRejected, at)))
    );
  });
}

/** The share of the judged terms of its type that were accepted, starting from a half. Plain phrases are one type. */
function acceptanceOfType(model: Model, candidate: ResolvedTerm, { accepted, rejected }: Verdicts): number {
  const typeOf = ({ unit }: ResolvedTerm): string | undefined =>
    unit?.field === "concepts" ? model.concepts.types(unit.ids[0]).join() : undefined;
  const type = typeOf(candidate);
  const [yes, no] = [accepted, rejected].map((terms) => terms.filter((term) => typeOf(term) === type).length);
  return (yes + 0.5) / (yes + no + 1);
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
