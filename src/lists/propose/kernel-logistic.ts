/** Kernel logistic regression that corrects a prior score. */

export interface TrainingExample {
  accepted: boolean;
  /** The log-odds of a yes before any verdict. */
  prior: number;
  /** How much the verdict counts, up to 1. */
  weight: number;
}

const MOST_SWEEPS = 200;
const SETTLED = 1e-4;

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/**
 * One coefficient for each example: a candidate's log-odds are its prior plus Σ coefficient · kernel.
 * At the optimum a coefficient is its example's weighted error, which is solved for one example at a time.
 */
export function learn(examples: readonly TrainingExample[], kernel: readonly Float64Array[]): Float64Array {
  const coefficients = new Float64Array(examples.length);
  const logOdds = Float64Array.from(examples, ({ prior }) => prior);
  for (let sweep = 0, largestStep = 1; sweep < MOST_SWEEPS && largestStep > SETTLED; sweep++) {
    largestStep = 0;
    for (let at = 0; at < examples.length; at++) {
      const { accepted, weight } = examples[at];
      const row = kernel[at];
      const error = weight * (Number(accepted) - logistic(logOdds[at]));
      // The logistic's slope is at most 1/4, so this step cannot overshoot.
      const step = (error - coefficients[at]) / (1 + (weight * row[at]) / 4);
      coefficients[at] += step;
      for (let other = 0; other < row.length; other++) logOdds[other] += step * row[other];
      largestStep = Math.max(largestStep, Math.abs(step));
    }
  }
  return coefficients;
}
