/** The facts of a study, for signing off and citing. Nothing here is corpus text, or even a document's id. */

import { VERSION } from "../package.js";
import { counted } from "../wording.js";
import type { Agreement } from "./agreement.js";
import { type Audit, type AuditResults, hashList, readAudit } from "./audit.js";
import { type AcceptedPattern, listAccepted } from "./candidates.js";
import type { Database } from "./database.js";
import { draftMethods } from "./methods-paragraph.js";
import { type ModelUse, readModelUses } from "./model-link.js";
import type { StudySettings } from "./settings.js";
import { readStatus, type SeedStatus } from "./status.js";

export interface JudgeRecord {
  judge: string;
  verdicts: number;
  /** Verdicts given or changed after their round had closed, when the others' could be seen. */
  late: number;
  first: string | null;
  last: string | null;
}

export interface StudyReport {
  version: string;
  started: string;
  /** SHA-256 of the accepted list and of whose events count. Equal hashes match the same text. */
  listHash: string;
  /** Each state of the model that the study drew on, oldest first. */
  models: ModelUse[];
  settings: StudySettings;
  seeds: SeedStatus[];
  judges: JudgeRecord[];
  agreement: Agreement | null;
  /** Candidates and audit items decided by a ruling, not by the verdicts. */
  settled: number;
  accepted: AcceptedPattern[];
  audit: (Omit<Audit, "results"> & { results: Pick<AuditResults, "categories" | "agreement"> | null }) | null;
  /** A draft, for the authors to check and complete. */
  methods: string;
}

export type ReportFacts = Omit<StudyReport, "methods">;

export function readReport(database: Database, blind: boolean): StudyReport {
  const { settings, seeds, agreement } = readStatus(database);
  const accepted = listAccepted(database, blind);
  const audit = readAudit(database);
  const results = audit?.results && {
    categories: audit.results.categories,
    agreement: audit.results.agreement,
  };
  const facts: ReportFacts = {
    version: VERSION,
    started: database.value("SELECT started FROM study"),
    listHash: hashList(accepted, settings),
    models: readModelUses(database),
    settings,
    seeds,
    judges: settings.judges.map((judge) => readJudgeRecord(database, judge)),
    agreement,
    settled: database.value("SELECT count(ruling) FROM questions"),
    accepted,
    audit: audit && { ...audit, results: results ?? null },
  };
  return { ...facts, methods: draftMethods(facts) };
}

/** What somebody should know before signing. */
export function reportWarnings({ seeds, audit }: StudyReport): string[] {
  const open = seeds.filter((seed) => seed.open).length;
  return [
    open > 0 && `${counted(open, "round is", "rounds are")} still open, so the list may change.`,
    audit?.stale && "The list, or whose events count, has changed since the audit was drawn.",
  ].filter((warning) => typeof warning === "string");
}

function readJudgeRecord(database: Database, judge: string): JudgeRecord {
  const sql = `SELECT count(*) AS verdicts, coalesce(sum(late), 0) AS late, min(given) AS first, max(given) AS last
    FROM verdicts WHERE judge = ?`;
  return { judge, ...database.all<Omit<JudgeRecord, "judge">>(sql, judge)[0] };
}
