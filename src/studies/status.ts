/** Where a study stands. With several judges, nothing here tells how an open round has been answered. */

import type { Relation } from "../lists/entry.js";
import { type Agreement, measureAgreement } from "./agreement.js";
import { secretRounds } from "./candidates.js";
import type { Database } from "./database.js";
import type { Decision, Ruling, Verdict } from "./decisions.js";
import { readProgress } from "./progress.js";
import type { StudySettings } from "./settings.js";
import {
  type CandidateRow,
  groupBy,
  type RoundRow,
  readCandidates,
  readSeedRows,
  readSettings,
  type SeedRow,
} from "./tables.js";
import { type AwaitedJudge, awaitedIn } from "./verdicts.js";

export interface RoundSummary {
  length: number | null;
  round: number;
  state: "closed" | "closed-early" | "pseudo";
  asked: number;
  /** Those with a verdict or a ruling. */
  answered: number;
  accepted: number;
  /** Accepted over answered. */
  precision: number | null;
}

export interface SeedStatus {
  seed: string;
  category: string;
  done: boolean;
  open: { length: number | null; round: number; asked: number; awaited: AwaitedJudge[] } | null;
  /** The most judged rounds that may follow. */
  roundsLeft: number;
  /** The seed itself included. */
  accepted: number;
  /** The closed rounds, oldest first. */
  rounds: RoundSummary[];
}

/** A candidate of a closed round on which the judges differed, or could not decide. */
export interface Disagreement {
  id: string;
  seed: string;
  category: string;
  words: string[];
  verdicts: { judge: string; verdict: Verdict }[];
  decision: Decision;
  relation?: Relation;
  /** Set once it has been settled. */
  ruling?: Ruling;
}

export interface StudyStatus {
  settings: StudySettings;
  seeds: SeedStatus[];
  /** Over all open rounds. */
  awaited: AwaitedJudge[];
  agreement: Agreement | null;
  disagreements: Disagreement[];
}

export function readStatus(database: Database): StudyStatus {
  const settings = readSettings(database);
  const secret = secretRounds(database);
  const seedRows = readSeedRows(database);
  const bySeed = groupBy(readCandidates(database), ({ seedId }) => seedId);
  const visible = (seed: SeedRow): CandidateRow[] =>
    bySeed.get(seed.id)?.filter(({ roundId }) => !secret.has(roundId)) ?? [];
  const seeds = seedRows.map((seed) => seedStatus(database, settings, seed, visible(seed)));
  const waits = groupBy(
    seeds.flatMap(({ open }) => open?.awaited ?? []),
    ({ judge }) => judge,
  );
  return {
    settings,
    seeds,
    awaited: settings.judges
      .map((judge) => ({ judge, left: waits.get(judge)?.reduce((sum, { left }) => sum + left, 0) ?? 0 }))
      .filter(({ left }) => left > 0),
    agreement: measureAgreement(seedRows.flatMap(visible), settings.judges.length),
    disagreements: seedRows.flatMap((seed) =>
      visible(seed)
        .filter(isDisputed)
        .map((candidate) => toDisagreement(seed, candidate)),
    ),
  };
}

function seedStatus(
  database: Database,
  settings: StudySettings,
  seed: SeedRow,
  candidates: CandidateRow[],
): SeedStatus {
  const { rounds, open, next, roundsLeft } = readProgress(database, settings, seed);
  const byRound = groupBy(candidates, ({ roundId }) => roundId);
  return {
    seed: seed.seed,
    category: seed.category,
    done: !open && !next,
    open: open
      ? {
          length: open.length,
          round: open.number,
          asked: database.value("SELECT count(*) FROM questions WHERE round_id = ?", open.id),
          awaited: awaitedIn(database, open.id),
        }
      : null,
    roundsLeft,
    accepted: countAccepted(candidates),
    rounds: rounds.filter((round) => round !== open).map((round) => summarise(round, byRound.get(round.id))),
  };
}

function countAccepted(candidates: CandidateRow[]): number {
  return candidates.filter(({ decision }) => decision === "accepted").length;
}

function summarise(round: RoundRow, candidates: CandidateRow[] = []): RoundSummary {
  const pseudo = round.threshold !== null;
  const answered = candidates.filter(({ verdicts, ruling }) => verdicts.size > 0 || ruling).length;
  const accepted = countAccepted(candidates);
  return {
    length: round.length,
    round: round.number,
    state: pseudo ? "pseudo" : round.closedEarly ? "closed-early" : "closed",
    asked: candidates.length,
    answered,
    accepted,
    precision: pseudo || answered === 0 ? null : accepted / answered,
  };
}

function isDisputed({ verdicts, decision, ruling, proposed }: CandidateRow): boolean {
  const answers = new Set(
    [...verdicts.values()].map((verdict) => (verdict === "yes" && proposed) || verdict),
  );
  return answers.size > 1 || (answers.size === 1 && (decision === "undecided" || ruling !== null));
}

function toDisagreement({ seed, category }: SeedRow, candidate: CandidateRow): Disagreement {
  const { id, words, decision, relation, ruling } = candidate;
  const verdicts = [...candidate.verdicts].map(([judge, verdict]) => ({ judge, verdict }));
  return { id, seed, category, words, verdicts, decision, relation, ruling: ruling ?? undefined };
}
