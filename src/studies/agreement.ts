/** How far the judges agreed before they could see one another's verdicts. */

import type { Relation } from "../lists/entry.js";
import { answerOf, VERDICTS } from "./decisions.js";
import type { Question } from "./records.js";

export interface Agreement {
  /** The questions that every judge answered before their round closed. */
  items: number;
  /** The share of them on which all agree. */
  unanimous: number | null;
  /** Fleiss' kappa. For a term, each relation is an answer of its own. Null when only one answer was ever given. */
  kappa: number | null;
}

/** Fleiss' kappa. A row is an item, and counts how many of its judges gave each answer. */
export function fleissKappa(rows: number[][]): number | null {
  if (rows.length === 0) return null;
  const judges = sum(rows[0]);
  const agreeingPairs = sum(rows.flat().map((count) => count * (count - 1)));
  const observed = agreeingPairs / (rows.length * judges * (judges - 1));
  const shares = rows[0].map((_, answer) => sum(rows.map((row) => row[answer])) / (rows.length * judges));
  const byChance = sum(shares.map((share) => share ** 2));
  return judges < 2 || byChance === 1 ? null : (observed - byChance) / (1 - byChance);
}

/** Null for a single judge. */
export function measureAgreement(
  questions: (Question & { proposed?: Relation })[],
  judges: number,
): Agreement | null {
  if (judges < 2) return null;
  const rows = questions
    .filter(({ blindVerdicts }) => blindVerdicts.size === judges)
    .map(({ blindVerdicts, proposed }) =>
      [...blindVerdicts.values()].map((verdict) => answerOf(verdict, proposed)),
    )
    .map((answers) => VERDICTS.map((answer) => answers.filter((given) => given === answer).length));
  const unanimous = rows.filter((row) => row.includes(judges)).length;
  return {
    items: rows.length,
    unanimous: rows.length === 0 ? null : unanimous / rows.length,
    kappa: fleissKappa(rows),
  };
}

/** The verdicts that are not what they were when their round or audit closed. */
export function countLate(questions: Question[], judge?: string): number {
  const isLate = ({ blindVerdicts }: Question, [name, verdict]: [string, string]): boolean =>
    name === (judge ?? name) && blindVerdicts.get(name) !== verdict;
  return sum(
    questions.map((question) => [...question.verdicts].filter((one) => isLate(question, one)).length),
  );
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
