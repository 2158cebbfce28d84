/** Checks of the options that a program or a command line passes in. */

import { MedsemError } from "./errors.js";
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
