/** Pairs with people's ratings, as every kind of evaluation reads them. */

import { MedsemError, type Warn } from "../errors.js";
import type { TermPair } from "../measures/measure.js";
import { fittedPairs } from "../measures/tuning.js";
import type { Model } from "../model/model.js";
import { hashText } from "../numeric/random.js";
import { type GivenPair, loadPairs, type Pairs } from "../queries/score.js";
import { counted } from "../wording.js";

export interface RatingOptions {
  /** The column of ratings, where the file has several. */
  scoreColumn?: string;
  /** The ratings are distances: smaller means more alike. */
  distance?: boolean;
  encoding?: string;
  onWarning?: Warn;
}

export interface RatedSet {
  pairs: readonly GivenPair[];
  /** Larger means more alike: distances are negated. */
  ratings: number[];
}

export const LEAST_PAIRS: number = 3;
const STRONGLY_NEGATIVE = -0.3;

export async function loadRated(source: Pairs, options: RatingOptions): Promise<RatedSet> {
  const pairs = await loadPairs(source, { ...options, rated: true });
  if (pairs.length < LEAST_PAIRS) {
    const message = `A correlation needs ${LEAST_PAIRS} rated pairs or more, not ${pairs.length}. Add some.`;
    throw new MedsemError("bad-input", message, typeof source === "string" ? { file: source } : undefined);
  }
  return { pairs, ratings: pairs.map(({ rating }) => (options.distance ? -1 : 1) * (rating as number)) };
}

/** The same for two pairs of the same terms, in either order. */
export function pairKey(pair: TermPair): string {
  return pair
    .map(({ key }) => key)
    .sort()
    .join("\n");
}

/** Some measure disagrees strongly with the ratings and none agrees, as when distances are taken for likeness. */
export function seemsReversed(correlations: readonly (number | null)[]): boolean {
  const values = correlations.map((value) => value ?? 0);
  return Math.min(...values) < STRONGLY_NEGATIVE && Math.max(...values) < -STRONGLY_NEGATIVE;
}

export function reversalNote({ distance }: RatingOptions): string {
  const advice = distance
    ? "If larger ratings mean more alike, leave --distance out."
    : "If the ratings are distances, add --distance.";
  return `The correlation is strongly negative. ${advice}`;
}

/** A warning if the measure's saved tuning was fitted to some of these pairs. */
export function tuningNote(model: Model, measure: string, pairs: readonly TermPair[]): string | undefined {
  if (measure !== "te" && measure !== "adaptive") return undefined;
  const fitted = fittedPairs(model, measure);
  const seen = pairs.filter((pair) => fitted.has(hashText(pairKey(pair)))).length;
  if (seen === 0) return undefined;
  return `${measure} was tuned on ${seen} of these ${counted(pairs.length, "pair")}, so its figures flatter it. \`medsem tune --reset\` undoes the tuning.`;
}
