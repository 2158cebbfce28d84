/** Sentences that people have labelled with a category, split so that none both steers and tests. */

import { MedsemError } from "../../errors.js";
import { badInput, type ReadOptions } from "../../formats/input/bad-records.js";
import { readColumns } from "../../formats/table/read.js";
import { hashText } from "../../numeric/random.js";
import type { Analyser, Analysis } from "../../text/analyser.js";
import { listed, quoted } from "../../wording.js";
import { mainWordsOf } from "../pattern.js";

export interface LabelledSentence {
  sentence: string;
  /** Absent for a sentence that tells of no event. */
  category?: string;
}

/** The path of a table, or its rows. */
export type Labels = string | readonly LabelledSentence[];

export interface Labelled {
  /** From `categoryKey`; empty for none. */
  category: string;
  analysis: Analysis;
  /** Its distinct words that could be in a pattern. */
  words: string[];
}

export interface Halves {
  /** Stands in for the judges, and trains the baseline. */
  steering: Labelled[];
  test: Labelled[];
}

const MOST_CATEGORIES_NAMED = 12;

/** Categories are the same whatever their letter case and spacing. */
export function categoryKey(name: string): string {
  return name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
}

/** Every one of `categories` must have sentences in both halves. */
export async function loadHalves(
  labels: Labels,
  analyser: Analyser,
  categories: readonly string[],
  options: ReadOptions,
): Promise<Halves> {
  const rows = typeof labels === "string" ? await readLabels(labels, options) : labels;
  const halves: Halves = { steering: [], test: [] };
  for (const { sentence, category = "" } of rows) {
    const analysis = analyser.analyse({ text: sentence });
    const words = mainWordsOf(analysis.tokens.map(({ form }) => form));
    // By its words alone, so that copies of a sentence stay together whatever their case, order or punctuation.
    const half = hashText(words.toSorted().join(" ")) % 2 === 0 ? halves.steering : halves.test;
    half.push({ category: categoryKey(category), analysis, words });
  }
  const place = typeof labels === "string" ? { file: labels } : undefined;
  for (const name of categories) {
    const held = [halves.steering, halves.test].filter((half) =>
      half.some(({ category }) => category === categoryKey(name)),
    );
    if (held.length === 2) continue;
    const found = [...new Set(rows.map(({ category }) => category ?? ""))]
      .filter(Boolean)
      .slice(0, MOST_CATEGORIES_NAMED);
    const message =
      held.length === 1
        ? `Too few sentences are labelled ${quoted(name)} to both steer and test. Label more of them.`
        : `No sentence is labelled ${quoted(name)}. Give each seed a category that the labels have: ${listed(found.map(quoted)) || "they have none"}.`;
    throw new MedsemError("bad-input", message, place);
  }
  return halves;
}

async function readLabels(file: string, options: ReadOptions): Promise<LabelledSentence[]> {
  const rows = await readColumns(file, {
    ...options,
    required: { sentence: ["sentence", "text"], category: ["category", "label", "top_label"] },
    optional: { isEvent: ["is_event", "is_stressor"] },
  });
  return rows.map(({ place, values: { sentence, category, isEvent = "1" } }) => {
    if (/^(?:1(?:[.,]0+)?|yes|true)$/i.test(isEvent)) return { sentence, category };
    if (/^(?:0(?:[.,]0+)?|no|false)$/i.test(isEvent)) return { sentence };
    throw badInput(
      `${quoted(isEvent)} does not say whether the sentence tells of an event. Write 1 or 0.`,
      place,
    );
  });
}
