/** Joins the corpus's phrases to the dictionary, and describes a term's candidates to the ranker. */

import { stemOf } from "../measures/vectors/stems.js";
import type { Model } from "../model/model.js";
import { uninverted } from "../text/concepts/variants.js";
import { featureRows } from "./features.js";
import {
  type CountHabit,
  countHabits,
  type HabitCounts,
  habitsWithout,
  type NamedConcept,
} from "./habits.js";
import type { Phrase, PhraseTable } from "./phrase-table.js";
import { type Shortlist, Shortlister } from "./shortlist.js";

/** Habits are counted on the corpus's concepts, and on this many others, evenly spread. */
const OTHER_CONCEPTS = 60_000;
const MOST_NAMES = 24;

/** What the dictionary says of the table's phrases. Plain data, so that it can be cached. */
export interface Listing {
  /** For each phrase, the number of the concept that it names, or -1. */
  concepts: Int32Array;
  habits: HabitCounts;
}

export function readListing(model: Model, table: PhraseTable): Listing {
  const concepts = Int32Array.from(table.data.texts, (text) => {
    const meaning = model.analyser.lookUp(text);
    return meaning && !meaning.caseDiffers ? meaning.concept : -1;
  });
  const counted = new Set(concepts.filter((concept) => concept >= 0));
  const { size } = model.dictionary;
  for (let at = 0; at < size; at += Math.max(1, size / OTHER_CONCEPTS)) counted.add(Math.floor(at));
  return {
    concepts,
    habits: countHabits([...counted].map((concept) => namedConcept(model, table, concept))),
  };
}

/** The listing of a model without a dictionary. */
export function emptyListing(table: PhraseTable): Listing {
  return { concepts: new Int32Array(table.size).fill(-1), habits: countHabits([]) };
}

function namedConcept({ dictionary }: Model, table: PhraseTable, concept: number): NamedConcept {
  const names = dictionary
    .synonyms(concept)
    .map((name) => table.meaningful(table.wordsOf(uninverted(name))).map(stemOf));
  const distinct = new Map(names.map((name) => [name.toSorted().join(" "), name]));
  return { names: [...distinct.values()].slice(0, MOST_NAMES), type: dictionary.types(concept)[0] ?? "" };
}

export interface Described {
  shortlist: Shortlist;
  /** The features of each of the shortlist's candidates. */
  rows: Float32Array[];
  countHabit: CountHabit;
}

export class Candidates {
  readonly table: PhraseTable;
  readonly listing: Listing;
  readonly #model: Model;
  readonly #shortlister: Shortlister;
  readonly #unlisted: Uint8Array;

  constructor(model: Model, table: PhraseTable, listing: Listing) {
    this.table = table;
    this.listing = listing;
    this.#model = model;
    this.#shortlister = new Shortlister(table, listing.habits);
    this.#unlisted = new Uint8Array(listing.concepts.map((concept) => Number(concept < 0)));
  }

  /**
   * The candidates are the phrases that the dictionary lacks, and those in `hidden`, which are treated as if it
   * lacked them. `concept` is the term's, or -1. A term without one may be a new name for any concept.
   */
  describe(term: Phrase, concept: number, hidden: readonly number[] = []): Described {
    const { table, listing } = this;
    const own = concept < 0 ? undefined : namedConcept(this.#model, table, concept);
    const countHabit = habitsWithout(listing.habits, own);
    const admitted = concept < 0 ? new Uint8Array(table.size).fill(1) : this.#unlisted.slice();
    for (const phrase of hidden) admitted[phrase] = 1;
    if (term.number >= 0) admitted[term.number] = 0;
    const shortlist = this.#shortlister.shortlist(term, admitted, countHabit);
    const namesOther = (phrase: number): boolean => ![-1, concept].includes(listing.concepts[phrase]);
    const rows = featureRows({ table, term, shortlist, countHabit, type: own?.type ?? "", namesOther });
    return { shortlist, rows, countHabit };
  }
}
