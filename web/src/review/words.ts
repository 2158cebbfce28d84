/** A study's terms of art, in plain words. */

import type { JudgedCandidate, Relation, Settings, Status, Verdict } from "../answers.js";
import { counted, formatCount, listed } from "../format.js";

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

/** What the page says and offers for one kind of study. */
export interface KindView {
  /** What the judges are asked about. */
  noun: string;
  plural: string;
  /** What its list holds. */
  entryNoun: string;
  title: string;
  hint: string;
  exampleSeeds: string;
  choices: readonly Verdict[];
  roundsOf: "seed" | "category";
  roundsLabel: string;
  hasLengths: boolean;
  hasRelations: boolean;
  /** The formats of its exports, besides the list itself. */
  exports: readonly string[];
  /** How to read a round's precision. */
  advice: string;
}

const PATTERNS: KindView = {
  noun: "pattern",
  plural: "Patterns",
  entryNoun: "pattern",
  title: "A study of patterns",
  hint: "A few words that together tell of an event, such as “lost job” or “husband left”.",
  exampleSeeds: "lost job | Work\nboss yells | Work\nhusband left | Family",
  choices: ["yes", "no", "unsure"],
  roundsOf: "seed",
  roundsLabel: "Rounds for each seed and length",
  hasLengths: true,
  hasRelations: false,
  exports: ["spacy"],
  advice: "When it stays low, the seed has little more to offer.",
};

export const KINDS: Readonly<Record<Settings["kind"], KindView>> = {
  patterns: PATTERNS,
  sentences: {
    ...PATTERNS,
    noun: "sentence",
    plural: "Sentences",
    title: "A study of sentences",
    hint: "Sentences that may tell of an event. A classifier learns from them, and finds wordings that no list has.",
    roundsOf: "category",
    roundsLabel: "Rounds for each category",
    hasLengths: false,
    exports: ["sentences"],
    advice:
      "The study asks about doubtful sentences, so this is not the table's precision: an audit gives that.",
  },
  terms: {
    ...PATTERNS,
    noun: "term",
    plural: "Terms",
    entryNoun: "term",
    title: "A term list",
    hint: "Names that mean or imply a condition, such as “CHF” for “heart failure”.",
    exampleSeeds: "heart failure\ndiabetes",
    choices: ["yes", "no", "unsure", ...RELATIONS],
    roundsLabel: "Rounds for each seed",
    hasLengths: false,
    hasRelations: true,
    exports: ["spacy", "synonyms", "dictionary"],
  },
};

export function kindOf({ settings }: { settings: Settings }): KindView {
  return KINDS[settings.kind];
}

export function rulingsOf({ hasRelations }: KindView): Verdict[] {
  return hasRelations ? [...RELATIONS, "no"] : ["yes", "no"];
}

export const ORIGIN_NAMES: Readonly<Record<JudgedCandidate["origin"], string>> = {
  seed: "seed",
  listed: "listed",
  judged: "",
  ruled: "by a ruling",
  added: "added",
  pseudo: "not judged",
};

export const PLATEAU =
  "The latest verdicts have hardly changed the table, so more judging is unlikely to pay.";

export const STALE_AUDIT =
  "The table has changed since the audit was drawn: its list, what counts, the rules or the documents.";

export function textOf({ words, sentence }: { words: string[]; sentence?: string }): string {
  return sentence === undefined ? words.join(" ") : sentence || "(removed from the model)";
}

export function describeRound({ length, round }: { length: number | null; round: number }): string {
  return length === null ? `Round ${round}` : `Round ${round}, patterns of ${counted(length, "word")}`;
}

export function describeAwaited(awaited: Status["awaited"], { settings }: Status): string {
  if (awaited.length === 0) return "Everything is answered";
  if (settings.judges.length === 1) return `${formatCount(awaited[0].left)} left to judge`;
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
