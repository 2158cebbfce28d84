/** Compares one term with every phrase, and picks those that are worth ranking. */

import { setCosines } from "../numeric/inverted-index.js";
import { topPositions } from "../numeric/order.js";
import { type CountHabit, type HabitCounts, swapsOf } from "./habits.js";
import { type LinkCounts, linksOf, partnersOf } from "./links.js";
import type { Phrase, PhraseTable } from "./phrase-table.js";
import { initialsOf, trigramsOf } from "./spelling.js";

/** The ways in which every phrase is compared with the term, and how many of the best each puts on the shortlist. */
const SHORTLISTED = {
  topic: 30,
  slots: 10,
  usage: 60,
  parts: 25,
  overall: 50,
  letters: 20,
  stems: 30,
  initials: 5,
  linked: 25,
} as const;

export type Comparison = keyof typeof SHORTLISTED;

/** Added to a score so that it stays positive, and so on the shortlist, however unlike the usage. */
const ABOVE_ANY_USAGE = 2;
const MOST_SWAPS = 4;
/** A score is also given relative to that of the phrase in this place. */
const REFERENCE_PLACE = 5;

/** The next shortlist from the same `Shortlister` overwrites `scores`. */
export interface Shortlist {
  candidates: number[];
  /** For each phrase of the table. */
  scores: Record<Comparison, Float32Array>;
  /** The score of a near neighbour, since some terms have many and some none. */
  references: Record<Comparison, number>;
  /** Each candidate's place by a score, where that put it on the shortlist. */
  places: Record<Comparison, number[]>;
  links: Map<number, LinkCounts>;
  /** How often each phrase is defined with an abbreviation or a long form that the term is also defined with. */
  sharedDefinitions: Map<number, number>;
}

export class Shortlister {
  readonly #table: PhraseTable;
  readonly #habits: HabitCounts;
  readonly #scratch: Record<Exclude<Comparison, "topic" | "slots" | "parts">, Float32Array>;

  constructor(table: PhraseTable, habits: HabitCounts) {
    this.#table = table;
    this.#habits = habits;
    const [usage, overall, letters, stems, initials, linked] = Array.from(
      { length: 6 },
      () => new Float32Array(table.size),
    );
    this.#scratch = { usage, overall, letters, stems, initials, linked };
  }

  /** `admitted` has a 1 for each phrase that may be a candidate. */
  shortlist(term: Phrase, admitted: Uint8Array, countHabit: CountHabit): Shortlist {
    const table = this.#table;
    const { data } = table;
    const vectors = table.vectorsOf(term);
    const { usage, overall, letters, stems, initials, linked } = this.#scratch;
    const [topic, slots, parts] = [
      table.topics.scan(vectors.topic),
      table.slots.scan(vectors.slots),
      table.parts.scan(vectors.parts),
    ];
    const swapped = term.content.flatMap(({ stem }) => [
      stem,
      ...swapsOf(this.#habits, countHabit, stem, MOST_SWAPS),
    ]);
    setCosines(data.trigrams, trigramsOf(term.words), letters);
    setCosines(data.stems, swapped, stems);
    setCosines(data.initials, initialsOf(term.words), initials);
    for (let phrase = 0; phrase < usage.length; phrase++) {
      if (!admitted[phrase]) {
        topic[phrase] =
          slots[phrase] =
          parts[phrase] =
          letters[phrase] =
          stems[phrase] =
          initials[phrase] =
            0;
      }
      usage[phrase] = topic[phrase] + 0.6 * slots[phrase];
      overall[phrase] = usage[phrase] + 0.5 * (parts[phrase] + letters[phrase] + stems[phrase]);
      if (initials[phrase] > 0) initials[phrase] = ABOVE_ANY_USAGE + usage[phrase];
    }

    const links = term.number < 0 ? new Map<number, LinkCounts>() : linksOf(data.links, term.number);
    const sharedDefinitions = this.#sharedDefinitions(links);
    linked.fill(0);
    for (const [phrase, { definition, bracket, alias, or, slash }] of links)
      linked[phrase] = admitted[phrase] * Math.log1p(3 * (definition + alias) + bracket + (or + slash) / 4);
    for (const [phrase, count] of sharedDefinitions) linked[phrase] += admitted[phrase] * Math.log1p(count);
    for (const phrase of [...links.keys(), ...sharedDefinitions.keys()])
      if (linked[phrase] > 0) linked[phrase] += ABOVE_ANY_USAGE + usage[phrase];

    const scores = { topic, slots, parts, usage, overall, letters, stems, initials, linked };
    const comparisons = Object.keys(SHORTLISTED) as Comparison[];
    const each = <T>(make: (name: Comparison) => T): Record<Comparison, T> =>
      Object.fromEntries(comparisons.map((name) => [name, make(name)])) as Record<Comparison, T>;
    const places = each((name) => topPositions(scores[name], SHORTLISTED[name], 0));
    return {
      candidates: [...new Set(Object.values(places).flat())],
      scores,
      references: each((name) => scores[name][places[name][REFERENCE_PLACE - 1]] ?? 0),
      places,
      links,
      sharedDefinitions,
    };
  }

  #sharedDefinitions(links: ReadonlyMap<number, LinkCounts>): Map<number, number> {
    const shared = new Map<number, number>();
    for (const [partner, { definition }] of links) {
      if (definition === 0) continue;
      for (const phrase of partnersOf(this.#table.data.links, partner, "definition"))
        shared.set(phrase, (shared.get(phrase) ?? 0) + 1);
    }
    return shared;
  }
}
