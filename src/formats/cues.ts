/** A user's own cues and section titles: a table of `cue`, `effect` and `scope`. */

import type { Place } from "../errors.js";
import { listed, quoted } from "../wording.js";
import { badInput, type ReadOptions } from "./input/bad-records.js";
import { readColumns, type Source } from "./table/read.js";

/** `none` switches a built-in cue off, and `stop` ends the reach of other cues, as "but" does. */
export const CUE_EFFECTS = [
  "negated",
  "hypothetical",
  "other",
  "past",
  "ended",
  "allergy",
  "none",
  "stop",
] as const;

/** A cue covers the words that follow it, those that precede it, or the section that it is the title of. */
export const CUE_SCOPES = ["forward", "backward", "section"] as const;

export interface Cue {
  /** The words, in any letter case. */
  cue: string;
  effect: (typeof CUE_EFFECTS)[number];
  /** `forward` by default. */
  scope?: (typeof CUE_SCOPES)[number];
}

const LONGEST_CUE = 200;

/**
 * Reads a table with the columns `cue`, `effect` and, optionally, `scope`.
 *
 * @example
 * const cues = await readCues("cues.csv");
 * annotate(model, "Nil acute fracture.", { cues });
 */
export async function readCues(source: Source, options: ReadOptions = {}): Promise<Cue[]> {
  const rows = await readColumns(source, {
    encodingFlag: false,
    ...options,
    required: { cue: ["cue", "cues"], effect: ["effect"] },
    optional: { scope: ["scope", "direction"] },
  });
  return rows.map(({ values: { cue, effect, scope }, place }) => {
    const row = { cue, effect: effect.toLowerCase(), scope: scope?.toLowerCase() || "forward" } as Cue;
    checkCue(row, place);
    return row;
  });
}

export function checkCue({ cue, effect, scope = "forward" }: Cue, place: Place): void {
  const refuse = (message: string): never => {
    throw badInput(message, place);
  };
  if (typeof cue !== "string" || !/[\p{L}\p{N}]/u.test(cue))
    refuse("The cue has no word. Fill it in or remove the row.");
  if (cue.length > LONGEST_CUE) refuse(`The cue is longer than ${LONGEST_CUE} characters. Shorten it.`);
  if (!CUE_EFFECTS.includes(effect))
    refuse(`The effect of ${quoted(cue)} must be ${listed(CUE_EFFECTS)}, not ${quoted(String(effect))}.`);
  if (!CUE_SCOPES.includes(scope))
    refuse(`The scope of ${quoted(cue)} must be ${listed(CUE_SCOPES)}, not ${quoted(String(scope))}.`);
}
