/** Puts candidates into a study, and lists the accepted entries. */

import type { List } from "../lists/entry.js";
import { fold } from "../wording.js";
import type { Database } from "./file/database.js";
import { stableId } from "./names.js";
import { insertQuote } from "./quotes.js";
import type {
  AcceptedPattern,
  CandidateDetails,
  CandidateRow,
  NewCandidate,
  Origin,
  SeedRow,
} from "./records.js";
import { readCandidates, readKind, readSeedRows, readSettings } from "./tables.js";

export function hasKey(database: Database, category: string, key: string): boolean {
  return (
    database.value("SELECT count(*) > 0 FROM candidates WHERE category = ? AND key = ?", category, key) === 1
  );
}

/** Returns its id. `batchId` is its round's, if it has one. */
export function insertCandidate(
  database: Database,
  seed: SeedRow,
  candidate: NewCandidate,
  origin: Origin,
  batchId: number | null = null,
): string {
  const { key, words, score, count, newDocuments, estimated, concept, narrower, quotes = [] } = candidate;
  const kind = readKind(database);
  const relation = kind.entries.hasRelations ? (candidate.relation ?? "suggests") : undefined;
  const details: CandidateDetails = { score, count, newDocuments, estimated, relation, concept, narrower };
  const id = freeId(database, fold(seed.seed), key);
  database.run("INSERT INTO questions (id, batch_id) VALUES (?, ?)", id, batchId);
  database.run(
    "INSERT INTO candidates VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    ...[id, batchId === null ? "entry" : kind.asks, seed.id, seed.category],
    ...[key, JSON.stringify(words), origin, JSON.stringify(details)],
  );
  for (const quote of quotes) insertQuote(database, id, quote);
  return id;
}

/** Two entries may have one key, and an older entry keeps its id when its key changes. */
function freeId(database: Database, ...parts: string[]): string {
  const id = stableId("c", ...parts);
  return database.value("SELECT count(*) FROM questions WHERE id = ?", id)
    ? freeId(database, ...parts, "")
    : id;
}

/** By category, then by seed, then in the order in which they came. */
export function inListOrder(
  seeds: SeedRow[],
  candidates: CandidateRow[],
): (CandidateRow & { seed: string })[] {
  const seedsById = new Map(seeds.map((seed) => [seed.id, seed.seed]));
  const categoryOrder = new Map(seeds.toReversed().map((seed) => [seed.category, seed.id]));
  const placeOf = (category: string): number => categoryOrder.get(category) ?? 0;
  return candidates
    .map((candidate) => ({ ...candidate, seed: seedsById.get(candidate.seedId) ?? "" }))
    .sort((a, b) => placeOf(a.category) - placeOf(b.category) || a.seedId - b.seedId);
}

export function listAccepted(database: Database): AcceptedPattern[] {
  const entries = readCandidates(database).filter(
    ({ type, decision }) => type === "entry" && decision === "accepted",
  );
  return inListOrder(readSeedRows(database), entries).map(
    ({ id, category, seed, key, words, origin, count, relation, concept, narrower }) => {
      return { id, category, seed, key, words, origin, count, relation, concept, narrower };
    },
  );
}

/** The accepted entries with the settings that say what counts. It lacks what only the model can add. */
export function readStoredList(database: Database): List {
  const { countOthers, subject, language, cues, status } = readSettings(database);
  return {
    kind: readKind(database).entries.listKind,
    accepted: listAccepted(database),
    countOthers,
    rules: {
      ...(subject && { subject }),
      ...(language && { language }),
      ...(cues && { cues }),
      ...(status && { status }),
    },
  };
}
