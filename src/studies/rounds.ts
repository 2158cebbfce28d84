/** Opens, shows and closes the rounds of a seed. */

import { MedsemError } from "../errors.js";
import type { SentencePlace } from "../lists/classifier.js";
import type { Relation } from "../lists/entry.js";
import type { Example } from "../model/examples.js";
import { oneOf } from "../options.js";
import { quoted } from "../wording.js";
import { hasKey, insertCandidate, readStoredList } from "./candidates.js";
import type { Verdict } from "./decisions.js";
import type { Database } from "./file/database.js";
import { type AwaitedJudge, awaitedIn, findViewer } from "./judges.js";
import type { ProposedRound, RoundRequest } from "./kinds/kind.js";
import { readProgress, type Step, stagesOf } from "./progress.js";
import { noteQuoting, readQuotes, toExample, toSentenceVerdicts } from "./quotes.js";
import type { CandidateRow, SeedRow } from "./records.js";
import type { StudyKindName } from "./settings.js";
import type { StudyModel } from "./study-model.js";
import { findSeed, now, openBatch, readCandidates, readKind, readSettings } from "./tables.js";
import { closeEarly } from "./verdicts.js";

/** A pattern, a term or a sentence. Only a sentence has the fields of `SentencePlace`, and it has no `words`. */
export interface Candidate extends Partial<SentencePlace> {
  id: string;
  words: string[];
  score: number;
  /** Matching sentences of the corpus. */
  count: number;
  /** For a pattern: the documents that it would add to its category's column of the table. */
  newDocuments?: number;
  /** `newDocuments` comes from a sample of the pattern's documents. */
  estimated?: boolean;
  examples: Example[];
  /** For a term: the relation proposed, which a plain yes agrees with. */
  relation?: Relation;
  /** For a sentence: why it may tell of the event. */
  reason?: string;
  /** The viewing judge's own verdict. Nobody else's is ever shown here. */
  verdict?: Verdict;
}

export interface Round {
  kind: StudyKindName;
  /** In a study of sentences, the category. */
  seed: string;
  category: string;
  /** What the judges are asked about each candidate. */
  question: string;
  /** Null unless the candidates are patterns. */
  length: number | null;
  /** Counts from 1 within each length. */
  round: number;
  /** The seed has no more rounds. */
  done: boolean;
  /** The latest verdicts have hardly changed the table, so more judging is unlikely to pay. */
  plateau: boolean;
  awaited: AwaitedJudge[];
  candidates: Candidate[];
}

export const EXAMPLES = 3;

/** The seed's open round, or its end. Undefined means that the next round has yet to be opened. */
export function viewRound(database: Database, typedSeed: string, typedJudge?: string): Round | undefined {
  const settings = readSettings(database);
  const seed = findSeed(database, typedSeed);
  const judge = findViewer(settings, typedJudge);
  const { rounds, open, next } = readProgress(database, settings, seed);
  if (next) return undefined;
  const last = rounds.at(-1);
  const asked = open ? readCandidates(database, ["batch_id", open.id]).filter(({ removed }) => !removed) : [];
  return {
    kind: settings.kind,
    seed: seed.seed,
    category: seed.category,
    question: readKind(database).question(seed, settings),
    length: last?.length ?? stagesOf(settings)[0],
    round: last?.number ?? 0,
    done: !open,
    plateau: last?.plateau === 1,
    awaited: open ? awaitedIn(database, open.id) : [],
    candidates: asked.map((row) => toCandidate(database, row, judge)),
  };
}

export function readExamples(database: Database, id: string): Example[] {
  if (readCandidates(database, ["questions.id", id]).length === 0)
    throw new MedsemError("not-found", `This study has no candidate with the id ${quoted(id)}.`);
  return readQuotes(database, id).map(toExample);
}

function toCandidate(database: Database, row: CandidateRow, judge: string | undefined): Candidate {
  const quotes = readQuotes(database, row.id);
  const { document, start, end, text: sentence, reason } = quotes[0] ?? {};
  return {
    id: row.id,
    ...(row.type === "sentence" && { document, start, end, sentence, reason }),
    words: row.words,
    score: row.score ?? 0,
    count: row.count,
    newDocuments: row.newDocuments,
    estimated: row.estimated,
    examples: quotes.map(toExample),
    relation: row.proposed,
    verdict: judge === undefined ? undefined : row.given.get(judge),
  };
}

