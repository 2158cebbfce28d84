/** Checks of the options that a program or a command line passes in. */

import { MedsemError } from "./errors.js";
import { requireLazily } from "./package.js";
import { formatCount, listed, quoted } from "./wording.js";

export function wholeNumber(name: string, value: number, least: number, most: number = Infinity): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${formatCount(most)}`;
  throw new MedsemError("bad-option", `${name} must be a whole number ${range}, not ${value}.`);
}

export function fraction(name: string, value: number): number {
  if (typeof value === "number" && value >= 0 && value <= 1) return value;
  throw new MedsemError("bad-option", `${name} must be a number from 0 to 1, not ${value}.`);
}

export function oneOf<T extends string>(name: string, value: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new MedsemError("bad-option", `${name} must be ${listed(choices)}, not ${quoted(String(value))}.`);
}

/** Any function takes these, so that a program can pass the same ones everywhere. */
export const COMMON_OPTIONS = ["onWarning", "onProgress", "onNotice", "signal"] as const;

/** Options that only medsem's own code and tests pass, and that no message offers. */
const INTERNAL = [
  "review",
  "earlier",
  "recentIdsOnly",
  "keepAllColumns",
  "encodingFlag",
  "usualLanguage",
  "segmentCharacters",
  "sampledDocuments",
  "countsOnly",
  "connect",
  "faults",
  "keepAuditOpen",
];

/** Refuses an option that a function does not have, since a misspelt one would change its result in silence. */
export function checkOptionNames(owner: string, options: unknown, names: readonly string[]): void {
  if (options === undefined) return;
  if (typeof options !== "object" || options === null || Array.isArray(options))
    throw new MedsemError("bad-option", `The options of ${owner} must be an object.`);
  const known: readonly string[] = [...names, ...COMMON_OPTIONS];
  const [unknown] =
    Object.entries(options).find(([name, value]) => value !== undefined && !known.includes(name)) ?? [];
  if (unknown === undefined) return;
  const { distance }: typeof import("fastest-levenshtein") = requireLazily("fastest-levenshtein");
  const far = (name: string): number =>
    distance(unknown.toLowerCase(), name.toLowerCase()) / Math.max(unknown.length, name.length);
  const [nearest] = known.filter((name) => !INTERNAL.includes(name)).sort((a, b) => far(a) - far(b));
  throw new MedsemError(
    "bad-option",
    `${owner} has no option ${quoted(unknown)}. The nearest is ${quoted(nearest)}.`,
  );
}
