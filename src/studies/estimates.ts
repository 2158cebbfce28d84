/** Precision and recall from a stratified sample, with 95% intervals. */

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** The matched or the unmatched documents of a category. */
export interface Stratum {
  documents: number;
  /** Sampled documents that the judges decided. */
  decided: number;
  /** Those of them that do belong to the category. */
  relevant: number;
}

const Z = 1.959963984540054;

/** The share of a stratum that is relevant: Wilson's interval, narrowed for sampling without replacement. */
export function estimateShare({ documents, decided, relevant }: Stratum): Estimate | null {
  if (decided === 0) return null;
  const value = relevant / decided;
  if (decided >= documents) return { value, low: value, high: value };
  const size = (decided * (documents - 1)) / (documents - decided);
  const pull = (Z * Z) / size;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * value * (1 - value) + (pull * pull) / 4) / (1 + pull);
  return { value, low: relevant === 0 ? 0 : centre - reach, high: relevant === decided ? 1 : centre + reach };
}

/** The relevant documents of a stratum. An empty one has none, for certain. */
function estimateTotal(stratum: Stratum): Estimate | null {
  const { documents } = stratum;
  const share = documents === 0 ? { value: 0, low: 0, high: 0 } : estimateShare(stratum);
  return (
    share && { value: share.value * documents, low: share.low * documents, high: share.high * documents }
  );
}

/** found / (found + missed), each scaled up from its own stratum. */
export function estimateRecall(matched: Stratum, unmatched: Stratum): Estimate | null {
  const found = estimateTotal(matched);
  const missed = estimateTotal(unmatched);
  if (!found || !missed || found.value + missed.value === 0) return null;
  return {
    value: found.value / (found.value + missed.value),
    low: leastShare(found, missed),
    high: 1 - leastShare(missed, found),
  };
}

/**
 * The lower limit of a / (a + b), by recovering variances from the two intervals (MOVER): the share s
 * at which the lower limit of (1 - s)a - sb reaches zero.
 */
function leastShare(a: Estimate, b: Estimate): number {
  const lowerLimit = (share: number): number =>
    (1 - share) * a.value -
    share * b.value -
    Math.hypot((1 - share) * (a.value - a.low), share * (b.high - b.value));
  if (a.low > 0 && b.high === 0) return 1;
  let [below, above] = [0, 1];
  while (above - below > 1e-12) {
    const middle = (below + above) / 2;
    if (lowerLimit(middle) > 0) below = middle;
    else above = middle;
  }
  return below;
}
