/** A study's figures in words, the same on the command line and in the report. */

import { counted } from "../wording.js";
import type { Agreement } from "./agreement.js";
import type { Estimate, Stratum } from "./estimates.js";
import type { RoundSummary } from "./status.js";

export function formatShare(share: number | null): string {
  return share === null ? "n/a" : share.toFixed(2);
}

/** "0.84 (0.71 to 0.92)". */
export function formatEstimate(estimate: Estimate | null): string {
  if (!estimate) return "n/a";
  return `${formatShare(estimate.value)} (${formatShare(estimate.low)} to ${formatShare(estimate.high)})`;
}

/** "42 of 50". */
export function formatSample({ relevant, decided }: Stratum): string {
  return `${relevant} of ${decided}`;
}

export function formatAgreement({ kappa, items, unanimous }: Agreement): string {
  if (unanimous === null) return "nothing in a closed round has every judge's verdict";
  const agreed = `all agreed on ${Math.round(100 * unanimous)}%`;
  return `Fleiss' kappa ${formatShare(kappa)} over ${counted(items, "item")}; ${agreed}`;
}

/** "length 2, round 3", or in a term list "round 3". */
export function describeRound({ length, round }: { length: number | null; round: number }): string {
  return length === null ? `round ${round}` : `length ${length}, round ${round}`;
}

/** "length 2: 0.53 0.40; length 3: 0.20". */
export function formatPrecisions(rounds: RoundSummary[]): string {
  return rounds
    .filter(({ state }) => state !== "pseudo")
    .map(({ length, round, precision }, at) => {
      const label = round > 1 || length === null ? "" : `length ${length}: `;
      return `${at === 0 ? "" : label ? "; " : " "}${label}${formatShare(precision)}`;
    })
    .join("");
}