/**
 * Takes the seed one step on, if one is due. Proposing happens outside any transaction; if another
 * process has meanwhile taken the step or asked one of the candidates, these proposals are dropped.
 */
export async function advance(database: Database, typedSeed: string, model: StudyModel): Promise<void> {
  const plan = database.read(() => planRound(database, typedSeed));
  if (!plan) return;
  const { step, request } = plan;
  const proposed = await database.read(readKind).propose(model, request);
  database.write(() => {
    const { seed, known } = request;
    const { next } = readProgress(database, readSettings(database), findSeed(database, typedSeed));
    const earlierKeys = new Set(known.map(({ key }) => key));
    const candidates = proposed.candidates.filter(({ key }) => !earlierKeys.has(key));
    const overtaken = candidates.some(({ key }) => hasKey(database, seed.category, key));
    if (JSON.stringify(next) === JSON.stringify(step) && !overtaken)
      storeRound(database, seed, step, { ...proposed, candidates });
    noteQuoting(database, model);
  });
}

function planRound(database: Database, typedSeed: string): { step: Step; request: RoundRequest } | undefined {
  const settings = readSettings(database);
  const seed = findSeed(database, typedSeed);
  const { next: step, rounds } = readProgress(database, settings, seed);
  if (!step) return undefined;
  const { category } = seed;
  const known = readCandidates(database, ["category", category]);
  const evidence = {
    category,
    list: readStoredList(database),
    verdicts: toSentenceVerdicts(database, known),
  };
  const examples = step.threshold === null ? EXAMPLES : 0;
  return { step, request: { ...evidence, settings, seed, length: step.length, rounds, known, examples } };
}

function storeRound(
  database: Database,
  seed: SeedRow,
  step: Step,
  { candidates, plateau }: ProposedRound,
): void {
  const exhausted = candidates.length === 0;
  setStage(database, seed, exhausted ? step.stage + 1 : step.stage);
  if (exhausted) return;
  const judged = step.threshold === null;
  const id = openBatch(database);
  database.run(
    "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?)",
    ...[
      id,
      seed.id,
      step.length,
      step.number,
      judged ? null : JSON.stringify(step.threshold),
      plateau ? 1 : 0,
    ],
  );
  if (!judged) database.run("UPDATE batches SET closed = ? WHERE id = ?", now(), id);
  for (const candidate of candidates)
    insertCandidate(database, seed, candidate, judged ? "judged" : "pseudo", id);
}

function setStage(database: Database, seed: SeedRow, stage: number): void {
  database.run("UPDATE seeds SET stage = ? WHERE id = ?", stage, seed.id);
}

/** How much to close: the open round, the rest of its length, or all that is left of the seed. */
export type Extent = (typeof EXTENTS)[number];
export const EXTENTS = ["round", "length", "seed"] as const;

/** A round as its viewer knows it. */
export type RoundName = Pick<Round, "length" | "round">;

/** What is left of a seed after closing. */
export interface Closing {
  seed: string;
  done: boolean;
  roundsLeft: number;
}

export function closeSeed(
  database: Database,
  typedSeed: string,
  extent: Extent,
  latest?: RoundName,
): Closing {
  oneOf("The extent", extent, EXTENTS);
  const settings = readSettings(database);
  const seed = findSeed(database, typedSeed);
  const { rounds, open, next } = readProgress(database, settings, seed);
  const last = rounds.at(-1);
  const movedOn = latest && (last?.number !== latest.round || last.length !== latest.length);
  if (movedOn || (latest && !open && extent === "round")) {
    const message = "That round has closed by itself in the meantime, so nothing more was closed.";
    throw new MedsemError("out-of-date", message);
  }
  if (!open && (extent === "round" || !next)) {
    const state = next ? "has no open round" : "is finished already";
    const name = `The ${readKind(database).roundsOf} ${quoted(seed.seed)}`;
    throw new MedsemError("not-found", `${name} ${state}, so there is nothing to close.`);
  }
  if (open) closeEarly(database, open.id);
  const stages = stagesOf(settings);
  // The length to end is that of the latest round, so closing twice skips nothing.
  const stage = stages.indexOf(last?.length ?? stages[0]);
  if (extent === "length") setStage(database, seed, Math.max(seed.stage, stage + 1));
  if (extent === "seed") setStage(database, seed, stages.length);
  const after = readProgress(database, settings, findSeed(database, typedSeed));
  return { seed: seed.seed, done: !after.next, roundsLeft: after.roundsLeft };
}
