/** Where a seed stands, and what comes next for it. */

import type { Database } from "./database.js";
import type { StudySettings } from "./settings.js";
import { type CandidateRow, type RoundRow, readCandidates, readRounds, type SeedRow } from "./tables.js";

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

/** A term list has one stage, without a length. */
export function stagesOf({ kind, lengths }: StudySettings): (number | null)[] {
  return kind === "terms" ? [null] : lengths;
}

export function readProgress(database: Database, settings: StudySettings, seed: SeedRow): SeedProgress {
  const rounds = readRounds(database, seed.id);
  const open = rounds.find(({ closed }) => closed === null);
  const acceptedIn = (round: RoundRow): CandidateRow[] =>
    readCandidates(database, ["round_id", round.id]).filter(({ decision }) => decision === "accepted");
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
    const barren = settings.method === "paper" && last.closed !== null && acceptedIn(last).length === 0;
    return barren ? undefined : null;
  }
  if (earlier.filter(({ threshold }) => threshold !== null).length >= settings.pseudoRounds) return undefined;
  const scores = acceptedIn(last).map(({ score }) => score ?? Infinity);
  // The judges set the threshold: it is the worst score that they accepted in their last round.
  return scores.length === 0 ? undefined : (last.threshold ?? Math.min(...scores));
}
