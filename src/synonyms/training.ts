/** The dictionary trains the ranker: one name of a concept is the question, and its other names are the answers. */

import type { Model } from "../model/model.js";
import type { BoostingOptions, TrainingRows } from "../numeric/boosted-trees.js";
import { hashText } from "../numeric/random.js";
import type { Candidates, Listing } from "./candidates.js";
import { FEATURE_NAMES } from "./features.js";
import type { PhraseTable } from "./phrase-table.js";

export const BOOSTING: Readonly<BoostingOptions> = { trees: 200, depth: 5, rate: 0.17 };

/** Users mostly ask by a concept's commonest name, so one question in this many is by its second. */
const ONE_BY_SECOND_NAME = 4;

export interface Question {
  concept: number;
  term: number;
  answers: number[];
}

/** One for each concept that the corpus writes in two ways, in an order that depends on the concepts' ids alone. */
export function questionsOf({ dictionary }: Model, table: PhraseTable, { concepts }: Listing): Question[] {
  const { documents } = table.data;
  const names = new Map<number, number[]>();
  for (const [phrase, concept] of concepts.entries())
    if (concept >= 0) names.set(concept, [...(names.get(concept) ?? []), phrase]);
  return [...names]
    .map(([concept, numbers]) => {
      const commonest = numbers.sort((a, b) => documents[b] - documents[a]).map((number) => table.at(number));
      const phrases = table.distinct(commonest).map(({ number }) => number);
      return { concept, phrases, draw: hashText(dictionary.ids.at(concept)) };
    })
    .filter(({ phrases }) => phrases.length > 1)
    .sort((a, b) => a.draw - b.draw)
    .map(({ concept, phrases, draw }) => {
      const [term] = phrases.splice(draw % ONE_BY_SECOND_NAME === 0 ? 1 : 0, 1);
      return { concept, term, answers: phrases };
    });
}

/** A row for every candidate of every question. */
export function trainingRows(
  candidates: Candidates,
  questions: readonly Question[],
  onProgress: (done: number) => void,
): TrainingRows {
  const described = questions.map(({ term, answers }, at) => {
    onProgress(at / questions.length);
    const { shortlist, rows } = candidates.describe(
      candidates.table.at(term),
      candidates.listing.concepts[term],
      answers,
    );
    const values = new Float32Array(rows.length * FEATURE_NAMES.length);
    for (const [number, row] of rows.entries()) values.set(row, number * row.length);
    return {
      values,
      labels: Uint8Array.from(shortlist.candidates, (phrase) => Number(answers.includes(phrase))),
    };
  });
  return joinRows(described);
}

export function joinRows(parts: readonly TrainingRows[]): TrainingRows {
  const count = parts.reduce((sum, { labels }) => sum + labels.length, 0);
  const joined = { values: new Float32Array(count * FEATURE_NAMES.length), labels: new Uint8Array(count) };
  let row = 0;
  for (const { values, labels } of parts) {
    joined.values.set(values, row * FEATURE_NAMES.length);
    joined.labels.set(labels, row);
    row += labels.length;
  }
  return joined;
}
