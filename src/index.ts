/**
 * The public API. Everything here is kept from one release to the next.
 * A type in a signature is exported. Reach one that is only a field's by its place: `Scores["pairs"][number]`.
 */

export type { ClusterConfig } from "./cluster/config.js";
export type { Documents, Progress, TextDocument } from "./documents/inputs.js";
export { type Preview, type PreviewOptions, previewInput } from "./documents/preview.js";
export { type ErrorCode, MedsemError, type Place, type Warn } from "./errors.js";
export { type EvaluateOptions, type Evaluation, evaluate } from "./evaluation/evaluate.js";
export { type ExperimentOptions, experiment } from "./evaluation/experiment.js";
export type { Plan } from "./evaluation/plan.js";
export type { Experiment } from "./evaluation/run-plan.js";
export { resetTuning, type Tuned, type TuneOptions, tune } from "./evaluation/tune.js";
export type { ColumnOptions } from "./formats/corpus/options.js";
export { type Cue, readCues } from "./formats/cues.js";
export type { DateOrder } from "./formats/dates.js";
export type { DictionaryEntry, ParentLink } from "./formats/dictionary/entry.js";
export type { Source } from "./formats/input/open.js";
export type { Note } from "./formats/records.js";
export type { Seed } from "./formats/seeds.js";
export {
  encodeTable,
  type SaveOptions,
  saveTable,
  type TableFormat,
  type TablePart,
  type TableParts,
} from "./formats/table/write-parts.js";
export type { QrelsSource } from "./formats/trec/qrels.js";
export type { QuerySource } from "./formats/trec/queries.js";
export type { Removal } from "./indexing/removal.js";
export type { Relation } from "./lists/entry.js";
export type { ListSource } from "./lists/list.js";
export { type DocumentMatches, type Matching, type MatchOptions, match } from "./lists/match/match.js";
export type { Match } from "./lists/match/matcher.js";
export type { MatchSummary } from "./lists/match/tally.js";
export { type StarterEntry, type StarterName, starterList } from "./lists/starters.js";
export { type MatchTable, matchTable, type TableOptions } from "./lists/table/table.js";
export {
  type EvaluatePatternsOptions,
  evaluatePatterns,
  type PatternEvaluation,
} from "./lists/trials/evaluate.js";
export { type SimulateOptions, type Simulation, simulatePatterns } from "./lists/trials/simulate.js";
export type { MeasureOptions } from "./measures/measure.js";
export type { PairEvidence, SideFunction } from "./measures/plug-in.js";
export { type TermVector, termVector } from "./measures/term-vector.js";
export type { StoredDocument } from "./model/counts.js";
export type { Example } from "./model/examples.js";
export type { Model } from "./model/model.js";
export type { Term } from "./model/terms.js";
export { type OpenOptions, openModel } from "./open-model.js";
export {
  type AnnotatedDocument,
  type AnnotateOptions,
  type Annotation,
  annotate,
  annotationTable,
} from "./queries/annotate.js";
export { type CompareOptions, type Comparison, compare } from "./queries/compare.js";
export { getDocument } from "./queries/document.js";
export { exportModel } from "./queries/export/export.js";
export type { ExportOptions, ModelExport, ModelExportFormat } from "./queries/export/options.js";
export { info, type ModelInfo } from "./queries/info.js";
export { type LinkedConcept, type LinkedPhrase, type LinkOptions, type Links, link } from "./queries/link.js";
export { type Narrower, type NarrowerTerm, narrower } from "./queries/narrower.js";
export { type Pairs, type ScoreOptions, type Scores, score } from "./queries/score.js";
export { type Neighbour, type Neighbours, type SimilarOptions, similar } from "./queries/similar.js";
export { type BatchOptions, type BatchResults, searchBatch } from "./search/batch.js";
export { type ExpandedQuery, type ExpandOptions, expandQuery } from "./search/engines.js";
export type { QueryTerm } from "./search/expansion.js";
export { type Hit, type SearchOptions, type SearchResults, search } from "./search/search.js";
export type { AdditionOptions } from "./studies/additions.js";
export type { Audit, AuditItem } from "./studies/audit.js";
export type { AuditOptions } from "./studies/audit-sample.js";
export type { Ruling, Verdict } from "./studies/decisions.js";
export type { StudyExportFormat } from "./studies/exports.js";
export type { JudgedCandidate } from "./studies/judged.js";
export type { AcceptedPattern } from "./studies/records.js";
export type { StudyReport } from "./studies/report.js";
export { renderReport } from "./studies/report-page.js";
export type { SettingChanges } from "./studies/resolve-settings.js";
export type { Candidate, Closing, Extent, Round } from "./studies/rounds.js";
export type { StudySettings } from "./studies/settings.js";
export type { Settlement } from "./studies/settle.js";
export { auditSheet, readVerdicts, roundSheet, type SheetOptions } from "./studies/sheets.js";
export type { StudyStatus } from "./studies/status.js";
export { openStudy, type StartOptions, type Study, type StudyOptions, startStudy } from "./studies/study.js";
export type { Answer, Conflict, JudgeOptions, Receipt } from "./studies/verdicts.js";
export type { Evidence, EvidenceKind } from "./synonyms/evidence.js";
export { type AcceptedSynonym, type DictionaryRow, dictionaryRows, readReview } from "./synonyms/review.js";
export {
  type Synonym,
  type SynonymOptions,
  type Synonyms,
  synonyms,
  type TermSynonyms,
} from "./synonyms/synonyms.js";
export type { Context } from "./text/context/context.js";
export type { Status } from "./text/context/options.js";
export {
  type AddOptions,
  addDocuments,
  type BuildOptions,
  buildModel,
  type RemovalSummary,
  removeDocuments,
  type WriteOptions,
  type WriteSummary,
} from "./write-model.js";
