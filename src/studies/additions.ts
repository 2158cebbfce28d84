/** Patterns and terms that a user adds by hand. */

import { MedsemError } from "../errors.js";
import type { Relation } from "../lists/entry.js";
import { listed, quoted } from "../wording.js";
import { insertCandidate } from "./candidates.js";
import { isRelation, RELATIONS } from "./decisions.js";
import type { Database } from "./file/database.js";
import { categoriesOf, findName, offer } from "./names.js";
import type { NewCandidate, SeedRow } from "./records.js";
import { conceptsNeedTerms } from "./start.js";
import { findSeed, readCandidates, readKind, readSeedRows } from "./tables.js";
import { recordRuling } from "./verdicts.js";

export interface AdditionOptions {
  /** Where it belongs. Neither is needed when the study leaves no choice. */
  category?: string;
  seed?: string;
  /** How a term stands to its seed. A term that is not yet in the list requires it. */
  relation?: Relation;
  /** Everything under the term in the dictionary counts too. False takes that back from a term of the list. */
  narrower?: boolean;
  /** A comma in the text is part of one term, as in "Heart Failure, Congestive". */
  oneTerm?: boolean;
}

/** Not the comma of "2,3-DPG". */
const SEPARATOR = /[;；，\n]|,(?!\d)/;

/** Checks an addition, and gives the seed that it goes under. */
export function placeAddition(database: Database, text: string, options: AdditionOptions): SeedRow {
  const { seed, category, relation, narrower, oneTerm } = options;
  const { hasRelations } = readKind(database).entries;
  if (!hasRelations && relation !== undefined)
    throw new MedsemError("bad-option", "Only the terms of a term list have a relation. Leave it out.");
  if (!hasRelations && narrower) throw conceptsNeedTerms();
  if (relation !== undefined && !isRelation(relation)) throw relationNeeded();
  if (SEPARATOR.test(text) && !(hasRelations && oneTerm)) {
    const advice = `Add them one at a time${hasRelations ? ", or use --one-term if it is one" : ""}.`;
    throw new MedsemError("bad-input", `${quoted(text)} looks like several entries. ${advice}`);
  }
  const all = readSeedRows(database);
  const wanted = category === undefined ? undefined : findName("category", category, categoriesOf(all));
  const seeds = (seed === undefined ? all : [findSeed(database, seed)]).filter(
    (row) => wanted === undefined || row.category === wanted,
  );
  if (seeds.length === 0) {
    throw new MedsemError("bad-option", `The seed ${quoted(seed ?? "")} is not in ${quoted(wanted ?? "")}.`);
  }
  // A relation is to one seed, where a pattern only needs a category.
  const [flag, choices] = hasRelations
    ? ["--seed", seeds.map((row) => row.seed)]
    : ["--category", categoriesOf(seeds)];
  if (choices.length > 1)
    throw new MedsemError("bad-option", `Say where this belongs, with ${flag}. ${offer(choices)}`);
  return seeds[0];
}

function relationNeeded(): MedsemError {
  return new MedsemError(
    "bad-option",
    `Say how the term stands to its seed, with --relation ${listed(RELATIONS)}.`,
  );
}

/** An entry stands once in its category: one that was rejected or is undecided is accepted by a ruling. */
export function storeAddition(
  database: Database,
  seed: SeedRow,
  entry: NewCandidate,
): { id: string; wasListed: boolean } {
  const { hasRelations, identity } = readKind(database).entries;
  const { relation, narrower } = entry;
  const same = readCandidates(database, ["category", seed.category]).filter(
    (row) => row.type === "entry" && identity(row) === identity(entry),
  );
  const accepted = same.find(({ decision }) => decision === "accepted");
  if (hasRelations && !accepted && !relation) throw relationNeeded();
  if (same.length === 0) return { id: insertCandidate(database, seed, entry, "added"), wasListed: false };
  const { id } = accepted ?? same[0];
  if (!accepted) recordRuling(database, id, relation ?? "yes");
  else if (relation && relation !== accepted.relation) {
    const name = quoted(accepted.words.join(" "));
    const message = `${name} is in the list already, as ${accepted.relation}. To change that, settle it (${id}) as ${relation}.`;
    throw new MedsemError("already-exists", message);
  }
  if (narrower !== undefined) {
    const details = JSON.parse(database.value("SELECT details FROM candidates WHERE id = ?", id));
    const changed = JSON.stringify({ ...details, narrower: narrower || undefined });
    database.run("UPDATE candidates SET details = ? WHERE id = ?", changed, id);
  }
  return { id, wasListed: accepted !== undefined };
}
