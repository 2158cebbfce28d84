/** Puts patterns into a study, and lists the accepted ones. */

import type { Pattern, Relation } from "../lists/entry.js";
import type { Example } from "../model/examples.js";
import { fold } from "../wording.js";
import type { Database } from "./database.js";
import { stableId } from "./names.js";
import { type Origin, readCandidates, readSeedRows, readSettings, type SeedRow } from "./tables.js";

export interface NewCandidate extends Pattern {
  count: number;
  score?: number;
  relation?: Relation;
  examples?: Example[];
}

export interface AcceptedPattern extends Pattern {
  id: string;
  category: string;
  seed: string;
  origin: Origin;
  /** Matching sentences of the corpus, when the pattern came into the study. */
  count: number;
  /** In a term list: how the term stands to its seed. */
  relation?: Relation;
}

/** The id under which a category holds a pattern, if it does. */
export function findCandidateId(database: Database, category: string, key: string): string | undefined {
  const sql = "SELECT id FROM candidates WHERE category = ? AND key = ?";
  return database.all<{ id: string }>(sql, category, key)[0]?.id;
}

export function insertCandidate(
  database: Database,
  seed: SeedRow,
  candidate: NewCandidate,
  origin: Origin,
  roundId: number | null = null,
): string {
  const { key, words, score = null, count, relation = "suggests", examples = [] } = candidate;
  const id = stableId("c", fold(seed.seed), key);
  database.run("INSERT INTO questions (id, round_id) VALUES (?, ?)", id, roundId);
  database.run(
    "INSERT INTO candidates VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    ...[id, seed.id, seed.category, key, JSON.stringify(words), origin, score, count],
    readSettings(database).kind === "terms" ? relation : null,
    JSON.stringify(examples),
  );
  return id;
}

/** The rounds in which a decision would tell one judge what another has answered. */
export function secretRounds(database: Database): Set<number | null> {
  if (readSettings(database).judges.length === 1) return new Set();
  return new Set(
    database.all<{ id: number }>("SELECT id FROM rounds WHERE closed IS NULL").map(({ id }) => id),
  );
}

/** By category, then by seed, then in the order in which they came. */
export function listAccepted(database: Database, blind: boolean = false): AcceptedPattern[] {
  const seeds = readSeedRows(database);
  const seedsById = new Map(seeds.map((seed) => [seed.id, seed.seed]));
  const categoryOrder = new Map(seeds.toReversed().map((seed) => [seed.category, seed.id]));
  const hidden = blind ? secretRounds(database) : new Set();
  const placeOf = (category: string): number => categoryOrder.get(category) ?? 0;
  return readCandidates(database)
    .filter(({ decision, roundId }) => decision === "accepted" && !hidden.has(roundId))
    .sort((a, b) => placeOf(a.category) - placeOf(b.category) || a.seedId - b.seedId)
    .map(({ id, category, seedId, key, words, origin, count, relation }) => {
      return { id, category, seed: seedsById.get(seedId) ?? "", key, words, origin, count, relation };
    });
}
