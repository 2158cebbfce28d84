/** A study's figures in words, the same on the command line and in the report. */

import { createHash } from "node:crypto";
import { counted, formatCount } from "../wording.js";
import type { Agreement } from "./agreement.js";
import type { CategoryAudit } from "./audit.js";
import type { Estimate, Stratum } from "./estimates.js";
import { KINDS } from "./kinds/all.js";
import { groupBy } from "./names.js";
import type { ModelDescription } from "./records.js";
import type { StudySettings } from "./settings.js";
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
function formatSample({ relevant, decided }: Stratum): string {
  return `${relevant} of ${decided}`;
}

export function formatAgreement({ kappa, items, unanimous }: Agreement): string {
  if (unanimous === null) return "nothing had every judge's verdict when its round closed";
  const agreed = `all agreed on ${Math.round(100 * unanimous)}%`;
  return `Fleiss' kappa ${formatShare(kappa)} over ${counted(items, "item")}; ${agreed}`;
}

/** "length 2, round 3", or in a study without lengths "round 3". */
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

const MOST_INPUTS_LISTED = 20;

/** Each input by its number, since a file's name may name a patient. Many share one hash, that of their sorted hashes. */
export function describeInputs(inputs: ModelDescription["inputs"]): [name: string, sha256: string][] {
  const hashes = inputs.map(({ sha256 }) => sha256);
  if (hashes.length <= MOST_INPUTS_LISTED) return hashes.map((sha256, at) => [`File ${at + 1}`, sha256]);
  const lines = hashes.sort().map((sha256) => `${sha256}\n`);
  return [[`${formatCount(hashes.length)} files`, createHash("sha256").update(lines.join("")).digest("hex")]];
}

export const PLATEAU_ADVICE =
  "The latest verdicts have hardly changed the table, so more judging is unlikely to pay.";

export const STALE_AUDIT =
  "The table has changed since the audit was drawn: its list, what counts, the rules or the documents.";

export function describeSettings(settings: StudySettings): Record<string, string> {
  const { kind, judges, rounds, roundSize, countOthers, subject, language, cues, status } = settings;
  const all = {
    Kind: kind,
    ...KINDS[kind].describeSettings(settings),
    Judges: judges.length === 1 ? "one" : judges.join(", "),
    "Most judged rounds": rounds,
    "Candidates in a round": roundSize,
    "Other people's events count in": countOthers.join(", ") || "no category",
    Subject: subject ?? "found from each text",
    Language: language ?? "found from the text",
    "Statuses that count": status?.join(", ") ?? "all",
    "Own cues": cues?.length,
  };
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
}
