/** The options of the two methods of induction. */

import { MedsemError } from "../../errors.js";
import { oneOf, wholeNumber } from "../../options.js";
import type { RankerSettings } from "./ranker.js";

export const METHODS = ["default", "paper"] as const;

export type Method = (typeof METHODS)[number];

export interface MethodOptions extends Partial<RankerSettings> {
  method?: Method;
}

const DEFAULTS: Record<Method, RankerSettings> = {
  default: { window: 5, beam: 150, minCount: 1 },
  paper: { window: 5, beam: 300, minCount: 2 },
};

const WIDEST_WINDOW = 20;
/** With a least count of 0, a round ranks the square of the beam. */
const WIDEST_BEAM = 2000;

export function resolveMethod(options: MethodOptions): RankerSettings & { method: Method } {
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
