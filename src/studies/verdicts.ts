/** Records verdicts and rulings, and closes the round or audit that they finish. Nothing here needs the model. */

import { MedsemError, type Place } from "../errors.js";
import { oneOf } from "../options.js";
import { counted, fold, listed, quoted } from "../wording.js";
import { type Decision, PLAIN_VERDICTS, type Ruling, type Verdict } from "./decisions.js";
import type { Database } from "./file/database.js";
import { type AwaitedJudge, awaitedIn, findJudge } from "./judges.js";
import { throwAll } from "./names.js";
import type { Batch, RoundRow } from "./records.js";
import {
  now,
  readAudits,
  readCandidates,
  readKind,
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
  /** The judge's verdict as the writer last saw it, or null for none. If the study has another, that is a conflict. */
  replaces?: Verdict | null;
  /** Names the sheet or request. It may correct its own verdicts, but cannot bring back one that has been replaced. */
  source?: string;
  /** Where the answer was read, for messages. */
  place?: Place;
}

export interface JudgeOptions {
  /** When an answer is older than the stored verdict: `refuse` all answers (the default), `keep` that verdict, or `replace` it. */
  onConflict?: (typeof CONFLICT_CHOICES)[number];
  /** Leaves an audit open after its last verdict, so that a slip can be undone before the results are seen. */
  keepAuditOpen?: boolean;
  /** @internal Rows that could not be read. They are named with any other faults, and nothing is recorded. */
  faults?: readonly MedsemError[];
}

const CONFLICT_CHOICES = ["refuse", "keep", "replace"] as const;

/** An answer that was not recorded, since the judge has given a newer verdict. */
export interface Conflict {
  id: string;
  judge: string;
  given: Verdict | null;
  stored: Verdict | null;
  /** The answer itself was recorded earlier, and has been changed since. */
  repeated: boolean;
}

/** What a batch of answers did to one round or audit. */
export interface Receipt {
  /** Null for an audit. */
  seed: string | null;
  length: number | null;
  round: number;
  /** The round had closed before these answers came. */
  late: boolean;
  recorded: number;
  changed: number;
  unchanged: number;
  withdrawn: number;
  conflicts: Conflict[];
  /** Questions whose verdict is recorded, but which the organiser's ruling decides. */
  overruled: string[];
  /** The judges who have yet to finish the round. */
  awaited: AwaitedJudge[];
  /** How the round's candidates now stand. Null for an audit, and until the round closes. */
  decisions: Record<Decision, number> | null;
}

/** A question with the round or audit that asks it. A seed or an addition has neither. */
interface AskedQuestion {
  id: string;
  ruling: Ruling | null;
  round?: RoundRow;
  audit?: Batch;
}

/** Records all of the answers or, if any is faulty, none, and names each fault. */
export function recordAnswers(database: Database, answers: Answer[], options: JudgeOptions): Receipt[] {
  const onConflict = oneOf("onConflict", options.onConflict ?? "refuse", CONFLICT_CHOICES);
  const settings = readSettings(database);
  const receipts = new Map<number, Receipt>();
  const given = new Map<string, Verdict | null>();
  const faults = [...(options.faults ?? [])];
  const record = (answer: Answer): void => {
    const { verdict, place } = answer;
    const judge = findJudge(settings, answer.judge, place);
    const question = findQuestion(database, answer.id, place);
    const { id, round, audit } = question;
    const batch = audit ?? (round?.threshold === null ? round : undefined);
    if (!batch)
      throw new MedsemError("bad-input", `${id} was not put to the judges. Settle it instead.`, place);
    if (verdict !== null) checkVerdict(verdict, allowedVerdicts(database, question), place);
    const earlier = given.get(`${id} ${judge}`);
    if (earlier === verdict) return;
    if (earlier !== undefined)
      throw new MedsemError("bad-input", `${id} has two different verdicts. Keep one.`, place);
    given.set(`${id} ${judge}`, verdict);
    const receipt = receipts.get(batch.id) ?? emptyReceipt(database, batch, round);
    receipts.set(batch.id, receipt);
    storeVerdict(database, question, { ...answer, judge }, receipt, onConflict);
  };
  for (const answer of answers) {
    try {
      record(answer);
    } catch (error) {
      if (!(error instanceof MedsemError) || error.code === "damaged") throw error;
      faults.push(error);
    }
  }
  const outOfDate = faults.some(({ code }) => code === "out-of-date") ? [CONFLICT_ADVICE] : [];
  throwAll(faults, `Nothing was recorded, because of ${counted(faults.length, "fault")}:`, ...outOfDate);
  return [...receipts].map(([id, receipt]) => {
    const awaited = updateBatch(database, id, !(options.keepAuditOpen && receipt.seed === null));
    return { ...receipt, awaited, decisions: countDecisions(database, id) };
  });
}

const CONFLICT_ADVICE =
  "To record the rest and keep the newer verdicts, use --keep-newer. To replace them, use --force.";

