/** Who judges, and who has yet to. */

import { MedsemError, type Place } from "../errors.js";
import { fold, quoted } from "../wording.js";
import type { Verdict } from "./decisions.js";
import type { Database } from "./file/database.js";
import { findName, offer } from "./names.js";
import { SOLE_JUDGE, type StudySettings } from "./settings.js";
import { readSettings } from "./tables.js";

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

/** A judge's current verdicts, by the ids of their questions. */
export function readOwnVerdicts(database: Database, typedJudge?: string): Record<string, Verdict> {
  const sql = `SELECT id, verdict FROM verdicts WHERE verdict IS NOT NULL
    AND position IN (SELECT max(position) FROM verdicts WHERE judge = ? GROUP BY id)`;
  const rows = database.all<{ id: string; verdict: Verdict }>(
    sql,
    findJudge(readSettings(database), typedJudge),
  );
  return Object.fromEntries(rows.map(({ id, verdict }) => [id, verdict]));
}

/** The judges who have not answered every question of a round or an audit. */
export function awaitedIn(database: Database, batchId: number): AwaitedJudge[] {
  const sql = `SELECT count(*) FROM questions WHERE batch_id = ? AND NOT removed
    AND (SELECT verdict FROM verdicts WHERE id = questions.id AND judge = ? ORDER BY position DESC LIMIT 1) IS NULL`;
  return readSettings(database)
    .judges.map((judge) => ({ judge, left: database.value<number>(sql, batchId, judge) }))
    .filter(({ left }) => left > 0);
}
