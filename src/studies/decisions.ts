/** The rules that turn verdicts into decisions. */

import type { Relation } from "../lists/entry.js";

/** From the strongest claim to the weakest. */
export const RELATIONS: readonly Relation[] = ["same", "narrower", "suggests"];

/** In a term list, a relation is a yes that says how the term stands to its seed. */
export type Verdict = "yes" | "no" | "unsure" | Relation;
export const PLAIN_VERDICTS = ["yes", "no", "unsure"] as const;
export const VERDICTS: readonly Verdict[] = [...PLAIN_VERDICTS, ...RELATIONS];

/** What settles a question, whatever the judges said. */
export type Ruling = Exclude<Verdict, "unsure">;

export const DECISIONS = ["accepted", "rejected", "undecided"] as const;
export type Decision = (typeof DECISIONS)[number];

export function isRelation(verdict: string): verdict is Relation {
  return (RELATIONS as readonly string[]).includes(verdict);
}

function plainVerdict(verdict: Verdict): (typeof PLAIN_VERDICTS)[number] {
  return isRelation(verdict) ? "yes" : verdict;
}

/** What a verdict says. A plain yes to a term agrees with the relation that was proposed. */
export function answerOf(verdict: Verdict, proposed?: Relation): Verdict {
  return (verdict === "yes" && proposed) || verdict;
}

/** A decision needs more than half of all the judges, whether or not the rest have answered. */
export function decide(verdicts: Verdict[], judges: number): Decision {
  const carried = (answer: string): boolean =>
    verdicts.filter((verdict) => plainVerdict(verdict) === answer).length > judges / 2;
  return carried("yes") ? "accepted" : carried("no") ? "rejected" : "undecided";
}

/**
 * The strongest relation that more than half of the judges grant, where a stronger claim includes the
 * weaker ones.
 */
export function decideRelation(verdicts: Verdict[], judges: number, proposed: Relation): Relation {
  const strengths = verdicts
    .map((verdict) => answerOf(verdict, proposed))
    .filter(isRelation)
    .map((relation) => RELATIONS.indexOf(relation))
    .sort();
  return RELATIONS[strengths[Math.floor(judges / 2)]];
}
