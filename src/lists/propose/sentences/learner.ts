/** Learns a classifier for a category from its patterns and from verdicts on sentences, and chooses what to ask. */

import type { Model } from "../../../model/model.js";
import type { Classifier, SentenceProposal, SentenceVerdict } from "../../classifier.js";
import type { List } from "../../entry.js";

export interface TrainingRequest {
  category: string;
  /** The study's patterns, of all categories. */
  list: List;
  /** This category's, oldest first. */
  verdicts: readonly SentenceVerdict[];
}

export interface SentenceRequest extends TrainingRequest {
  /** Asks only about documents whose kept column has this value. */
  where?: { column: string; value: string };
  limit: number;
}

/** Its results depend on the request and the model alone, so a study can resume at any time. */
export interface SentenceLearner {
  /** The most useful sentences to judge next. None has the text of one that was asked before. */
  propose(request: SentenceRequest): Promise<SentenceProposal[]>;
  train(request: TrainingRequest): Promise<Classifier>;
}

export async function createSentenceLearner(_model: Model): Promise<SentenceLearner> {
  return {
    propose: async () => [],
    train: async ({ category }) => ({ category, plateau: false }),
  };
}
