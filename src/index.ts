/** The public API. Everything here is kept from one release to the next. */

export { type ErrorCode, MedsemError } from "./errors.js";
export { type EvaluateOptions, type Evaluation, evaluate } from "./evaluation/evaluate.js";
export {
  type AddOptions,
  addDocuments,
  type BuildOptions,
  buildModel,
  type WriteSummary,
} from "./indexing/build.js";
export type { Documents, Progress, TextDocument } from "./indexing/inputs.js";
export type { MeasureOptions } from "./measures/measure.js";
export type { PairEvidence, SideFunction } from "./measures/plug-in.js";
export type { Example } from "./model/examples.js";
export type { Model } from "./model/model.js";
export type { Term } from "./model/terms.js";
export { openModel } from "./open-model.js";
export { type CompareOptions, type Comparison, compare } from "./queries/compare.js";
export { info, type ModelInfo } from "./queries/info.js";
export { type Pairs, type ScoreOptions, type Scores, score } from "./queries/score.js";
export { type Neighbour, type Neighbours, type SimilarOptions, similar } from "./queries/similar.js";
