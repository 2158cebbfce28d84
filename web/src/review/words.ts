/** A study's terms of art, in plain words. */

import type { Relation, Status, Verdict } from "../answers.js";
import { formatCount, listed } from "../format.js";

export const VERDICT_NAMES: Readonly<Record<Verdict, string>> = {
  yes: "Yes",
  no: "No",
  unsure: "Unsure",
  same: "Same",
  narrower: "Narrower",
  suggests: "Suggests",
};

export const RELATION_MEANINGS: Readonly<Record<Relation, string>> = {
  same: "means the same as",
  narrower: "is a kind of",
  suggests: "suggests",
};

export const RELATIONS: Relation[] = Object.keys(RELATION_MEANINGS) as Relation[];

export function nounOf({ settings }: Pick<Status, "settings">): string {
  return settings.kind === "terms" ? "term" : "pattern";
}

export function describeRound({ length, round }: { length: number | null; round: number }): string {
  return length === null ? `Round ${round}` : `Round ${round}, patterns of ${length} words`;
}

export function describeAwaited(awaited: Status["awaited"], { settings }: Status): string {
  if (settings.judges.length === 1) return `${formatCount(awaited[0]?.left ?? 0)} left to judge`;
  return `Waiting for ${listed(
    awaited.map(({ judge, left }) => `${judge} (${formatCount(left)} left)`),
    "and",
  )}`;
}

/** Drops rounds of pseudo feedback, which nobody judged. */
export function judgedRounds({ rounds }: Status["seeds"][number]): typeof rounds {
  return rounds.filter(({ state }) => state !== "pseudo");
}

export function groupedBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}
