/** What a model needs in order to rank synonyms. It is built on first use, and cached beside the model. */

import type { Progress } from "../documents/inputs.js";
import { cached } from "../model/cache.js";
import type { Model } from "../model/model.js";
import { type Tree, trainTrees } from "../numeric/boosted-trees.js";
import { Candidates, type Listing, readListing } from "./candidates.js";
import { buildPhraseData } from "./phrase-data.js";
import { PhraseTable } from "./phrase-table.js";
import { BOOSTING, questionsOf, trainingRows } from "./training.js";
import { treesFromText } from "./tree-text.js";

/** With about this many questions, the dictionary's own trees rank as well as the shipped ones. */
const LEAST_QUESTIONS = 250;
/** More cost time and gain little. */
const MOST_QUESTIONS = 1200;

export interface Ranker {
  candidates: Candidates;
  trees: readonly Tree[];
  /** These have seen phrases that name a concept among the wrong answers, and the dictionary's own have not. */
  shipped: readonly Tree[];
  /** The number of the dictionary's concepts that trained the trees; 0 for the shipped ones. */
  trainedOn: number;
}

export type OnProgress = (progress: Progress) => void;

/** Only the first call on an open model does any work, or reports progress. */
export function loadRanker(model: Model, onProgress?: OnProgress): Promise<Ranker> {
  const held = model.memo(holder);
  held.ranker ??= buildRanker(model, onProgress).catch((error) => {
    held.ranker = undefined;
    throw error;
  });
  return held.ranker;
}

export async function loadPhraseTable(model: Model, onProgress?: OnProgress): Promise<PhraseTable> {
  const report = (done: number): void => onProgress?.({ stage: "Finding phrases", done });
  return new PhraseTable(model, await cached(model, "phrases", () => buildPhraseData(model, report)));
}

export async function shippedTrees(): Promise<Tree[]> {
  return treesFromText((await import("./shipped-trees.js")).SHIPPED_TREES);
}

function holder(): { ranker?: Promise<Ranker> } {
  return {};
}

async function buildRanker(model: Model, onProgress?: OnProgress): Promise<Ranker> {
  const table = await loadPhraseTable(model, onProgress);
  const report = (done: number): void => onProgress?.({ stage: "Learning from the dictionary", done });
  const { listing, trees, trainedOn } = await cached(model, "ranker", () => train(model, table, report));
  const shipped = await shippedTrees();
  return { candidates: new Candidates(model, table, listing), trees: trees ?? shipped, shipped, trainedOn };
}

function train(
  model: Model,
  table: PhraseTable,
  report: (done: number) => void,
): { listing: Listing; trees?: Tree[]; trainedOn: number } {
  report(0);
  const listing = readListing(model, table);
  const questions = questionsOf(model, table, listing).slice(0, MOST_QUESTIONS);
  if (questions.length < LEAST_QUESTIONS) return { listing, trainedOn: 0 };
  const rows = trainingRows(new Candidates(model, table, listing), questions, (done) =>
    report(0.15 + 0.65 * done),
  );
  // Names that are never shortlisted, such as bare codes, teach nothing.
  if (rows.labels.filter(Boolean).length < LEAST_QUESTIONS / 2) return { listing, trainedOn: 0 };
  const trees = trainTrees(rows, { ...BOOSTING, onProgress: (done) => report(0.8 + 0.2 * done) });
  return { listing, trees, trainedOn: questions.length };
}
