/** Checks the settings that a user gives, and fills in the defaults. */

import { MedsemError } from "../errors.js";
import { oneOf, wholeNumber } from "../options.js";
import { checkContextOptions, checkStatuses, STATUSES } from "../text/context/options.js";
import { fold, quoted, tidy } from "../wording.js";
import { KINDS } from "./kinds/all.js";
import { findName } from "./names.js";
import { type CountingSettings, SOLE_JUDGE, STUDY_KINDS, type StudySettings } from "./settings.js";
import type { StudyModel } from "./study-model.js";

const LARGEST_ROUND = 500;

/** The settings that may change once a study has begun. Null goes back to the default. */
export type SettingChanges = { rounds?: number } & {
  [Name in keyof CountingSettings]?: CountingSettings[Name] | null;
};

export function resolveSettings(given: Partial<StudySettings>, categories: string[]): StudySettings {
  const kind = oneOf("The kind", given.kind ?? "patterns", STUDY_KINDS);
  return {
    kind,
    ...KINDS[kind].resolveSettings(given),
    rounds: resolveRounds(given.rounds ?? 5),
    roundSize: wholeNumber("The size of a round", given.roundSize ?? 30, 1, LARGEST_ROUND),
    judges: resolveJudges(given.judges ?? [SOLE_JUDGE]),
    ...resolveCounting(given, categories),
  };
}

/** With the model's language and cues, a study's table of other text follows the same rules as its audit. */
export function withRulesOf({ context }: StudyModel, settings: StudySettings): StudySettings {
  const cues = [...(context?.cues ?? []), ...(settings.cues ?? [])];
  return {
    ...settings,
    language: settings.language ?? context?.language,
    cues: cues.length > 0 ? cues : undefined,
  };
}

export function changeSettings(
  before: StudySettings,
  changes: SettingChanges,
  categories: string[],
): StudySettings {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const wanted = {
    ...before,
    ...Object.fromEntries(given.map(([name, value]) => [name, value ?? undefined])),
  };
  return { ...before, rounds: resolveRounds(wanted.rounds), ...resolveCounting(wanted, categories) };
}

function resolveRounds(rounds: number): number {
  return wholeNumber("The number of rounds", rounds, 1);
}

/** Two ways of saying the same thing give one value, so that neither puts an audit out of date. */
function resolveCounting(given: Partial<CountingSettings>, categories: string[]): CountingSettings {
  const { countOthers = [], subject, language, cues } = given;
  checkContextOptions({ subject, language, cues });
  const chosen = checkStatuses(given.status ?? STATUSES);
  const status = STATUSES.filter((one) => chosen.includes(one));
  return {
    countOthers: [...new Set(countOthers.map((name) => findName("category", name, categories)))],
    subject,
    language,
    cues: cues?.length ? cues : undefined,
    status: status.length < STATUSES.length ? status : undefined,
  };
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
