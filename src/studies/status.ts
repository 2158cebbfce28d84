/** Where a study stands. With several judges, nothing here tells how an open round has been answered. */

import { type Agreement, measureAgreement } from "./agreement.js";
import { decide } from "./decisions.js";
import type { Database } from "./file/database.js";
import { isDisputed, type JudgedCandidate, toJudged } from "./judged.js";
import { type AwaitedJudge, awaitedIn } from "./judges.js";
import { groupBy } from "./names.js";
import { readProgress } from "./progress.js";
import type { CandidateRow, RoundRow, SeedRow } from "./records.js";
import type { StudySettings } from "./settings.js";
import { readCandidates, readKind, readSeedRows, readSettings } from "./tables.js";

export interface RoundSummary {
  length: number | null;
  round: number;
  state: "closed" | "closed-early" | "pseudo";
  asked: number;
  /** Those with a verdict. */
  answered: number;
  /** Those with verdicts from more than half of the judges. */
  withQuorum: number;
  accepted: number;
  /** Of those with a quorum, the share that the judges accepted, whatever was ruled later. Null if there are none. */
  precision: number | null;
}

export interface SeedStatus {
  seed: string;
  category: string;
  done: boolean;
  open: { length: number | null; round: number; asked: number; awaited: AwaitedJudge[] } | null;
  /** The most judged rounds that may follow. */
  roundsLeft: number;
  /** Its entries in the list, the seed itself included. In a study of sentences, its accepted sentences. */
  accepted: number;
  /** The latest verdicts have hardly changed the table. */
  plateau: boolean;
  /** The length of its next round, if that has yet to be opened and has one. */
  nextLength: number | null;
  /** The closed rounds, oldest first. */
  rounds: RoundSummary[];
}

export interface StudyStatus {
  /** The study's. */
  id: string;
  settings: StudySettings;
  seeds: SeedStatus[];
  /** Over all open rounds. */
  awaited: AwaitedJudge[];
  agreement: Agreement | null;
  /** The candidates of closed rounds on which the judges differed, or could not decide. */
  disagreements: JudgedCandidate[];
}

export function readStatus(database: Database): StudyStatus {
  const settings = readSettings(database);
  const seedRows = readSeedRows(database);
  const bySeed = groupBy(readCandidates(database), ({ seedId }) => seedId);
  const candidatesOf = (seed: SeedRow): CandidateRow[] => bySeed.get(seed.id) ?? [];
  const seeds = seedRows.map((seed) => seedStatus(database, settings, seed, candidatesOf(seed)));
  const waits = groupBy(
    seeds.flatMap(({ open }) => open?.awaited ?? []),
    ({ judge }) => judge,
  );
  return {
    id: database.value("SELECT id FROM study"),
    settings,
    seeds,
    awaited: settings.judges
      .map((judge) => ({ judge, left: waits.get(judge)?.reduce((sum, { left }) => sum + left, 0) ?? 0 }))
      .filter(({ left }) => left > 0),
    agreement: measureAgreement(seedRows.flatMap(candidatesOf), settings.judges.length),
    disagreements: seedRows.flatMap((seed) =>
      candidatesOf(seed)
        .filter(isDisputed)
        .map((candidate) => toJudged(database, { ...candidate, seed: seed.seed })),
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
  const byRound = groupBy(candidates, ({ batchId }) => batchId);
  const { asks } = readKind(database);
  return {
    seed: seed.seed,
    category: seed.category,
    done: !open && !next,
    open: open
      ? {
          length: open.length,
          round: open.number,
          asked: database.value("SELECT count(*) FROM questions WHERE batch_id = ? AND NOT removed", open.id),
          awaited: awaitedIn(database, open.id),
        }
      : null,
    roundsLeft,
    accepted: countAccepted(candidates.filter(({ type }) => type === asks)),
    plateau: rounds.at(-1)?.plateau === 1,
    nextLength: next?.length ?? null,
    rounds: rounds
      .filter((round) => round !== open)
      .map((round) => summarise(round, byRound.get(round.id) ?? [], settings.judges.length)),
  };
}

function countAccepted(candidates: CandidateRow[]): number {
  return candidates.filter(({ decision }) => decision === "accepted").length;
}

function summarise(round: RoundRow, candidates: CandidateRow[], judges: number): RoundSummary {
  const pseudo = round.threshold !== null;
  const withQuorum = candidates.filter(({ verdicts }) => verdicts.size > judges / 2);
  const carried = withQuorum.filter(({ verdicts }) => decide([...verdicts.values()], judges) === "accepted");
  return {
    length: round.length,
    round: round.number,
    state: pseudo ? "pseudo" : round.closedEarly ? "closed-early" : "closed",
    asked: candidates.length,
    answered: candidates.filter(({ verdicts }) => verdicts.size > 0).length,
    withQuorum: withQuorum.length,
    accepted: countAccepted(candidates),
    precision: withQuorum.length === 0 ? null : carried.length / withQuorum.length,
  };
}
