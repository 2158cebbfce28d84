/** Reads a study's tables into plain records. Call these inside a transaction. */

import type { Pattern, Relation } from "../lists/entry.js";
import type { Database } from "./database.js";
import { type Decision, decide, decideRelation, type Ruling, type Verdict } from "./decisions.js";
import { findName } from "./names.js";
import type { StudySettings } from "./settings.js";

export interface SeedRow {
  id: number;
  seed: string;
  category: string;
  stage: number;
}

export interface RoundRow {
  id: number;
  seedId: number | null;
  length: number | null;
  number: number;
  threshold: number | null;
  opened: string;
  closed: string | null;
  closedEarly: 0 | 1;
}

export interface Question {
  id: string;
  roundId: number | null;
  ruling: Ruling | null;
  /** By judge. */
  verdicts: Map<string, Verdict>;
  decision: Decision;
}

/** How a pattern came into the study. */
export type Origin = "seed" | "added" | "judged" | "pseudo";

export interface CandidateRow extends Question, Pattern {
  seedId: number;
  category: string;
  origin: Origin;
  score: number | null;
  count: number;
  /** The relation that was proposed; null in a study of patterns. */
  proposed: Relation | null;
  /** The relation that was decided, for an accepted term. */
  relation?: Relation;
}

export type QuestionColumns = Pick<Question, "id" | "roundId" | "ruling"> & { verdicts: string };

export const QUESTION_COLUMNS = `questions.id, round_id AS roundId, ruling,
  (SELECT json_group_array(json_array(judge, verdict)) FROM verdicts WHERE id = questions.id) AS verdicts`;

export function now(): string {
  return new Date().toISOString();
}

export function readSettings(database: Database): StudySettings {
  return JSON.parse(database.value("SELECT settings FROM study"));
}

export function readSeedRows(database: Database): SeedRow[] {
  return database.all("SELECT id, seed, category, stage FROM seeds ORDER BY id");
}

export function findSeed(database: Database, typed: string): SeedRow {
  const seeds = readSeedRows(database);
  const names = seeds.map(({ seed }) => seed);
  return seeds[names.indexOf(findName("seed", typed, names))];
}

export function categoriesOf(seeds: { category: string }[]): string[] {
  return [...new Set(seeds.map(({ category }) => category))];
}

const ROUNDS = `SELECT id, seed_id AS seedId, length, number, threshold, opened, closed,
  closed_early AS closedEarly FROM rounds`;

/** The rounds of a seed, oldest first. Those of no seed are the audits. */
export function readRounds(database: Database, seedId: number | null): RoundRow[] {
  return database.all(`${ROUNDS} WHERE seed_id IS ? ORDER BY id`, seedId);
}

export function readRound(database: Database, id: number): RoundRow {
  return database.all<RoundRow>(`${ROUNDS} WHERE id = ?`, id)[0];
}

/** Decides a row that holds `QUESTION_COLUMNS`. */
export function toQuestion(row: QuestionColumns, judges: number): Question {
  const verdicts = new Map<string, Verdict>(JSON.parse(row.verdicts));
  const decision = row.ruling ? decide([row.ruling], 1) : decide([...verdicts.values()], judges);
  return { id: row.id, roundId: row.roundId, ruling: row.ruling, verdicts, decision };
}

type CandidateColumns = QuestionColumns &
  Omit<CandidateRow, keyof Question | "words"> & { words: string; threshold: number | null };

const CANDIDATES = `SELECT ${QUESTION_COLUMNS}, candidates.seed_id AS seedId, category, key, words, origin,
  score, count, relation AS proposed, threshold
  FROM candidates JOIN questions USING (id) LEFT JOIN rounds ON rounds.id = round_id`;

/** The candidates, seeds and additions of the study, or some of them, in the order in which they came. */
export function readCandidates(
  database: Database,
  only?: [column: "category" | "round_id" | "questions.id", value: string | number],
): CandidateRow[] {
  const judges = readSettings(database).judges.length;
  const rows = only
    ? database.all<CandidateColumns>(`${CANDIDATES} WHERE ${only[0]} = ? ORDER BY position`, only[1])
    : database.all<CandidateColumns>(`${CANDIDATES} ORDER BY position`);
  return rows.map((row) => toCandidate(row, judges));
}

function toCandidate({ threshold, ...row }: CandidateColumns, judges: number): CandidateRow {
  const question = toQuestion(row, judges);
  const belowThreshold = threshold !== null && (row.score ?? -Infinity) < threshold;
  const presumed: Ruling | null = row.origin === "judged" ? null : belowThreshold ? "no" : "yes";
  const ruling = row.ruling ?? presumed;
  const [verdicts, voters]: [Verdict[], number] = ruling
    ? [[ruling], 1]
    : [[...question.verdicts.values()], judges];
  const decision = decide(verdicts, voters);
  const relation =
    decision === "accepted" && row.proposed ? decideRelation(verdicts, voters, row.proposed) : undefined;
  return { ...row, ...question, words: JSON.parse(row.words), decision, relation };
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
