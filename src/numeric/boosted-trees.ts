/**
 * A classifier of gradient-boosted trees (Friedman 2001). Each tree asks the same question of every row at one
 * depth, so it is a short list of questions and a table of answers.
 */

import { type Random, seededRandom } from "./random.js";

export interface Tree {
  /** Whether a row's value of a feature is above a threshold. */
  questions: [feature: number, threshold: number][];
  /** What the tree adds to the log odds. Bit i of a leaf's number is the answer to question i. */
  leaves: number[];
}

export interface TrainingRows {
  /** One row after another. */
  values: Float32Array;
  /** 1 or 0 for each row. */
  labels: Uint8Array;
}

export interface BoostingOptions {
  trees: number;
  depth: number;
  /** The share of each tree's correction that is applied. */
  rate: number;
  onProgress?: (done: number) => void;
}

const BINS = 32;
/** Added to each leaf's curvature, so that a leaf with few rows stays near zero. */
const SHRINKAGE = 10;
/** A row whose error is below this joins a tree only by chance, and then weighs more. Most rows soon are. */
const SMALL_ERROR = 0.05;
const ROWS_FOR_THRESHOLDS = 20_000;

/** The probability of the label 1. */
export function predict(trees: readonly Tree[], row: ArrayLike<number>): number {
  let logOdds = 0;
  for (const { questions, leaves } of trees) {
    let leaf = 0;
    for (let depth = 0; depth < questions.length; depth++)
      if (Math.fround(row[questions[depth][0]]) > Math.fround(questions[depth][1])) leaf |= 1 << depth;
    logOdds += leaves[leaf];
  }
  return 1 / (1 + Math.exp(-logOdds));
}

/** Needs rows of both labels. The same rows always give the same trees. */
export function trainTrees({ values, labels }: TrainingRows, options: BoostingOptions): Tree[] {
  const features = Array.from({ length: values.length / labels.length }, (_, feature) =>
    binned(values, feature, labels.length),
  );
  const positives = labels.reduce((sum, label) => sum + label, 0);
  const trees: Tree[] = [{ questions: [], leaves: [Math.log(positives / (labels.length - positives))] }];
  const logOdds = new Float32Array(labels.length).fill(trees[0].leaves[0]);
  const random = seededRandom("trees");
  while (trees.length <= options.trees) {
    const { splits, leaves } = growTree(features, drawRows(logOdds, labels, random), options);
    const leafOf = new Uint8Array(labels.length);
    for (const [depth, [feature, bin]] of splits.entries()) {
      const { bins } = features[feature];
      for (let row = 0; row < bins.length; row++) leafOf[row] |= Number(bins[row] > bin) << depth;
    }
    for (let row = 0; row < leafOf.length; row++) logOdds[row] += leaves[leafOf[row]];
    const questions = splits.map(([feature, bin]): [number, number] => [
      feature,
      features[feature].thresholds[bin],
    ]);
    options.onProgress?.(trees.length / options.trees);
    trees.push({ questions, leaves });
  }
  return trees;
}

interface BinnedFeature {
  thresholds: number[];
  /** For each row, the number of thresholds that its value is above. */
  bins: Uint8Array;
}

/** Half of the thresholds part the rows evenly, and half the distinct values, for features that are mostly zero. */
function binned(values: Float32Array, feature: number, rows: number): BinnedFeature {
  const width = values.length / rows;
  const step = Math.ceil(rows / ROWS_FOR_THRESHOLDS);
  const sorted = Float32Array.from({ length: Math.ceil(rows / step) }, (_, at) => {
    return values[at * step * width + feature];
  }).sort();
  const quantiles = (list: ArrayLike<number>, power: number): number[] =>
    Array.from(
      { length: BINS / 2 },
      (_, at) => list[Math.floor(list.length * (1 - (1 - (2 * at) / BINS) ** power))],
    );
  const thresholds = [...new Set([...quantiles(sorted, 1), ...quantiles([...new Set(sorted)], 2)])].sort(
    (a, b) => a - b,
  );
  const bins = new Uint8Array(rows);
  for (let row = 0; row < rows; row++) {
    const value = values[row * width + feature];
    while (bins[row] < thresholds.length && value > thresholds[bins[row]]) bins[row]++;
  }
  return { thresholds, bins };
}

