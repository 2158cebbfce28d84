/** The paper's future work: a γ for each pair, from its counts. */

import { expectedTogether, type Meeting } from "./meetings.js";

/** The two fitted constants of `adaptive`. */
export interface AdaptiveWeights {
  /** The weight of the syntagmatic side where the counts are ample, from 0 to 1. */
  syntagmatic: number;
  /** The documents, shared or expected to be, at which it has half that weight. */
  halfEvidence: number;
}

export const DEFAULT_WEIGHTS: Readonly<AdaptiveWeights> = { syntagmatic: 0.35, halfEvidence: 0.5 };

/** Two rare terms would not meet even if related, so their not meeting is no evidence, and contexts decide. */
export function pairGamma(meeting: Meeting, { syntagmatic, halfEvidence }: AdaptiveWeights): number {
  const evidence = meeting.together + expectedTogether(meeting);
  return evidence === 0 ? 1 : 1 - (syntagmatic * evidence) / (evidence + halfEvidence);
}
