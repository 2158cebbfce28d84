/** What every measure of similarity provides. */

import type { Warn } from "../errors.js";
import type { Unit } from "../model/counts.js";
import type { ResolvedTerm, Term } from "../model/terms.js";

export type TermPair = readonly [ResolvedTerm, ResolvedTerm];

export interface PairScore {
  /** Null when the measure has no evidence about a term; 0 means unrelated. */
  score: number | null;
  /** For a mix: score = gamma · paradigmatic + (1 − gamma) · syntagmatic. */
  gamma?: number;
  /** How alike the terms' contexts are: "same kind". */
  paradigmatic?: number;
  /** How far they occur together: "goes with". */
  syntagmatic?: number;
}

/** A context that both terms of a pair have. */
export interface SharedContext {
  id: string;
  name: string;
  /** Its share of the paradigmatic side, from 0 to 1. */
  weight: number;
}

export interface NeighbourFilter {
  minDocuments: number;
  /** Only concepts of one of these types, in lower case. Empty for no limit. */
  types: readonly string[];
}

export interface Measure {
  readonly name: string;
  /** A pair's score never depends on the other pairs. */
  score(pairs: readonly TermPair[]): Promise<PairScore[]>;
  /** Likely neighbours, for `score` to rank; at least `size` where there are that many. `countShortlist` by default. */
  shortlist?(term: ResolvedTerm, filter: NeighbourFilter, size: number): Promise<Unit[]>;
  /** The shared contexts that weigh most. Those of `para` by default. */
  contexts?(pair: TermPair, limit: number): Promise<SharedContext[]>;
}

/** What the corpus says of a pair. */
export interface PairEvidence {
  a: Term;
  b: Term;
  /** Documents that hold both terms. */
  together: number;
  /** Documents in the corpus. */
  documents: number;
  /** For each term, how many of its documents hold each context, by the context's id. */
  contexts(): Promise<[Map<string, number>, Map<string, number>]>;
}

/** Gives a pair's value on one side of the mix, or null for no evidence. The value is used unscaled. */
export type SideFunction = (pair: PairEvidence) => number | null | Promise<number | null>;

export interface MeasureOptions {
  /** `adaptive` by default, or `te` in a model without vectors. */
  measure?: string;
  /** The weight of the paradigmatic side of `te` or `adaptive`, from 0 to 1. */
  gamma?: number;
  /** `mean` divides each side of `te` by its mean in the model; `none` leaves them raw. */
  scale?: "mean" | "none";
  /** Takes the place of the paradigmatic side of `te` or `adaptive`. */
  paradigmatic?: SideFunction;
  /** Takes the place of the syntagmatic side of `te` or `adaptive`. */
  syntagmatic?: SideFunction;
  /** Of `random-indexing`, `lsa` and `lda`, whose dimensions are its topics. */
  dimensions?: number;
  /** A file of outside vectors in word2vec's text or binary format. It selects the measure `vectors`. */
  vectors?: string;
  onWarning?: Warn;
}

/** Both terms are in some document. */
export function unitsOf([a, b]: TermPair): [Unit, Unit] | undefined {
  return a.unit && b.unit && [a.unit, b.unit];
}
