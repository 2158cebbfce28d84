/** What a method of induction does. Patterns are rising sets of a `CodedCorpus`'s word numbers. */

export interface Verdicts {
  length?: number;
  accepted: number[][];
  rejected: number[][];
}

export interface RankRequest {
  seed: number[];
  length: number;
  /** The seed's closed rounds, oldest first. */
  rounds: Verdicts[];
  /** What else is decided in the seed's category. */
  category: Verdicts;
  /** The category's accepted patterns, seeds included. */
  listed: number[][];
  /** Patterns that must not be in the result. */
  exclude: number[][];
  limit: number;
}

export interface Ranked {
  words: number[];
  /** Larger is better. */
  score: number;
}

export interface Ranker {
  /** Why the method cannot work from this seed, if it cannot. */
  objection?(seed: number[]): string | undefined;
  /** The best candidates, best first. */
  rank(request: RankRequest): Promise<Ranked[]>;
}

export interface RankerSettings {
  /** The tokens on each side of a word that are its context. */
  window: number;
  /** The most patterns of one length that grow into the next. */
  beam: number;
  /** The least number of sentences that a candidate must match. */
  minCount: number;
}
