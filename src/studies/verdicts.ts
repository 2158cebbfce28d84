/** Records verdicts and rulings. Nothing here needs the model. */

import { MedsemError, type Place } from "../errors.js";
import { fold, listed, quoted } from "../wording.js";
import type { Database } from "./database.js";
import { type Decision, PLAIN_VERDICTS, type Ruling, VERDICTS, type Verdict } from "./decisions.js";
import { findName, offer } from "./names.js";
import { SOLE_JUDGE, type StudySettings } from "./settings.js";
import {
  now,
  type RoundRow,
  readCandidates,
  readRound,
  readRounds,
  readSeedRows,
  readSettings,
} from "./tables.js";

export interface Answer {
  id: string;
  /** Null withdraws the judge's verdict. One of several judges may do so only until the round closes. */
  verdict: Verdict | null;
  /** Who answers. A study with one judge needs no name. */
  judge?: string;
  /** Where the answer was read, for messages. */
  place?: Place;
}

/** What a batch of answers did to one round. */
export interface Receipt {
  /** Null for the audit. */
  seed: string | null;
  length: number | null;
  round: number;
  /** The round had closed before these answers came. */
  late: boolean;
  recorded: number;
  changed: number;
  unchanged: number;
  withdrawn: number;
  /** The judges who have yet to finish the round. */
  awaited: AwaitedJudge[];
  /** How the round's candidates now stand. Null for the audit, and until the round closes. */
  decisions: Record<Decision, number> | null;
}

export interface AwaitedJudge {
  judge: string;
  left: number;
}

export function findJudge({ judges }: StudySettings, typed: string | undefined, place?: Place): string {
  if (typed === undefined) {
    if (judges.length === 1) return judges[0];
    throw new MedsemError(
      "bad-option",
      `This study has several judges: name one with --judge. ${offer(judges)}`,
    );
  }
  if (judges.length === 1 && judges[0] === SOLE_JUDGE && fold(typed) !== SOLE_JUDGE) {
    const message = `This study has one judge, who has no name. Leave out ${quoted(typed)}.`;
    throw new MedsemError("not-found", message, place);
  }
  return findName("judge", typed, judges, place);
}

/** The judge whose own verdicts a view may hold, if that is known. */
export function findViewer(settings: StudySettings, typed: string | undefined): string | undefined {
  return typed === undefined && settings.judges.length > 1 ? undefined : findJudge(settings, typed);
}

/** The judges who have not answered every question of a round. */
export function awaitedIn(database: Database, roundId: number): AwaitedJudge[] {
  const sql = `SELECT count(*) FROM questions WHERE round_id = ?
    AND NOT EXISTS (SELECT 1 FROM verdicts WHERE id = questions.id AND judge = ?)`;
  return readSettings(database)
    .judges.map((judge) => ({ judge, left: database.value<number>(sql, roundId, judge) }))
    .filter(({ left }) => left > 0);
}

export function recordAnswers(database: Database, answers: Answer[]): Receipt[] {
  const settings = readSettings(database);
  const receipts = new Map<number, Receipt>();
  const given = new Map<string, Verdict | null>();
  for (const { verdict, place, ...answer } of answers) {
    const judge = findJudge(settings, answer.judge, place);
    const { id, round } = findQuestion(database, answer.id, place);
    if (!round || round.threshold !== null) {
      throw new MedsemError("bad-input", `${id} was not put to the judges. Settle it instead.`, place);
    }
    if (verdict !== null) checkVerdict(verdict, allowedVerdicts(settings, round), place);
    const earlier = given.get(`${id} ${judge}`);
    if (earlier === verdict) continue;
    if (earlier !== undefined) {
      throw new MedsemError("bad-input", `${id} has two different verdicts. Keep one.`, place);
    }
    given.set(`${id} ${judge}`, verdict);
    const receipt = receipts.get(round.id) ?? emptyReceipt(database, round);
    receipts.set(round.id, receipt);
    const change = storeVerdict(database, id, judge, verdict, receipt.late);
    // Withdrawing would reopen the round or thin out its disagreements, and leave no late verdict to count.
    if (change === "withdrawn" && receipt.late && settings.judges.length > 1) {
      const message = `The round of ${id} has closed, and its verdicts can be seen by all. Change yours instead of withdrawing it.`;
      throw new MedsemError("bad-input", message, place);
    }
    receipt[change]++;
  }
  return [...receipts].map(([roundId, receipt]) => {
    const awaited = updateRound(database, roundId);
    return { ...receipt, awaited, decisions: countDecisions(database, readRound(database, roundId)) };
  });
}

