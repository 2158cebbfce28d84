/** The facts of a study, for signing off and citing. Nothing here is corpus text, a document's id or an input's name. */

import { VERSION } from "../package.js";
import { type Agreement, countLate } from "./agreement.js";
import { type Audit, type AuditResults, readAllAudits } from "./audit.js";
import { listAccepted } from "./candidates.js";
import type { Database } from "./file/database.js";
import { hashList } from "./list-hash.js";
import { type ModelUse, readModelUses } from "./model-link.js";
import type { AcceptedPattern, CandidateRow } from "./records.js";
import type { StudySettings } from "./settings.js";
import { readStatus, type SeedStatus } from "./status.js";
import { readCandidates } from "./tables.js";

export interface JudgeRecord {
  judge: string;
  /** On candidates and audited documents. */
  verdicts: number;
  /** The candidates that this judge answered. With several judges, only those of closed rounds. */
  reviewed: number;
  /** Verdicts on candidates that were given or changed after their round had closed, when the others' could be seen. */
  late: number;
  first: string | null;
  last: string | null;
}

export type ReportedAudit = Omit<Audit, "results"> & {
  results: Pick<AuditResults, "categories" | "agreement" | "late"> | null;
};

export interface ReportFacts {
  version: string;
  started: string;
  /** SHA-256 of all that decides what the study finds: the list, what counts, and the version of the rules. */
  listHash: string;
  /** Each state of the model that the study drew on, oldest first. */
  models: ModelUse[];
  /** The value of `where` is withheld, as it may be a patient's id. */
  settings: StudySettings;
  seeds: SeedStatus[];
  judges: JudgeRecord[];
  agreement: Agreement | null;
  /** Candidates and audit items decided by a ruling, not by the verdicts. */
  settled: number;
  accepted: AcceptedPattern[];
  /** The latest of `audits`. */
  audit: ReportedAudit | null;
  /** Oldest first. */
  audits: ReportedAudit[];
}

export function readReportFacts(database: Database): ReportFacts {
  const { settings, seeds, agreement } = readStatus(database);
  const candidates = readCandidates(database);
  const audits = readAllAudits(database).map(({ results, ...audit }) => ({
    ...audit,
    results: results && { categories: results.categories, agreement: results.agreement, late: results.late },
  }));
  return {
    version: VERSION,
    started: database.value("SELECT started FROM study"),
    listHash: hashList(database),
    models: readModelUses(database),
    settings: { ...settings, where: settings.where && { ...settings.where, value: "a given value" } },
    seeds,
    judges: settings.judges.map((judge) => readJudgeRecord(database, judge, candidates)),
    agreement,
    settled: database.value("SELECT count(ruling) FROM questions"),
    accepted: listAccepted(database),
    audit: audits.at(-1) ?? null,
    audits,
  };
}

function readJudgeRecord(database: Database, judge: string, candidates: CandidateRow[]): JudgeRecord {
  const sql = `SELECT count(verdict) AS verdicts, min(given) AS first, max(given) AS last FROM verdicts
    WHERE position IN (SELECT max(position) FROM verdicts WHERE judge = ? GROUP BY id)`;
  const [{ verdicts, first, last }] = database.all<Pick<JudgeRecord, "verdicts" | "first" | "last">>(
    sql,
    judge,
  );
  const reviewed = candidates.filter((candidate) => candidate.verdicts.has(judge)).length;
  return { judge, verdicts, reviewed, late: countLate(candidates, judge), first, last };
}
