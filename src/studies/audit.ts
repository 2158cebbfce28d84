/** Stores an audit, shows it to its judges, and sums it up. */

import { MedsemError } from "../errors.js";
import { quoted } from "../wording.js";
import { type Agreement, countLate, measureAgreement } from "./agreement.js";
import type { AuditOptions, AuditSample } from "./audit-sample.js";
import type { Verdict } from "./decisions.js";
import { type Estimate, estimateRecall, estimateShare, type Stratum } from "./estimates.js";
import type { Database } from "./file/database.js";
import { type AwaitedJudge, awaitedIn, findViewer } from "./judges.js";
import { whoseEvent } from "./kinds/kind.js";
import { hashList } from "./list-hash.js";
import { readModelState } from "./model-link.js";
import { stableId } from "./names.js";
import { insertQuote, readQuotes } from "./quotes.js";
import type { Batch, Question, Quote } from "./records.js";
import type { CountingSettings } from "./settings.js";
import {
  openBatch,
  QUESTION_COLUMNS,
  type QuestionColumns,
  readAudits,
  readSettings,
  toQuestion,
} from "./tables.js";
import { closeEarly, closeIfAnswered } from "./verdicts.js";

/** Asks whether a document belongs to a category. It never tells whether the document matched. */
export interface AuditItem {
  id: string;
  category: string;
  /** Whether an event of somebody other than the document's subject counts. */
  countOthers: boolean;
  /** What the judge is asked, in the sheet and in the page alike. */
  question: string;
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
  /** Verdicts given or changed after the audit had closed, when its results could be seen. */
  late: number;
  /** Items that were answered but have no majority. They are left out until they are settled. */
  undecided: string[];
  /** The items on which the judges contradict the list. `document` is empty if it has been removed. */
  errors: { id: string; category: string; document: string; matched: boolean }[];
}

export interface Audit {
  /** Counts from 1. */
  number: number;
  drawn: string;
  randomSeed: number;
  items: number;
  awaited: AwaitedJudge[];
  /** The table has changed since the draw: its list, what counts, the rules or the documents. */
  stale: boolean;
  /** Null until the audit closes, since running figures would give away which documents matched. */
  results: AuditResults | null;
}

export interface AuditDesign
  extends Required<AuditOptions>,
    Pick<CountingSettings, "countOthers" | "status"> {
  strata: AuditSample["strata"];
  listHash: string;
  /** Of the model, whose documents, dictionary and cues the table also depends on. */
  fingerprint?: string;
}

type ItemRow = Question & { category: string; matched: boolean };

/** Stores a new audit, and closes the one before. `documents` has the text of each item. */
export function storeAudit(
  database: Database,
  design: AuditDesign,
  items: AuditSample["items"],
  documents: Quote[],
): void {
  const earlier = readAudits(database);
  for (const { id } of earlier) closeBatch(database, id);
  const number = earlier.length + 1;
  const batchId = openBatch(database);
  database.run("INSERT INTO audits VALUES (?, ?, ?)", batchId, number, JSON.stringify(design));
  for (const [position, { category, matched }] of items.entries()) {
    const id = stableId("d", number, position, category, documents[position].text);
    database.run("INSERT INTO questions (id, batch_id) VALUES (?, ?)", id, batchId);
    database.run("INSERT INTO audit_items VALUES (?, ?, ?)", id, category, Number(matched));
    insertQuote(database, id, documents[position]);
  }
}

/** The audit with a number, or else the latest. */
function findAudit(database: Database, number?: number): Batch {
  const audits = readAudits(database);
  const found = number === undefined ? audits.at(-1) : audits.find((audit) => audit.number === number);
  if (found) return found;
  const message =
    audits.length === 0
      ? "This study has no audit. Draw one with `medsem patterns audit --draw`."
      : `This study has no audit ${number}. Its latest is audit ${audits.length}.`;
  throw new MedsemError("not-found", message);
}

function closeBatch(database: Database, id: number): void {
  closeIfAnswered(database, id);
  closeEarly(database, id);
}

export function closeAudit(database: Database, number?: number): void {
  closeBatch(database, findAudit(database, number).id);
}

/** Closes the audit if every judge has answered everything. */
export function finishAudit(database: Database, number?: number): void {
  closeIfAnswered(database, findAudit(database, number).id);
}

export function viewAuditItems(database: Database, typedJudge?: string, number?: number): AuditItem[] {
  const judge = findViewer(readSettings(database), typedJudge);
  const audit = findAudit(database, number);
  const design = readDesign(database, audit);
  return readItems(database, audit)
    .filter(({ removed }) => !removed)
    .map(({ id, category, given }) => ({
      id,
      category,
      countOthers: design.countOthers.includes(category),
      question: questionOf(category, design),
      text: readQuotes(database, id)[0].text,
      verdict: judge === undefined ? undefined : given.get(judge),
    }));
}

const STATUS_MEANINGS = {
  current: "current",
  past: "in the past",
  ended: "ended or stopped",
  allergy: "an allergy",
};

function questionOf(category: string, { countOthers, status }: AuditDesign): string {
  const whose = whoseEvent(countOthers.includes(category));
  const only = status
    ? ` Count it only if it is ${status.map((one) => STATUS_MEANINGS[one]).join(", or ")}.`
    : "";
  return `Does the text report a case of ${quoted(category)} as a fact about ${whose}?${only}`;
}

/** Every audit, oldest first. */
export function readAllAudits(database: Database): Audit[] {
  const audits = readAudits(database);
  if (audits.length === 0) return [];
  const listHash = hashList(database);
  const fingerprint = readModelState(database)?.fingerprint;
  return audits.map((audit) => {
    const design = readDesign(database, audit);
    const items = readItems(database, audit);
    return {
      number: audit.number,
      drawn: audit.opened,
      randomSeed: design.randomSeed,
      items: items.length,
      awaited: audit.closed ? [] : awaitedIn(database, audit.id),
      stale:
        design.listHash !== listHash || (fingerprint !== undefined && fingerprint !== design.fingerprint),
      results: audit.closed ? sumUp(database, design, items) : null,
    };
  });
}

export function readAudit(database: Database, number?: number): Audit | null {
  if (number !== undefined) findAudit(database, number);
  return readAllAudits(database).at(number === undefined ? -1 : number - 1) ?? null;
}

function readDesign(database: Database, audit: Batch): AuditDesign {
  return JSON.parse(database.value("SELECT design FROM audits WHERE id = ?", audit.id));
}

function readItems(database: Database, audit: Batch): ItemRow[] {
  const judges = readSettings(database).judges.length;
  const sql = `SELECT ${QUESTION_COLUMNS}, category, matched
    FROM audit_items JOIN questions USING (id) WHERE batch_id = ? ORDER BY position`;
  return database
    .all<QuestionColumns & { category: string; matched: number }>(sql, audit.id)
    .map((row) => ({ ...toQuestion(row, judges), category: row.category, matched: row.matched === 1 }));
}

function sumUp(database: Database, { strata }: AuditDesign, items: ItemRow[]): AuditResults {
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
    agreement: measureAgreement(items, readSettings(database).judges.length),
    late: countLate(items),
    undecided: items
      .filter((item) => item.decision === "undecided" && item.verdicts.size > 0)
      .map(({ id }) => id),
    errors: decided
      .filter(({ matched, decision }) => matched !== (decision === "accepted"))
      .map(({ id, category, matched }) => {
        return { id, category, document: readQuotes(database, id)[0]?.document ?? "", matched };
      }),
  };
}
