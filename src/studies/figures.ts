/** A study's figures in words, the same on the command line and in the report. */

import { counted, formatCount } from "../wording.js";
import type { Agreement } from "./agreement.js";
import type { CategoryAudit } from "./audit.js";
import type { Estimate, Stratum } from "./estimates.js";
import type { StudySettings } from "./settings.js";
import type { RoundSummary } from "./status.js";
import { groupBy } from "./tables.js";

export function formatShare(share: number | null): string {
  return share === null ? "n/a" : share.toFixed(2);
}

/** "0.84 (0.71 to 0.92)". */
export function formatEstimate(estimate: Estimate | null): string {
  if (!estimate) return "n/a";
  return `${formatShare(estimate.value)} (${formatShare(estimate.low)} to ${formatShare(estimate.high)})`;
}

/** "42 of 50". */
function formatSample({ relevant, decided }: Stratum): string {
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

/** "length 2: 0.53 0.40 (12 more by pseudo feedback); length 3: 0.20". */
export function formatPrecisions(rounds: RoundSummary[]): string {
  return Array.from(
    groupBy(rounds, ({ length }) => length),
    ([length, own]) => {
      const pseudo = own.filter(({ state }) => state === "pseudo");
      const unreviewed = pseudo.reduce((sum, { accepted }) => sum + accepted, 0);
      return [
        ...(length === null ? [] : [`length ${length}:`]),
        ...own.filter(({ state }) => state !== "pseudo").map(({ precision }) => formatShare(precision)),
        ...(pseudo.length > 0 ? [`(${unreviewed} more by pseudo feedback)`] : []),
      ].join(" ");
    },
  ).join("; ");
}

export const AUDIT_COLUMNS: readonly string[] = [
  "Category",
  "Matched",
  "Right in sample",
  "Unmatched",
  "Missed in sample",
  "Precision",
  "Estimated recall",
];

export function auditRows(categories: CategoryAudit[]): string[][] {
  return categories.map(({ category, matched, unmatched, precision, recall }) => [
    category,
    ...[matched, unmatched].flatMap((stratum) => [formatCount(stratum.documents), formatSample(stratum)]),
    formatEstimate(precision),
    formatEstimate(recall),
  ]);
}

export function describeSettings(settings: StudySettings): Record<string, string> {
  const ofPatterns = {
    Method: settings.method,
    Lengths: settings.lengths.join(", "),
    Window: settings.window,
    Beam: settings.beam,
    "Least count": settings.minCount,
    "Rounds of pseudo feedback": settings.pseudoRounds,
  };
  const all = {
    Kind: settings.kind,
    ...(settings.kind === "patterns" && ofPatterns),
    Judges: settings.judges.length === 1 ? "one" : settings.judges.join(", "),
    "Most judged rounds": settings.rounds,
    "Candidates in a round": settings.roundSize,
    "Other people's events count in": settings.countOthers.join(", ") || "no category",
  };
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, String(value)]));
}
