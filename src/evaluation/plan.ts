/** What an experiment is to do. */

import type { QrelsSource } from "../formats/trec/qrels.js";
import type { QuerySource } from "../formats/trec/queries.js";
import type { SideFunction } from "../measures/measure.js";
import type { Model } from "../model/model.js";
import type { Pairs } from "../queries/score.js";
import type { Expansion, ExpansionOptions } from "../search/expansion.js";
import type { CorrelationName } from "./agreement.js";

/** Paths in a plan's file are relative to that file. */
export interface Plan {
  title?: string;
  /** By name: a model's folder, or an open model. */
  models: Record<string, string | Model>;
  /** By name: a file of rated pairs, or the pairs and how to read them. */
  sets?: Record<string, string | PlannedSet>;
  /** By name: judged queries, and the methods to compare on them. A plan needs this or `sets`. */
  retrieval?: Record<string, PlannedRetrieval>;
  /** The first is tested against the others. By default `adaptive`, `te`, `ppmi` and `para`. */
  measures?: readonly (string | PlannedMeasure)[];
  /** By default every two trials that differ in their model or in their set, but not in both. */
  splits?: readonly { train: TrialName; test: TrialName }[];
  /** The one that is plotted, tested and trained for. `pearson` by default. */
  correlation?: CorrelationName;
  /** What a pair without a score gets. `median` by default. */
  missing?: "median" | "zero";
  /** Behind each interval and bootstrap test. 1,000 by default, or fewer past 10,000 pairs. */
  resamples?: number;
}

/** A trial is one rated set, scored on one model. */
export interface TrialName {
  model: string;
  set: string;
}

export interface PlannedSet {
  pairs: Pairs;
  scoreColumn?: string;
  distance?: boolean;
  encoding?: string;
}

/** A measure with settings, outside vectors, or outside scores, under a name of the plan's choosing. */
export interface PlannedMeasure {
  name: string;
  measure?: string;
  gamma?: number;
  scale?: "mean" | "none";
  dimensions?: number;
  vectors?: string;
  /** Pairs that another program has scored, read as a set is. */
  scores?: string | PlannedSet;
  /** A program's own measure. It gets what the corpus says of a pair, and returns a score or null. */
  score?: SideFunction;
  /** Each takes the place of one side of `adaptive` or `te`. */
  paradigmatic?: SideFunction;
  syntagmatic?: SideFunction;
}

export interface PlannedRetrieval {
  /** The name of one of the plan's models. Needed only if it has several. */
  model?: string;
  queries: QuerySource;
  qrels: QrelsSource;
  /** The first is tested against the others. By default `te`, `rm3` and `none`. */
  methods?: readonly (Expansion | PlannedMethod)[];
  /** The values to try, one setting at a time, with the first method that expands. `{}` tries none. */
  sweep?: Sweep;
  /** The most documents that count for a query. 1,000 by default. */
  top?: number;
  encoding?: string;
}

type Setting = "gamma" | "alpha" | "feedbackDocuments" | "feedbackTerms";

export type Sweep = Partial<Record<Setting, readonly number[]>>;

/** A way to expand with its settings, or an outside run, under a name of the plan's choosing. */
export interface PlannedMethod extends Pick<ExpansionOptions, "expand" | Setting> {
  name: string;
  /** A file in TREC's format, from another engine. */
  run?: string;
}

export interface CheckedRetrieval extends Required<Omit<PlannedRetrieval, "methods" | "encoding">> {
  methods: PlannedMethod[];
  encoding?: string;
}

/** With its defaults filled in and its paths resolved. */
export interface CheckedPlan
  extends Required<Pick<Plan, "models" | "correlation" | "missing">>,
    Pick<Plan, "title" | "splits" | "resamples"> {
  sets: Record<string, PlannedSet>;
  retrieval: Record<string, CheckedRetrieval>;
  measures?: (Omit<PlannedMeasure, "scores"> & { scores?: PlannedSet })[];
}
