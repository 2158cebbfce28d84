/** Reads a study's tables into plain records. Call these inside a transaction. */

import { decide, decideRelation, type Ruling, type Verdict } from "./decisions.js";
import type { Database } from "./file/database.js";
import { KINDS } from "./kinds/all.js";
import type { StudyKind } from "./kinds/kind.js";
import { findName } from "./names.js";
import type { Batch, CandidateDetails, CandidateRow, Question, RoundRow, SeedRow } from "./records.js";
import type { StudySettings } from "./settings.js";

export function now(): string {
  return new Date().toISOString();
}

export function readSettings(database: Database): StudySettings {
  return JSON.parse(database.value("SELECT settings FROM study"));
}

export function readKind(database: Database): StudyKind {
  return KINDS[readSettings(database).kind];
}

export function readSeedRows(database: Database): SeedRow[] {
  return database.all("SELECT id, seed, category, stage FROM seeds ORDER BY id");
}

export function findSeed(database: Database, typed: string): SeedRow {
  const seeds = readSeedRows(database);
  const names = seeds.map(({ seed }) => seed);
  return seeds[names.indexOf(findName(readKind(database).roundsOf, typed, names))];
}

const BATCH_COLUMNS = "id, number, opened, closed, closed_early AS closedEarly";

/** The rounds of a seed, oldest first, or the one with an id. */
export function readRounds(database: Database, column: "seed_id" | "id", value: number): RoundRow[] {
  const sql = `SELECT ${BATCH_COLUMNS}, seed_id AS seedId, length, threshold, plateau
    FROM rounds JOIN batches USING (id) WHERE ${column} = ? ORDER BY id`;
  return database
    .all<Omit<RoundRow, "threshold"> & { threshold: string | null }>(sql, value)
    .map((row) => ({ ...row, threshold: JSON.parse(row.threshold ?? "null") }));
}

/** Oldest first. */
export function readAudits(database: Database): Batch[] {
  return database.all(`SELECT ${BATCH_COLUMNS} FROM audits JOIN batches USING (id) ORDER BY id`);
}

export function openBatch(database: Database): number {
  return database.run("INSERT INTO batches (opened) VALUES (?)", now());
}

export interface QuestionColumns extends Pick<Question, "id" | "batchId" | "ruling"> {
  removed: 0 | 1;
  isOpen: 0 | 1;
  log: string;
}

export const QUESTION_COLUMNS = `questions.id, batch_id AS batchId, ruling, removed,
  EXISTS (SELECT 1 FROM batches WHERE id = batch_id AND closed IS NULL) AS isOpen,
  (SELECT json_group_array(json_array(position, judge, verdict, late)) FROM verdicts WHERE id = questions.id) AS log`;

type LogLine = [position: number, judge: string, verdict: Verdict | null, late: 0 | 1];

/** Decides a row that holds `QUESTION_COLUMNS`. */
export function toQuestion(
  { id, batchId, ruling, removed, isOpen, log }: QuestionColumns,
  judges: number,
): Question {
  const lines = (JSON.parse(log) as LogLine[]).sort((a, b) => a[0] - b[0]);
  const visible = isOpen && judges > 1 ? [] : lines;
  const verdicts = latestVerdicts(visible);
  return {
    id,
    batchId,
    ruling,
    removed: removed === 1,
    given: latestVerdicts(lines),
    verdicts,
    blindVerdicts: latestVerdicts(visible.filter(([, , , late]) => !late)),
    decision: ruling ? decide([ruling], 1) : decide([...verdicts.values()], judges),
  };
}

function latestVerdicts(lines: LogLine[]): Map<string, Verdict> {
  const verdicts = new Map<string, Verdict>();
  for (const [, judge, verdict] of lines) {
    if (verdict === null) verdicts.delete(judge);
    else verdicts.set(judge, verdict);
  }
  return verdicts;
}

type CandidateColumns = QuestionColumns &
  Pick<CandidateRow, "type" | "seedId" | "category" | "key" | "origin"> & {
    words: string;
    details: string;
    threshold: string | null;
  };

const CANDIDATES = `SELECT ${QUESTION_COLUMNS}, type, candidates.seed_id AS seedId, category, key, words, origin,
  details, threshold FROM candidates JOIN questions USING (id) LEFT JOIN rounds ON rounds.id = batch_id`;

/** The candidates, seeds and additions of the study, or some of them, in the order in which they came. */
export function readCandidates(
  database: Database,
  only?: [column: "category" | "batch_id" | "questions.id", value: string | number],
): CandidateRow[] {
  const judges = readSettings(database).judges.length;
  const rows = only
    ? database.all<CandidateColumns>(`${CANDIDATES} WHERE ${only[0]} = ? ORDER BY position`, only[1])
    : database.all<CandidateColumns>(`${CANDIDATES} ORDER BY position`);
  return rows.map((row) => toCandidate(row, judges));
}

function toCandidate(row: CandidateColumns, judges: number): CandidateRow {
  const { type, seedId, category, key, origin, threshold } = row;
  const { relation: proposed, ...details }: CandidateDetails = JSON.parse(row.details);
  const question = toQuestion(row, judges);
  const ofJudges = [...question.verdicts.values()];
  const belowThreshold = threshold !== null && (details.score ?? -Infinity) < JSON.parse(threshold);
  const presumed: Ruling | null = origin === "judged" ? null : belowThreshold ? "no" : "yes";
  const ruling = row.ruling ?? presumed;
  const [verdicts, voters]: [Verdict[], number] = ruling ? [[ruling], 1] : [ofJudges, judges];
  const decision = decide(verdicts, voters);
  const withoutRuling = presumed ? decide([presumed], 1) : decide(ofJudges, judges);
  const accepted = decision === "accepted";
  return {
    ...question,
    ...details,
    ...{ type, seedId, category, key, proposed, decision },
    words: JSON.parse(row.words),
    asked: origin === "judged",
    origin: accepted && withoutRuling !== "accepted" ? "ruled" : origin,
    relation: accepted && proposed ? decideRelation(verdicts, voters, proposed) : undefined,
  };
}
