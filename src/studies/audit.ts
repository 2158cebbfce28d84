/** Stores an audit, shows it to its judges, and sums it up. */

import { MedsemError } from "../errors.js";
import { type Agreement, measureAgreement } from "./agreement.js";
import type { AuditedDocument, AuditOptions, AuditSample } from "./audit-sample.js";
import { type AcceptedPattern, listAccepted } from "./candidates.js";
import type { Database } from "./database.js";
import type { Verdict } from "./decisions.js";
import { type Estimate, estimateRecall, estimateShare, type Stratum } from "./estimates.js";
import { digest, stableId } from "./names.js";
import type { StudySettings } from "./settings.js";
import {
  now,
  QUESTION_COLUMNS,
  type Question,
  type QuestionColumns,
  type RoundRow,
  readRounds,
  readSettings,
  toQuestion,
} from "./tables.js";
import { type AwaitedJudge, awaitedIn, closeEarly, findViewer } from "./verdicts.js";

/** Asks whether a document belongs to a category. It never tells whether the document matched. */
export interface AuditItem {
  id: string;
  category: string;
  /** Whether an event of somebody other than the document's subject counts. */
  countOthers: boolean;
  text: string;
  /** The viewing judge's own verdict. */
  verdict?: Verdict;
}

export interface CategoryAudit {
  category: string;
  matched: Stratum;
  unmatched: Stratum;
  precision: Estimate | null;
  recall: Estimate | null;
}

export interface AuditResults {
  categories: CategoryAudit[];
  agreement: Agreement | null;
  /** Items that were answered but have no majority. They are left out until they are settled. */
  undecided: string[];
  /** The items on which the judges contradict the list. */
  errors: { id: string; category: string; document: string; matched: boolean }[];
}

export interface Audit {
  /** Counts from 1. A new audit takes the place of the one before. */
  number: number;
  drawn: string;
  randomSeed: number;
  items: number;
  awaited: AwaitedJudge[];
  /** The accepted list, or whose events count, has changed since the draw. */
  stale: boolean;
  /** Null until the audit closes, since running figures would give away which documents matched. */
  results: AuditResults | null;
}

interface Design extends Required<AuditOptions> {
  strata: AuditSample["strata"];
  countOthers: string[];
  listHash: string;
}

type ItemRow = Question & { category: string; matched: boolean; document: AuditedDocument };

/** Identifies all that decides what the study matches. */
export function hashList(accepted: AcceptedPattern[], { countOthers }: StudySettings): string {
  const entries = accepted.map(({ category, key }) => `${category}\t${key}`);
  return digest([entries.sort(), countOthers.toSorted()]);
}

export function storeAudit(
  database: Database,
  { strata, items }: AuditSample,
  design: Omit<Design, "strata">,
): void {
  const earlier = readRounds(database, null);
  for (const { id } of earlier) closeEarly(database, id);
  const number = earlier.length + 1;
  const roundId = database.run("INSERT INTO rounds (number, opened) VALUES (?, ?)", number, now());
  database.run("INSERT INTO audits VALUES (?, ?)", roundId, JSON.stringify({ ...design, strata }));
  for (const [position, { category, matched, document }] of items.entries()) {
    const id = stableId("d", number, position, category, document.id, document.text);
    database.run("INSERT INTO questions (id, round_id) VALUES (?, ?)", id, roundId);
    const row = [id, category, Number(matched), JSON.stringify(document)];
    database.run("INSERT INTO audit_items VALUES (?, ?, ?, ?)", ...row);
  }
}

function requireAudit(database: Database): RoundRow {
  const round = readRounds(database, null).at(-1);
  if (round) return round;
  throw new MedsemError(
    "not-found",
    "This study has no audit. Draw one with `medsem patterns audit --draw`.",
  );
}

export function closeAudit(database: Database): void {
  closeEarly(database, requireAudit(database).id);
}

export function viewAuditItems(database: Database, typedJudge?: string): AuditItem[] {
  const judge = findViewer(readSettings(database), typedJudge);
  const round = requireAudit(database);
  const { countOthers } = readDesign(database, round);
  return readItems(database, round).map(({ id, category, document, verdicts }) => ({
    id,
    category,
    countOthers: countOthers.includes(category),
    text: document.text,
    verdict: judge === undefined ? undefined : verdicts.get(judge),
  }));
}

export function readAudit(database: Database): Audit | null {
  const round = readRounds(database, null).at(-1);
  if (!round) return null;
  const design = readDesign(database, round);
  const items = readItems(database, round);
  const settings = readSettings(database);
  return {
    number: round.number,
    drawn: round.opened,
    randomSeed: design.randomSeed,
    items: items.length,
    awaited: round.closed ? [] : awaitedIn(database, round.id),
    stale: design.listHash !== hashList(listAccepted(database), settings),
    results: round.closed ? sumUp(design, items, settings.judges.length) : null,
  };
}

function readDesign(database: Database, round: RoundRow): Design {
  return JSON.parse(database.value("SELECT design FROM audits WHERE round_id = ?", round.id));
}

function readItems(database: Database, round: RoundRow): ItemRow[] {
  const judges = readSettings(database).judges.length;
  const sql = `SELECT ${QUESTION_COLUMNS}, category, matched, document
    FROM audit_items JOIN questions USING (id) WHERE round_id = ? ORDER BY position`;
  return database
    .all<QuestionColumns & { category: string; matched: number; document: string }>(sql, round.id)
    .map((row) => ({
      ...toQuestion(row, judges),
      category: row.category,
      matched: row.matched === 1,
      document: JSON.parse(row.document),
    }));
}

function sumUp({ strata }: Design, items: ItemRow[], judges: number): AuditResults {
  const decided = items.filter(({ decision }) => decision !== "undecided");
  const stratum = (category: string, matched: boolean, documents: number): Stratum => {
    const own = decided.filter((item) => item.category === category && item.matched === matched);
    const relevant = own.filter(({ decision }) => decision === "accepted").length;
    return { documents, decided: own.length, relevant };
  };
  return {
    categories: strata.map(({ category, ...sizes }) => {
      const matched = stratum(category, true, sizes.matched);
      const unmatched = stratum(category, false, sizes.unmatched);
      const recall = estimateRecall(matched, unmatched);
      return { category, matched, unmatched, precision: estimateShare(matched), recall };
    }),
    agreement: measureAgreement(items, judges),
    undecided: items
      .filter((item) => item.decision === "undecided" && item.verdicts.size > 0)
      .map(({ id }) => id),
    errors: decided
      .filter(({ matched, decision }) => matched !== (decision === "accepted"))
      .map(({ id, category, document, matched }) => ({ id, category, document: document.id, matched })),
  };
}
