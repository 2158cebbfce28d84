/** What a study of sentences learns, and the contract between that study and its learner. */

/** Decides which sentences tell of one category's events. Plain JSON, which needs no model to be applied. */
export interface Classifier {
  category: string;
  /** The latest rounds of verdicts have hardly changed which documents count. */
  plateau: boolean;
  /** Absent until there is a verdict. Till then the category's patterns decide alone. */
  learned?: Learned;
}

export interface Learned {
  /** The normalised words that it knows, between spaces. Arrays for words are in this order. */
  vocabulary: string;
  values: WordValues;
  weights: Weights;
  /** The hash of each judged sentence, with its verdict, which stands above the score. */
  verdicts: [hash: number, accepted: boolean][];
}

/** What the corpus tells of each word, from 0 to about 1. */
export interface WordValues {
  /** Near 0 for words that most sentences have. */
  rarity: number[];
  /** How near its topic is to that of the category's patterns. */
  likeness: number[];
  /** How much more often it stands in the sentences that the patterns match than in others. */
  association: number[];
}

export type Feature =
  // What the patterns make of the sentence. One of these four is 1.
  | "unmatched"
  | "counts"
  | "doubted"
  | "negated"
  // The highest and the next highest of its words' values.
  | "likeness"
  | "nextLikeness"
  | "association"
  | "nextAssociation"
  | "restOfNote"
  // Its form.
  | "writer"
  | "reader"
  | "supposing"
  | "negation"
  | "past"
  | "question"
  | "length";

/** What each thing adds to a sentence's log-odds. */
export interface Weights {
  features: Record<Feature, number>;
  words: number[];
  patterns: [words: string, weight: number][];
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
