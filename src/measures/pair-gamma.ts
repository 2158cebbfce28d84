/** The paper's future work: a γ for each pair, from its counts. */

import { expectedTogether, type Meeting } from "./meetings.js";

/** The two weights of `adaptive` that `tune` fits. */
export interface AdaptiveWeights {
  /** The weight of the syntagmatic side where the counts are ample, from 0 to 1. With no counts it has half of that. */
  syntagmatic: number;
  /** The documents, shared or expected to be, at which the weight is midway. */
  halfEvidence: number;
}

export const DEFAULT_WEIGHTS: Readonly<AdaptiveWeights> = { syntagmatic: 0.4, halfEvidence: 0.5 };

/** Two rare terms might not meet even if related, so their not meeting says little, and contexts count for more. */
export function pairGamma(meeting: Meeting, { syntagmatic, halfEvidence }: AdaptiveWeights): number {
  const evidence = meeting.together + expectedTogether(meeting);
  const trust = evidence === 0 ? 0 : evidence / (evidence + halfEvidence);
  return 1 - (syntagmatic * (1 + trust)) / 2;
}
