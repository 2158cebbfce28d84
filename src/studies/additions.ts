/** Patterns and terms that a user adds by hand. */

import { MedsemError } from "../errors.js";
import type { Relation } from "../lists/entry.js";
import { listed, quoted } from "../wording.js";
import { findCandidateId, insertCandidate, type NewCandidate } from "./candidates.js";
import type { Database } from "./database.js";
import { isRelation, RELATIONS } from "./decisions.js";
import { findName, offer } from "./names.js";
import { categoriesOf, findSeed, readSeedRows, readSettings, type SeedRow } from "./tables.js";
import { recordRuling } from "./verdicts.js";

export interface AdditionOptions {
  /** Where it belongs. Neither is needed when the study leaves no choice. */
  category?: string;
  seed?: string;
  /** How a term stands to its seed. A term list requires it. */
  relation?: Relation;
}

/** The seed that an addition goes under. */
export function placeAddition(database: Database, { seed, category, relation }: AdditionOptions): SeedRow {
  const isTermList = readSettings(database).kind === "terms";
  if (isTermList ? !isRelation(relation ?? "") : relation !== undefined) {
    const message = isTermList
      ? `Say how the term stands to its seed, with --relation ${listed(RELATIONS)}.`
      : "Only the terms of a term list have a relation. Leave it out.";
    throw new MedsemError("bad-option", message);
  }
  const all = readSeedRows(database);
  const wanted = category === undefined ? undefined : findName("category", category, categoriesOf(all));
  const seeds = (seed === undefined ? all : [findSeed(database, seed)]).filter(
    (row) => wanted === undefined || row.category === wanted,
  );
  if (seeds.length === 0) {
    throw new MedsemError("bad-option", `The seed ${quoted(seed ?? "")} is not in ${quoted(wanted ?? "")}.`);
  }
  const choices = isTermList ? seeds.map((row) => row.seed) : categoriesOf(seeds);
  if (choices.length > 1) {
    const flag = isTermList ? "--seed" : "--category";
    throw new MedsemError("bad-option", `Say where this belongs, with ${flag}. ${offer(choices)}`);
  }
  return seeds[0];
}

/** A pattern that the category holds already is settled as accepted, so that it stands once. */
export function storeAddition(database: Database, seed: SeedRow, entry: NewCandidate): string {
  const id = findCandidateId(database, seed.category, entry.key);
  if (id === undefined) return insertCandidate(database, seed, entry, "added");
  recordRuling(database, id, entry.relation ?? "yes");
  return id;
}
