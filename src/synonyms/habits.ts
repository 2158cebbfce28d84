/**
 * How the dictionary words its terms: which words it swaps between one concept's names, such as "renal" and
 * "kidney", and which words its terms hold. Each habit is counted once for each concept that shows it.
 */

import { KeyTable, probe } from "../numeric/key-table.js";
import { hashText } from "../numeric/random.js";

/** A name, as the stems of its words without the function words. */
export type Stems = readonly string[];

/** Plain data, so that it can be cached. */
export interface HabitCounts {
  /** The slots of a `KeyTable`. */
  counts: Uint32Array;
  /** For a stem, those that several concepts swap it with. */
  swaps: Map<string, string[]>;
}

/** The number of concepts that show a habit. */
export type CountHabit = (habit: string) => number;

const MOST_SWAPPED = 2;
const LEAST_FOR_A_SEARCH = 2;

export const habit = {
  /** One name has these words where another has those. Either may be empty. */
  swap: (these: Stems, those: Stems): string => {
    const [first, second] = [these.toSorted().join(" "), those.toSorted().join(" ")];
    return first < second ? `swap ${first}|${second}` : `swap ${second}|${first}`;
  },
  holds: (stem: string): string => `holds ${stem}`,
  startsWith: (stem: string): string => `starts ${stem}`,
  endsWith: (stem: string, type: string = ""): string => `ends ${type}|${stem}`,
} as const;

export interface NamedConcept {
  names: readonly Stems[];
  type: string;
}

export function countHabits(concepts: Iterable<NamedConcept>): HabitCounts {
  const table = new KeyTable();
  const swaps = new Map<string, string[]>();
  for (const concept of concepts) {
    for (const shown of habitsOf(concept)) {
      const [first, second] = [hashText(shown), hashText(shown, 1)];
      const count = table.get(first, second) + 1;
      table.set(first, second, count);
      const swapped = count === LEAST_FOR_A_SEARCH ? /^swap (\S+)\|(\S+)$/.exec(shown) : null;
      if (!swapped) continue;
      swaps.set(swapped[1], [...(swaps.get(swapped[1]) ?? []), swapped[2]]);
      swaps.set(swapped[2], [...(swaps.get(swapped[2]) ?? []), swapped[1]]);
    }
  }
  return { counts: table.slots, swaps };
}

/** Counts without one concept, whose own names would give the answer away in training. */
export function habitsWithout({ counts }: HabitCounts, concept: NamedConcept | undefined): CountHabit {
  const own = concept ? habitsOf(concept) : new Set<string>();
  return (shown) => Math.max(0, probe(counts, hashText(shown), hashText(shown, 1)) - Number(own.has(shown)));
}

/** The stems that are most often swapped with this one. */
export function swapsOf({ swaps }: HabitCounts, count: CountHabit, stem: string, most: number): string[] {
  return (swaps.get(stem) ?? [])
    .map((other) => ({ other, concepts: count(habit.swap([stem], [other])) }))
    .filter(({ concepts }) => concepts >= LEAST_FOR_A_SEARCH)
    .sort((a, b) => b.concepts - a.concepts)
    .slice(0, most)
    .map(({ other }) => other);
}

function habitsOf({ names, type }: NamedConcept): Set<string> {
  const habits = new Set<string>();
  for (const [at, name] of names.entries()) {
    if (name.length === 0) continue;
    for (const stem of name) habits.add(habit.holds(stem));
    const last = name[name.length - 1];
    if (name.length > 1) habits.add(habit.startsWith(name[0]));
    habits.add(habit.endsWith(last)).add(habit.endsWith(last, type));
    for (const other of names.slice(0, at)) {
      const these = name.filter((stem) => !other.includes(stem));
      const those = other.filter((stem) => !name.includes(stem));
      if (Math.max(these.length, those.length) <= MOST_SWAPPED && these.length + those.length > 0)
        habits.add(habit.swap(these, those));
    }
  }
  return habits;
}
