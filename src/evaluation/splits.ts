/** The paper's table: γ is trained on one trial and tested on another. */

import { topPositions } from "../numeric/order.js";
import { CORRELATIONS, fillMissing, orNull } from "./agreement.js";
import { bootstrap, conceptResampler, type PairedTest, pairedTest } from "./bootstrap.js";
import type { TrialName } from "./plan.js";
import { pairKey } from "./rated.js";
import { type Method, remix, type ScoredSet, type Trial } from "./trial.js";

export interface Split {
  train: TrialName;
  test: TrialName;
  /** The test pairs that are training pairs too. */
  overlap: number;
  /** The correlation of `ppmi` on the test pairs. */
  ppmi: number | null;
  results: {
    measure: string;
    /** The best on the training pairs. */
    gamma: number;
    trained: number | null;
    tested: number | null;
    /** Of `tested` less `ppmi`, resampled by concept where pairs share concepts. */
    againstPpmi: PairedTest;
  }[];
}

export interface SplitInputs {
  train: Trial;
  test: ScoredSet;
  /** The training set as the test's model understands it. */
  trainingPairs: ScoredSet["pairs"];
  ppmi: readonly (number | null)[];
}

export function analyseSplit({ train, test, trainingPairs, ppmi }: SplitInputs, method: Method): Split {
  const correlate = CORRELATIONS[method.correlation];
  const draw = conceptResampler(test.pairs);
  const onTest = (scores: readonly (number | null)[]): { value: number | null; draws: number[] } => {
    const [x, y] = fillMissing(scores, test.ratings, method.missing);
    return { value: orNull(correlate(x, y)), draws: bootstrap(x, y, correlate, draw, method.resamples) };
  };
  const baseline = onTest(ppmi);
  const seen = new Set(trainingPairs.map(pairKey));
  return {
    train: { model: train.model, set: train.set },
    test: { model: test.model, set: test.set },
    overlap: test.pairs.filter((pair) => seen.has(pairKey(pair))).length,
    ppmi: baseline.value,
    results: train.curves.flatMap(({ measure, points }) =>
      topPositions(
        points.map(({ correlation }) => correlation ?? -Infinity),
        1,
      ).map((best) => {
        const { gamma, correlation: trained } = points[best];
        const { value, draws } = onTest(remix(test.scores.get(measure) ?? [], () => gamma));
        return { measure, gamma, trained, tested: value, againstPpmi: pairedTest(draws, baseline.draws) };
      }),
    ),
  };
}

/** Every two trials that differ in their model or in their set, but not in both. */
export function usualSplits(trials: readonly TrialName[]): { train: TrialName; test: TrialName }[] {
  return trials.flatMap((test) =>
    trials
      .filter(({ model, set }) => (model === test.model) !== (set === test.set))
      .map((train) => ({ train, test })),
  );
}

export function describeTrial({ model, set }: TrialName): string {
  return `${set} on ${model}`;
}
