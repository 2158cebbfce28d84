/** Opens, shows and closes the rounds of a seed. */

import { MedsemError } from "../errors.js";
import type { Feedback, ProposalRequest, Proposer, Relation } from "../lists/entry.js";
import type { Example } from "../model/examples.js";
import { oneOf } from "../options.js";
import { quoted } from "../wording.js";
import { findCandidateId, insertCandidate, type NewCandidate } from "./candidates.js";
import type { Database } from "./database.js";
import type { Verdict } from "./decisions.js";
import { readProgress, type Step, stagesOf } from "./progress.js";
import {
  type CandidateRow,
  findSeed,
  groupBy,
  now,
  type RoundRow,
  readCandidates,
  readSettings,
  type SeedRow,
} from "./tables.js";
import { type AwaitedJudge, awaitedIn, closeEarly, findViewer } from "./verdicts.js";

export interface Candidate {
  id: string;
  words: string[];
  score: number;
  /** Matching sentences of the corpus. */
  count: number;
  examples: Example[];
  /** For a term: the relation proposed, which a plain yes agrees with. */
  relation?: Relation;
  /** The viewing judge's own verdict. Nobody else's is ever shown here. */
  verdict?: Verdict;
}

export interface Round {
  seed: string;
  category: string;
  /** Null in a term list. */
  length: number | null;
  /** Counts from 1 within each length. */
  round: number;
  /** The seed has no more rounds. */
  done: boolean;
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
  return {
    seed: seed.seed,
    category: seed.category,
    length: last?.length ?? stagesOf(settings)[0],
    round: last?.number ?? 0,
    done: !open,
    awaited: open ? awaitedIn(database, open.id) : [],
    candidates: open
      ? readCandidates(database, ["round_id", open.id]).map((row) => toCandidate(database, row, judge))
      : [],
  };
}

export function readExamples(database: Database, id: string): Example[] {
  const [found] = database.all<{ examples: string }>("SELECT examples FROM candidates WHERE id = ?", id);
  if (!found) throw new MedsemError("not-found", `This study has no candidate with the id ${quoted(id)}.`);
  return JSON.parse(found.examples);
}

function toCandidate(database: Database, row: CandidateRow, judge: string | undefined): Candidate {
  return {
    id: row.id,
    words: row.words,
    score: row.score ?? 0,
    count: row.count,
    examples: readExamples(database, row.id),
    relation: row.proposed ?? undefined,
    verdict: judge === undefined ? undefined : row.verdicts.get(judge),
  };
}

/**
 * Takes the seed one step on, if one is due. The proposer works outside any transaction; if another
 * process has meanwhile taken the step or asked one of the candidates, its proposals are dropped.
 */
export async function advance(database: Database, typedSeed: string, proposer: Proposer): Promise<void> {
  const plan = database.read(() => {
    const { seed, step, rounds } = readStep(database, typedSeed);
    return step && { seed, step, request: buildRequest(database, seed, step, rounds) };
  });
  if (!plan) return;
  const { seed, step, request } = plan;
  const candidates = await gatherCandidates(proposer, request, step.threshold === null ? EXAMPLES : 0);
  database.write(() => {
    const stillDue = JSON.stringify(readStep(database, typedSeed).step) === JSON.stringify(step);
    if (stillDue && !candidates.some(({ key }) => findCandidateId(database, seed.category, key))) {
      storeRound(database, seed, step, candidates);
    }
  });
}

function readStep(database: Database, typedSeed: string): { seed: SeedRow; step?: Step; rounds: RoundRow[] } {
  const seed = findSeed(database, typedSeed);
  const { next, rounds } = readProgress(database, readSettings(database), seed);
  return { seed, step: next, rounds };
}

function buildRequest(database: Database, seed: SeedRow, step: Step, rounds: RoundRow[]): ProposalRequest {
  const known = readCandidates(database, ["category", seed.category]);
  const byRound = groupBy(known, ({ roundId }) => roundId);
  const elsewhere = known.filter(({ seedId, origin }) => {
    return origin === "added" || (origin === "judged" && seedId !== seed.id);
  });
  return {
    seed: seed.seed,
    length: step.length ?? undefined,
    rounds: rounds.map(({ id, length }) => ({ length: length ?? undefined, ...toFeedback(byRound.get(id)) })),
    category: toFeedback(elsewhere),
    exclude: new Set(known.map(({ key }) => key)),
    limit: readSettings(database).roundSize,
  };
}

function toFeedback(candidates: CandidateRow[] = []): Feedback {
  const decided = (wanted: string): Feedback["accepted"] =>
    candidates.filter(({ decision }) => decision === wanted).map(({ key, words }) => ({ key, words }));
  return { accepted: decided("accepted"), rejected: decided("rejected") };
}

async function gatherCandidates(
  proposer: Proposer,
  request: ProposalRequest,
  examples: number,
): Promise<NewCandidate[]> {
  const candidates: NewCandidate[] = [];
  for (const proposal of await proposer.propose(request)) {
    if (request.exclude.has(proposal.key)) throw new Error(`${quoted(proposal.key)} was proposed again.`);
    candidates.push({ ...proposal, examples: (await proposer.evidence(proposal, examples)).examples });
  }
  return candidates;
}

function storeRound(database: Database, seed: SeedRow, step: Step, candidates: NewCandidate[]): void {
  const exhausted = candidates.length === 0;
  setStage(database, seed, exhausted ? step.stage + 1 : step.stage);
  if (exhausted) return;
  const judged = step.threshold === null;
  const roundId = database.run(
    "INSERT INTO rounds (seed_id, length, number, threshold, opened, closed) VALUES (?, ?, ?, ?, ?, ?)",
    ...[seed.id, step.length, step.number, step.threshold, now(), judged ? null : now()],
  );
  for (const candidate of candidates) {
    insertCandidate(database, seed, candidate, judged ? "judged" : "pseudo", roundId);
  }
}

function setStage(database: Database, seed: SeedRow, stage: number): void {
  database.run("UPDATE seeds SET stage = ? WHERE id = ?", stage, seed.id);
}

/** How much to close: the open round, the rest of its length, or all that is left of the seed. */
export type Extent = (typeof EXTENTS)[number];
export const EXTENTS = ["round", "length", "seed"] as const;

/** What is left of a seed after closing. */
export interface Closing {
  seed: string;
  done: boolean;
  roundsLeft: number;
}

export function closeSeed(database: Database, typedSeed: string, extent: Extent): Closing {
  oneOf("The extent", extent, EXTENTS);
  const settings = readSettings(database);
  const seed = findSeed(database, typedSeed);
  const { rounds, open, next } = readProgress(database, settings, seed);
  if (!open && (extent === "round" || !next)) {
    const state = next ? "has no open round" : "is finished already";
    throw new MedsemError(
      "not-found",
      `The seed ${quoted(seed.seed)} ${state}, so there is nothing to close.`,
    );
  }
  if (open) closeEarly(database, open.id);
  const stages = stagesOf(settings);
  // The length to end is that of the latest round, so closing twice skips nothing.
  const latest = stages.indexOf(rounds.at(-1)?.length ?? stages[0]);
  if (extent === "length") setStage(database, seed, Math.max(seed.stage, latest + 1));
  if (extent === "seed") setStage(database, seed, stages.length);
  const after = readProgress(database, settings, findSeed(database, typedSeed));
  return { seed: seed.seed, done: !after.next, roundsLeft: after.roundsLeft };
}