function countDecisions(database: Database, { id, seedId, closed }: RoundRow): Receipt["decisions"] {
  if (seedId === null || closed === null) return null;
  const counts = { accepted: 0, rejected: 0, undecided: 0 };
  for (const { decision } of readCandidates(database, ["round_id", id])) counts[decision]++;
  return counts;
}

/** Decides a question over the judges' heads, or with null gives it back to them. Returns its id. */
export function recordRuling(database: Database, typedId: string, ruling: Ruling | null): string {
  const settings = readSettings(database);
  const { id, round } = findQuestion(database, typedId);
  if (ruling !== null) {
    const allowed = allowedVerdicts(settings, round).filter((verdict) => verdict !== "unsure");
    checkVerdict(ruling, allowed);
  }
  database.run("UPDATE questions SET ruling = ? WHERE id = ?", ruling, id);
  return id;
}

export function closeEarly(database: Database, roundId: number): void {
  database.run(
    "UPDATE rounds SET closed = ?, closed_early = 1 WHERE id = ? AND closed IS NULL",
    now(),
    roundId,
  );
}

function findQuestion(database: Database, typed: string, place?: Place): { id: string; round?: RoundRow } {
  const sql = "SELECT id, round_id AS roundId FROM questions WHERE id = ?";
  const [found] = database.all<{ id: string; roundId: number | null }>(sql, fold(typed));
  if (!found) {
    const message = `This study has no candidate with the id ${quoted(typed)}. Is it from another study?`;
    throw new MedsemError("not-found", message, place);
  }
  return { id: found.id, round: found.roundId === null ? undefined : readRound(database, found.roundId) };
}

function allowedVerdicts({ kind }: StudySettings, round?: RoundRow): readonly Verdict[] {
  return kind === "terms" && round?.seedId !== null ? VERDICTS : PLAIN_VERDICTS;
}

function checkVerdict(verdict: Verdict, allowed: readonly Verdict[], place?: Place): void {
  if (allowed.includes(verdict)) return;
  const message = `${quoted(String(verdict))} is not a verdict here. Write ${listed(allowed)}.`;
  throw new MedsemError("bad-input", message, place);
}

function emptyReceipt(database: Database, { seedId, length, number, closed }: RoundRow): Receipt {
  const seed = readSeedRows(database).find(({ id }) => id === seedId)?.seed ?? null;
  const counts = { recorded: 0, changed: 0, unchanged: 0, withdrawn: 0 };
  return { seed, length, round: number, late: closed !== null, ...counts, awaited: [], decisions: null };
}

function storeVerdict(
  database: Database,
  id: string,
  judge: string,
  verdict: Verdict | null,
  late: boolean,
): "recorded" | "changed" | "unchanged" | "withdrawn" {
  const sql = "SELECT max(verdict) FROM verdicts WHERE id = ? AND judge = ?";
  const before = database.value<Verdict | null>(sql, id, judge);
  if (verdict === before) return "unchanged";
  if (verdict === null) {
    database.run("DELETE FROM verdicts WHERE id = ? AND judge = ?", id, judge);
    return "withdrawn";
  }
  database.run("REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?)", id, judge, verdict, now(), Number(late));
  return before === null ? "recorded" : "changed";
}

/** The last verdict closes a round. A sole judge reopens it by withdrawing one, unless the study has moved on. */
function updateRound(database: Database, roundId: number): AwaitedJudge[] {
  const round = readRound(database, roundId);
  if (round.closedEarly || readRounds(database, round.seedId).at(-1)?.id !== roundId) return [];
  const awaited = awaitedIn(database, roundId);
  const closed = awaited.length > 0 ? null : (round.closed ?? now());
  database.run("UPDATE rounds SET closed = ? WHERE id = ?", closed, roundId);
  return awaited;
}
