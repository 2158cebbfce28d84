/** The statistics of one rated set on one model. */

import type { PairScore, TermPair } from "../measures/measure.js";
import { blend } from "../measures/mix.js";
import type { Term } from "../model/terms.js";
import { type Interval, pearson, percentileInterval, ranks, spearman } from "../numeric/correlation.js";
import { topPositions } from "../numeric/order.js";
import { type Agreement, agreement, CORRELATIONS, fillMissing, orNull } from "./agreement.js";
import { bootstrap, conceptResampler, type PairedTest, pairedTest } from "./bootstrap.js";
import type { CheckedPlan, TrialName } from "./plan.js";
import { LEAST_PAIRS } from "./rated.js";

export type Method = Pick<CheckedPlan, "correlation" | "missing" | "resamples">;

export interface ScoredSet extends TrialName {
  pairs: readonly TermPair[];
  ratings: readonly number[];
  together: readonly number[];
  /** By measure, in the plan's order. */
  scores: ReadonlyMap<string, readonly PairScore[]>;
}

export interface Trial extends TrialName {
  /** Some concept is in several pairs, so there are figures from resampling by concept too. */
  sharesConcepts: boolean;
  /** `conceptInterval` is of the plan's correlation. */
  results: ({ measure: string; conceptInterval: Interval | null } & Agreement)[];
  /** On only the pairs that every measure scores. */
  covered: { pairs: number; results: { measure: string; pearson: number | null; spearman: number | null }[] };
  differences: Difference[];
  /** For each mix, its correlation at each γ. */
  curves: { measure: string; points: { gamma: number; correlation: number | null }[] }[];
  /** For each measure, the pairs whose rank is furthest from the one that people gave them. */
  worst: WorstPair[];
  /** In the set's order. Distances are negated, and `scores` are in the order of `results`. */
  pairs: { a: Term; b: Term; rating: number; together: number; scores: (number | null)[] }[];
}

/** One measure's correlation less another's. */
export interface Difference {
  measure: string;
  other: string;
  difference: number | null;
  byPair: PairedTest;
  byConcept: PairedTest | null;
}

export interface WorstPair {
  measure: string;
  /** Its position in `pairs`. */
  pair: number;
  /** Among the pairs that the measure scores; 1 is the most alike. */
  ratingRank: number;
  scoreRank: number;
}

export const GAMMAS: readonly number[] = Array.from({ length: 21 }, (_, step) => step / 20);
const WORST_PAIRS = 8;

/** `draws` has, for each measure, its correlation in each resample of the pairs. */
export function analyseTrial(scored: ScoredSet, method: Method): { trial: Trial; draws: number[][] } {
  const { model, set, pairs, ratings, together } = scored;
  const correlate = CORRELATIONS[method.correlation];
  const drawConcepts = conceptResampler(pairs);
  const columns = [...scored.scores].map(([measure, results]) => {
    const scores = results.map(({ score }) => score);
    const [filled] = fillMissing(scores, ratings, method.missing);
    const byPair = bootstrap(filled, ratings, correlate, undefined, method.resamples);
    const byConcept = drawConcepts && bootstrap(filled, ratings, correlate, drawConcepts, method.resamples);
    return { measure, scores, overall: correlate(filled, ratings), byPair, byConcept };
  });
  const trial: Trial = {
    model,
    set,
    sharesConcepts: drawConcepts !== undefined,
    results: columns.map(({ measure, scores, byConcept }) => ({
      measure,
      ...agreement(scores, ratings, method.missing, method.resamples),
      conceptInterval: percentileInterval(byConcept ?? []),
    })),
    covered: onCoveredPairs(columns, ratings),
    differences: columns.flatMap((first, at) =>
      columns.slice(at + 1).map((second) => ({
        measure: first.measure,
        other: second.measure,
        difference: orNull(first.overall - second.overall),
        byPair: pairedTest(first.byPair, second.byPair),
        byConcept: first.byConcept && second.byConcept ? pairedTest(first.byConcept, second.byConcept) : null,
      })),
    ),
    curves: [...scored.scores]
      .filter(([, results]) => results.some(({ gamma }) => gamma !== undefined))
      .map(([measure, results]) => ({
        measure,
        points: GAMMAS.map((gamma) => ({
          gamma,
          correlation: orNull(
            correlate(
              ...fillMissing(
                remix(results, () => gamma),
                ratings,
                method.missing,
              ),
            ),
          ),
        })),
      })),
    worst: columns.flatMap(({ measure, scores }) => worstPairs(measure, scores, ratings)),
    pairs: pairs.map(([a, b], at) => ({
      a: a.term,
      b: b.term,
      rating: ratings[at],
      together: together[at],
      scores: columns.map(({ scores }) => scores[at]),
    })),
  };
  return { trial, draws: columns.map(({ byPair }) => byPair) };
}

/** A mix's scores at another γ, which may differ from one position to the next. */
export function remix(results: readonly PairScore[], gammaAt: (at: number) => number): (number | null)[] {
  return results.map(({ score, paradigmatic, syntagmatic }, at) =>
    paradigmatic === undefined || syntagmatic === undefined
      ? score
      : blend(gammaAt(at), paradigmatic, syntagmatic),
  );
}

function onCoveredPairs(
  columns: readonly { measure: string; scores: (number | null)[] }[],
  ratings: readonly number[],
): Trial["covered"] {
  const covered = [...ratings.keys()].filter((at) => columns.every(({ scores }) => scores[at] !== null));
  const used = covered.length < LEAST_PAIRS ? [] : covered;
  const y = used.map((at) => ratings[at]);
  return {
    pairs: covered.length,
    results: columns.map(({ measure, scores }) => {
      const x = used.map((at) => scores[at] as number);
      return { measure, pearson: orNull(pearson(x, y)), spearman: orNull(spearman(x, y)) };
    }),
  };
}

function worstPairs(
  measure: string,
  scores: readonly (number | null)[],
  ratings: readonly number[],
): WorstPair[] {
  const positions = [...scores.keys()].filter((at) => scores[at] !== null);
  const [scoreRanks, ratingRanks] = fillMissing(scores, ratings, "drop").map((values) =>
    ranks(values.map((value) => -value)),
  );
  const gaps = scoreRanks.map((rank, at) => Math.abs(rank - ratingRanks[at]));
  return topPositions(gaps, WORST_PAIRS, 0).map((at) => ({
    measure,
    pair: positions[at],
    ratingRank: ratingRanks[at],
    scoreRank: scoreRanks[at],
  }));
}