function storeVerdict(
  database: Database,
  { id, ruling }: AskedQuestion,
  { judge, verdict, replaces, source, place }: Answer & { judge: string },
  receipt: Receipt,
  onConflict: JudgeOptions["onConflict"],
): void {
  const sql = "SELECT verdict, source FROM verdicts WHERE id = ? AND judge = ? ORDER BY position";
  const history = database.all<{ verdict: Verdict | null; source: string | null }>(sql, id, judge);
  const stored = history.at(-1)?.verdict ?? null;
  const repeated = history.some((line) => line.source === source && line.verdict === verdict);
  const sawOlder = replaces !== undefined && replaces !== stored && history.at(-1)?.source !== source;
  if (verdict !== stored && (repeated || sawOlder) && onConflict !== "replace") {
    if (onConflict === "keep")
      return void receipt.conflicts.push({ id, judge, given: verdict, stored, repeated });
    const message = `${id} is ${verdict ?? "withdrawn"} here, but has since been ${stored ? `judged ${stored}` : "withdrawn"}.`;
    throw new MedsemError("out-of-date", message, place);
  }
  const isSoleJudge = readSettings(database).judges.length === 1;
  // Withdrawing would reopen the round or thin out its disagreements, and leave no late verdict to count.
  if (verdict === null && stored !== null && receipt.late && !isSoleJudge) {
    const message = `The round of ${id} has closed, and its verdicts can be seen by all. Change yours instead of withdrawing it.`;
    throw new MedsemError("bad-input", message, place);
  }
  // A sole judge also makes the rulings, so the later of the two stands. An old or untouched row of a sheet is not later.
  const isOld = verdict === stored && (repeated || (place !== undefined && replaces === verdict));
  const endsRuling = ruling !== null && verdict !== null && isSoleJudge && !isOld;
  if (endsRuling) database.run("UPDATE questions SET ruling = NULL WHERE id = ?", id);
  else if (ruling !== null && verdict !== null && verdict !== ruling) receipt.overruled.push(id);
  if (verdict === stored && !endsRuling) return void receipt.unchanged++;
  database.run(
    "INSERT INTO verdicts (id, judge, verdict, given, late, source) VALUES (?, ?, ?, ?, ?, ?)",
    ...[id, judge, verdict, now(), Number(receipt.late), source ?? null],
  );
  receipt[verdict === null ? "withdrawn" : stored === null ? "recorded" : "changed"]++;
}

function countDecisions(database: Database, batchId: number): Receipt["decisions"] {
  if (!readRounds(database, "id", batchId)[0]?.closed) return null;
  const counts = { accepted: 0, rejected: 0, undecided: 0 };
  for (const { decision } of readCandidates(database, ["batch_id", batchId])) counts[decision]++;
  return counts;
}

/** Decides a question whatever its verdicts are, or with null leaves it to them again. Returns its id. */
export function recordRuling(database: Database, typedId: string, ruling: Ruling | null): string {
  const question = findQuestion(database, typedId);
  if (ruling !== null)
    checkVerdict(
      ruling,
      allowedVerdicts(database, question).filter((one) => one !== "unsure"),
    );
  database.run("UPDATE questions SET ruling = ? WHERE id = ?", ruling, question.id);
  return question.id;
}

function findQuestion(database: Database, typed: string, place?: Place): AskedQuestion {
  const sql = "SELECT id, ruling, coalesce(batch_id, 0) AS batchId FROM questions WHERE id = ?";
  const [found] = database.all<AskedQuestion & { batchId: number }>(sql, fold(typed));
  if (!found) {
    const message = `This study has no candidate with the id ${quoted(typed)}. Is it from another study?`;
    throw new MedsemError("not-found", message, place);
  }
  const [round] = readRounds(database, "id", found.batchId);
  return {
    ...found,
    round,
    audit: round ? undefined : readAudits(database).find(({ id }) => id === found.batchId),
  };
}

function allowedVerdicts(database: Database, { audit }: AskedQuestion): readonly Verdict[] {
  return audit ? PLAIN_VERDICTS : readKind(database).verdicts;
}

function checkVerdict(verdict: Verdict, allowed: readonly Verdict[], place?: Place): void {
  if (allowed.includes(verdict)) return;
  const message = `${quoted(String(verdict))} is not a verdict here. Write ${listed(allowed)}.`;
  throw new MedsemError("bad-input", message, place);
}

function emptyReceipt(database: Database, { number, closed }: Batch, round?: RoundRow): Receipt {
  return {
    seed: readSeedRows(database).find(({ id }) => id === round?.seedId)?.seed ?? null,
    length: round?.length ?? null,
    round: number,
    late: closed !== null,
    ...{ recorded: 0, changed: 0, unchanged: 0, withdrawn: 0 },
    ...{ conflicts: [], overruled: [], awaited: [], decisions: null },
  };
}

export function closeEarly(database: Database, batchId: number): void {
  database.run(
    "UPDATE batches SET closed = ?, closed_early = 1 WHERE id = ? AND closed IS NULL",
    now(),
    batchId,
  );
}

export function closeIfAnswered(database: Database, batchId: number): void {
  if (awaitedIn(database, batchId).length === 0)
    database.run("UPDATE batches SET closed = ? WHERE id = ? AND closed IS NULL", now(), batchId);
}

/** The last verdict closes a batch. A sole judge reopens it by withdrawing one, unless a later one has been opened. */
function updateBatch(database: Database, batchId: number, mayClose: boolean): AwaitedJudge[] {
  const [round] = readRounds(database, "id", batchId);
  const latest = (round ? readRounds(database, "seed_id", round.seedId) : readAudits(database)).at(-1);
  if (latest?.id !== batchId || latest.closedEarly) return [];
  const awaited = awaitedIn(database, batchId);
  if (awaited.length > 0 && latest.closed)
    database.run("UPDATE batches SET closed = NULL WHERE id = ?", batchId);
  if (awaited.length === 0 && mayClose) closeIfAnswered(database, batchId);
  return awaited;
}
