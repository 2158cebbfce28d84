/** Where a seed stands, and what comes next for it. */

import type { Database } from "./file/database.js";
import type { CandidateRow, RoundRow, SeedRow } from "./records.js";
import type { StudySettings } from "./settings.js";
import { readCandidates, readRounds } from "./tables.js";

/** A round that has yet to be opened. */
export interface Step {
  /** The position of its length among the study's. */
  stage: number;
  length: number | null;
  number: number;
  /** For a round of pseudo feedback: the least score that it accepts. */
  threshold: number | null;
}

export interface SeedProgress {
  rounds: RoundRow[];
  open?: RoundRow;
  /** Absent while a round is open, and when the seed has no more rounds. */
  next?: Step;
  /** The most judged rounds that may still be opened. */
  roundsLeft: number;
}

/** A study without lengths has one stage. */
export function stagesOf({ lengths }: StudySettings): (number | null)[] {
  return lengths.length > 0 ? lengths : [null];
}

export function readProgress(database: Database, settings: StudySettings, seed: SeedRow): SeedProgress {
  const rounds = readRounds(database, "seed_id", seed.id);
  const open = rounds.find(({ closed }) => closed === null);
  const acceptedIn = (round: RoundRow): CandidateRow[] =>
    readCandidates(database, ["batch_id", round.id]).filter(({ decision }) => decision === "accepted");
  const steps = stagesOf(settings).flatMap((length, stage) => {
    const earlier = rounds.filter((round) => round.length === length);
    const threshold = stage < seed.stage ? undefined : nextThreshold(settings, earlier, acceptedIn);
    return threshold === undefined ? [] : [{ stage, length, number: earlier.length + 1, threshold }];
  });
  const roundsLeft = steps
    .filter(({ threshold }) => threshold === null)
    .reduce((sum, { number }) => sum + settings.rounds - number + 1, 0);
  return { rounds, open, next: open ? undefined : steps[0], roundsLeft };
}

/** What follows the rounds of one length: null for a judged round, a threshold for pseudo feedback, or nothing. */
function nextThreshold(
  settings: StudySettings,
  earlier: RoundRow[],
  acceptedIn: (round: RoundRow) => CandidateRow[],
): number | null | undefined {
  const last = earlier.at(-1);
  if (!last) return null;
  if (last.threshold === null && earlier.length < settings.rounds) {
    const foundNothing = settings.method === "paper" && last.closed !== null && acceptedIn(last).length === 0;
    return foundNothing ? undefined : null;
  }
  const pseudoRounds = settings.method === "paper" ? settings.pseudoRounds : 0;
  if (earlier.filter(({ threshold }) => threshold !== null).length >= pseudoRounds) return undefined;
  const scores = acceptedIn(last).map(({ score }) => score ?? Infinity);
  // The judges set the threshold: it is the worst score that they accepted in their last round.
  return scores.length === 0 ? undefined : (last.threshold ?? Math.min(...scores));
}
