/** The options of the two methods of induction. */

import { MedsemError } from "../../errors.js";
import { oneOf, wholeNumber } from "../../options.js";
import { LONGEST_PATTERN } from "../pattern.js";
import type { RankerSettings } from "./ranker.js";

export const METHODS = ["default", "paper"] as const;

export type Method = (typeof METHODS)[number];

export interface MethodOptions extends Partial<RankerSettings> {
  method?: Method;
}

export interface MethodSettings extends RankerSettings {
  method: Method;
}

const DEFAULTS: Record<Method, RankerSettings> = {
  default: { window: 5, beam: 150, minCount: 1 },
  paper: { window: 5, beam: 300, minCount: 2 },
};

const WIDEST_WINDOW = 20;
/** With a least count of 0, a round ranks the square of the beam. */
const WIDEST_BEAM = 2000;

export function resolveMethod(options: MethodOptions): MethodSettings {
  const method = oneOf("method", options.method ?? "default", METHODS);
  const defaults = DEFAULTS[method];
  if (options.minCount === 0 && method !== "paper") {
    const message = "Only the paper's method proposes patterns that the corpus lacks.";
    throw new MedsemError("bad-option", `${message} Choose that method, or a least count of 1 or more.`);
  }
  return {
    method,
    window: wholeNumber("window", options.window ?? defaults.window, 1, WIDEST_WINDOW),
    beam: wholeNumber("beam", options.beam ?? defaults.beam, 1, WIDEST_BEAM),
    minCount: wholeNumber("The least count", options.minCount ?? defaults.minCount, 0),
  };
}

/** The numbers of words in a candidate, rising. The paper's cascade starts from pairs; the default method also offers single words. */
export function resolveLengths(method: Method, given?: readonly number[]): number[] {
  const lengths = given ?? (method === "paper" ? [2, 3, 4] : [1, 2, 3]);
  if (lengths.length === 0) throw new MedsemError("bad-option", "A study of patterns needs a length.");
  for (const length of lengths)
    wholeNumber("The length of a pattern", length, method === "paper" ? 2 : 1, LONGEST_PATTERN);
  return [...new Set(lengths)].sort((a, b) => a - b);
}

/** Pseudo feedback accepts patterns that nobody has seen. It lowers precision, and is kept only as part of the paper's method. */
export function resolvePseudoRounds(method: Method, given: number = 0): number {
  if (wholeNumber("The number of pseudo-feedback rounds", given, 0) === 0 || method === "paper") return given;
  const message =
    "Pseudo feedback accepts patterns unseen, which lowers precision, so only the paper's method has it.";
  throw new MedsemError("bad-option", `${message} Leave it out, or choose that method.`);
}