/** The rows that one tree learns from, with the slope and curvature of the loss at each. */
interface Drawn {
  rows: Uint32Array;
  errors: Float32Array;
  curvatures: Float32Array;
}

function drawRows(logOdds: Float32Array, labels: Uint8Array, random: Random): Drawn {
  const [rows, errors, curvatures]: number[][] = [[], [], []];
  for (let row = 0; row < labels.length; row++) {
    const probability = 1 / (1 + Math.exp(-logOdds[row]));
    const error = labels[row] - probability;
    const chance = Math.min(1, Math.abs(error) / SMALL_ERROR);
    if (random() >= chance) continue;
    rows.push(row);
    errors.push(error / chance);
    curvatures.push((probability * (1 - probability)) / chance);
  }
  return {
    rows: Uint32Array.from(rows),
    errors: Float32Array.from(errors),
    curvatures: Float32Array.from(curvatures),
  };
}

function growTree(
  features: readonly BinnedFeature[],
  drawn: Drawn,
  { depth, rate }: BoostingOptions,
): { splits: [feature: number, bin: number][]; leaves: number[] } {
  const { rows, errors, curvatures } = drawn;
  const columns = features.map(({ bins }) => {
    const column = new Uint8Array(rows.length);
    for (let at = 0; at < rows.length; at++) column[at] = bins[rows[at]];
    return column;
  });
  const leafOf = new Uint8Array(rows.length);
  const splits: [number, number][] = [];
  for (let level = 0; level < depth; level++) {
    const best = { gain: -1, feature: 0, bin: 0 };
    for (const [feature, column] of columns.entries()) {
      const gains = splitGains(column, leafOf, 2 ** level, drawn);
      for (let bin = 0; bin < features[feature].thresholds.length; bin++)
        if (gains[bin] > best.gain) Object.assign(best, { gain: gains[bin], feature, bin });
    }
    splits.push([best.feature, best.bin]);
    for (let at = 0; at < rows.length; at++)
      if (columns[best.feature][at] > best.bin) leafOf[at] |= 1 << level;
  }
  const [error, curvature] = [new Float64Array(2 ** depth), new Float64Array(2 ** depth)];
  for (let at = 0; at < rows.length; at++) {
    error[leafOf[at]] += errors[at];
    curvature[leafOf[at]] += curvatures[at];
  }
  return { splits, leaves: Array.from(error, (sum, leaf) => (rate * sum) / (curvature[leaf] + SHRINKAGE)) };
}

/** How far the loss would fall if every leaf were split above each bin. */
function splitGains(
  column: Uint8Array,
  leafOf: Uint8Array,
  leaves: number,
  { errors, curvatures }: Drawn,
): Float64Array {
  const stride = 2 * (BINS + 1);
  const sums = new Float64Array(leaves * stride);
  for (let at = 0; at < column.length; at++) {
    const cell = leafOf[at] * stride + 2 * column[at];
    sums[cell] += errors[at];
    sums[cell + 1] += curvatures[at];
  }
  const gains = new Float64Array(BINS);
  for (let first = 0; first < sums.length; first += stride) {
    for (let cell = first + 2; cell < first + stride; cell++) sums[cell] += sums[cell - 2];
    const [allError, allCurvature] = [sums[first + stride - 2], sums[first + stride - 1]];
    for (let bin = 0; bin < BINS; bin++) {
      const [error, curvature] = [sums[first + 2 * bin], sums[first + 2 * bin + 1]];
      gains[bin] +=
        error ** 2 / (curvature + SHRINKAGE) +
        (allError - error) ** 2 / (allCurvature - curvature + SHRINKAGE);
    }
  }
  return gains;
}
