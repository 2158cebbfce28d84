import { MedsemError } from "../errors.js";
import { LIST_KINDS, type ListKind } from "../lists/kinds.js";
import { type Method, resolveMethod } from "../lists/propose/settings.js";
import { oneOf, wholeNumber } from "../options.js";
import { fold, listed, quoted, tidy } from "../wording.js";
import { findName } from "./names.js";

export interface StudySettings {
  kind: ListKind;
  method: Method;
  /** Numbers of words in a pattern, ascending. Empty in a term list. */
  lengths: number[];
  /** Judged rounds for each seed and length. */
  rounds: number;
  /** Rounds of pseudo feedback that follow the judged ones of each length. */
  pseudoRounds: number;
  /** Candidates in a round. */
  roundSize: number;
  judges: string[];
  /** Categories in which other people's events count. */
  countOthers: string[];
  /** Of the method. A term list has none of these three. */
  window?: number;
  beam?: number;
  minCount?: number;
}

/** The name of the one judge of a study that names none. */
export const SOLE_JUDGE = "judge";

const LENGTHS = [2, 3, 4];
const LARGEST_ROUND = 500;
const PATTERN_SETTINGS = { lengths: "lengths", window: "window", beam: "beam", minCount: "least count" };

/** Fills in the defaults, and refuses settings that make no sense. */
export function resolveSettings(given: Partial<StudySettings>, categories: string[]): StudySettings {
  const kind = oneOf("The kind", given.kind ?? "patterns", LIST_KINDS);
  if (kind === "terms") refusePatternSettings(given);
  return {
    kind,
    // The method's defaults are stored, so that a later version goes on as the study began.
    ...(kind === "terms" ? { method: "default" } : resolveMethod(given)),
    lengths: kind === "terms" ? [] : resolveLengths(given.lengths ?? LENGTHS),
    rounds: wholeNumber("The number of rounds", given.rounds ?? 5, 1),
    pseudoRounds: wholeNumber("The number of pseudo-feedback rounds", given.pseudoRounds ?? 0, 0),
    roundSize: wholeNumber("The size of a round", given.roundSize ?? 30, 1, LARGEST_ROUND),
    judges: resolveJudges(given.judges ?? [SOLE_JUDGE]),
    countOthers: [...new Set(given.countOthers?.map((name) => findName("category", name, categories)))],
  };
}

function refusePatternSettings(given: Partial<StudySettings>): void {
  const misplaced = Object.entries(PATTERN_SETTINGS)
    .filter(([key]) => String(given[key as keyof StudySettings] ?? "") !== "")
    .map(([, name]) => name);
  if (given.method === "paper") misplaced.push("paper method");
  if (given.pseudoRounds) misplaced.push("pseudo feedback");
  if (misplaced.length > 0) {
    throw new MedsemError("bad-option", `A term list has no ${listed(misplaced)}. Leave that setting out.`);
  }
}

function resolveLengths(lengths: number[]): number[] {
  if (lengths.length === 0) throw new MedsemError("bad-option", "A study of patterns needs a length.");
  for (const length of lengths) wholeNumber("The length of a pattern", length, 2, 4);
  return LENGTHS.filter((length) => lengths.includes(length));
}

function resolveJudges(names: string[]): string[] {
  const judges = names.map(tidy);
  if (judges.length === 0 || judges.includes("")) {
    throw new MedsemError("bad-option", "Every judge needs a name, as in a,b,c.");
  }
  const repeated = judges.find((name, at) => judges.findIndex((other) => fold(other) === fold(name)) < at);
  if (repeated) throw new MedsemError("bad-option", `The judge ${quoted(repeated)} is named twice.`);
  return judges;
}
