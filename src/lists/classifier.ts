/** What a study of sentences learns, and the contract between that study and its learner. */

/** Decides which sentences tell of one category's events. Plain JSON, which needs no model to be applied. */
export interface Classifier {
  category: string;
  /** The latest rounds of verdicts have hardly changed which documents count. */
  plateau: boolean;
}

/** Offsets count UTF-16 units of the document's text. */
export interface SentencePlace {
  document: string;
  start: number;
  end: number;
  sentence: string;
}

export interface SentenceProposal extends SentencePlace {
  /** The classifier's probability that the sentence tells of the event. */
  score: number;
  /** Why it might: the pattern that matches, or the words that weigh most. */
  reason?: string;
  /** Those words' starts and ends, in UTF-16 units of `sentence`. */
  spans?: [start: number, end: number][];
}

export interface SentenceVerdict extends SentencePlace {
  round: number;
  /** Null if it was asked and is undecided. */
  accepted: boolean | null;
}
