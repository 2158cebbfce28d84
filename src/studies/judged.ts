/** One list of all that a study has judged, ruled on or been given. */

import type { Relation } from "../lists/entry.js";
import { inListOrder } from "./candidates.js";
import { answerOf, type Decision, type Ruling, type Verdict } from "./decisions.js";
import type { Database } from "./file/database.js";
import { findViewer } from "./judges.js";
import { readQuotes } from "./quotes.js";
import type { CandidateRow, Origin } from "./records.js";
import { readCandidates, readSeedRows, readSettings } from "./tables.js";

export interface JudgedCandidate {
  id: string;
  seed: string;
  category: string;
  /** Empty for a sentence. */
  words: string[];
  /** For a sentence: its text, or "" if that has been removed from the model. */
  sentence?: string;
  origin: Origin;
  count: number;
  /** Whether it was put to the judges. If not, only a ruling changes it. */
  asked: boolean;
  /** With several judges, none until its round closes. */
  verdicts: { judge: string; verdict: Verdict }[];
  /** The viewing judge's own, also in an open round. */
  verdict?: Verdict;
  decision: Decision;
  relation?: Relation;
  narrower?: boolean;
  /** Set once it has been settled. */
  ruling?: Ruling;
}

/** Leaves out the candidates that have no ruling, and no verdict that the viewer may see. */
export function listJudged(database: Database, typedJudge?: string): JudgedCandidate[] {
  const judge = findViewer(readSettings(database), typedJudge);
  return inListOrder(readSeedRows(database), readCandidates(database))
    .map((row) => toJudged(database, row, judge))
    .filter(({ asked, verdicts, verdict, ruling, origin, decision }) =>
      origin === "pseudo"
        ? decision === "accepted" || ruling
        : !asked || verdicts.length > 0 || verdict || ruling,
    );
}

export function toJudged(
  database: Database,
  row: CandidateRow & { seed: string },
  judge?: string,
): JudgedCandidate {
  const { id, seed, category, words, origin, count, decision, relation, narrower } = row;
  return {
    ...{ id, seed, category, words },
    sentence: row.type === "sentence" ? (readQuotes(database, id)[0]?.text ?? "") : undefined,
    ...{ origin, count },
    asked: row.asked,
    verdicts: [...row.verdicts].map(([judge, verdict]) => ({ judge, verdict })),
    verdict: judge === undefined ? undefined : row.given.get(judge),
    ...{ decision, relation, narrower },
    ruling: row.ruling ?? undefined,
  };
}

export function isDisputed({ verdicts, decision, ruling, proposed }: CandidateRow): boolean {
  const answers = new Set([...verdicts.values()].map((verdict) => answerOf(verdict, proposed)));
  return answers.size > 1 || (answers.size === 1 && (decision === "undecided" || ruling !== null));
}

/** A candidate's text, for a table. */
export function textOf({ words, sentence }: { words: string[]; sentence?: string }): string {
  return sentence === undefined ? words.join(" ") : sentence || "(removed from the model)";
}
