import { PLAIN_VERDICTS, plainVerdict } from "./decisions.js";
import type { Question } from "./tables.js";

export interface Agreement {
  /** The questions that every judge answered. */
  items: number;
  /** The share of them on which all agree. */
  unanimous: number | null;
  /** Fleiss' kappa over yes, no and unsure. Null when only one answer was ever given. */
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
export function measureAgreement(questions: Question[], judges: number): Agreement | null {
  if (judges < 2) return null;
  const rows = questions
    .filter(({ verdicts }) => verdicts.size === judges)
    .map(({ verdicts }) => [...verdicts.values()].map(plainVerdict))
    .map((answers) => PLAIN_VERDICTS.map((answer) => answers.filter((given) => given === answer).length));
  const unanimous = rows.filter((row) => row.includes(judges)).length;
  return {
    items: rows.length,
    unanimous: rows.length === 0 ? null : unanimous / rows.length,
    kappa: fleissKappa(rows),
  };
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
