/**
 * The public API. Everything here is kept from one release to the next.
 * A type in a signature is exported. Reach one that is only a field's by its place: `Scores["pairs"][number]`.
 */

export type { ClusterConfig } from "./cluster/config.js";
export type { Documents, Progress, TextDocument } from "./documents/inputs.js";
export type { Preview, PreviewOptions } from "./documents/preview.js";
export { type ErrorCode, MedsemError, type Place, type Warn } from "./errors.js";
export type { EvaluateOptions, Evaluation } from "./evaluation/evaluate.js";
export type { ExperimentOptions } from "./evaluation/experiment.js";
export type { Plan } from "./evaluation/plan.js";
export type { Experiment } from "./evaluation/run-plan.js";
export { resetTuning, type Tuned, type TuneOptions } from "./evaluation/tune.js";
export type { ColumnOptions } from "./formats/corpus/options.js";
export type { Cue } from "./formats/cues.js";
export type { DateOrder } from "./formats/dates.js";
export type { DictionaryEntry, ParentLink } from "./formats/dictionary/entry.js";
export type { Source } from "./formats/input/open.js";
export type { Note } from "./formats/records.js";
export type { Seed } from "./formats/seeds.js";
export type { TablePart, TableParts } from "./formats/table/parts.js";
export type { SaveOptions, TableFormat } from "./formats/table/write-parts.js";
export type { QrelsSource } from "./formats/trec/qrels.js";
export type { QuerySource } from "./formats/trec/queries.js";
export type { Removal } from "./indexing/removal.js";
export {
  addDocuments,
  annotate,
  annotationTable,
  auditSheet,
  buildModel,
  compare,
  dictionaryRows,
  encodeTable,
  evaluate,
  evaluatePatterns,
  expandQuery,
  experiment,
  exportModel,
  link,
  match,
  matchTable,
  narrower,
  openModel,
  openStudy,
  previewInput,
  readCues,
  readReview,
  readVerdicts,
  removeDocuments,
  roundSheet,
  saveTable,
  score,
  search,
  searchBatch,
  similar,
  similarDocuments,
  simulatePatterns,
  startStudy,
  synonyms,
  tune,
} from "./library/functions.js";
export type { Relation } from "./lists/entry.js";
export type { ListSource } from "./lists/list.js";
export type { DocumentMatches, Matching, MatchOptions } from "./lists/match/match.js";
export type { Match } from "./lists/match/matcher.js";
export type { MatchSummary } from "./lists/match/tally.js";
export { type StarterEntry, type StarterName, starterList } from "./lists/starters.js";
export type { MatchTable, TableOptions } from "./lists/table/table.js";
export type { EvaluatePatternsOptions, PatternEvaluation } from "./lists/trials/evaluate.js";
export type { SimulateOptions, Simulation } from "./lists/trials/simulate.js";
export type { MeasureOptions, PairEvidence, SideFunction } from "./measures/measure.js";
export { type TermVector, termVector } from "./measures/term-vector.js";
export type { StoredDocument } from "./model/counts.js";
export type { Example } from "./model/examples.js";
export type { Model } from "./model/model.js";
export type { Term } from "./model/terms.js";
export type { OpenOptions } from "./open-model.js";
export type { AnnotatedDocument, AnnotateOptions, Annotation } from "./queries/annotate.js";
export type { CompareOptions, Comparison } from "./queries/compare.js";
export { getDocument } from "./queries/document.js";
export type { ExportOptions, ModelExport, ModelExportFormat } from "./queries/export/options.js";
export { info, type ModelInfo } from "./queries/info.js";
export type { LinkedConcept, LinkedPhrase, LinkOptions, Links } from "./queries/link.js";
export type { Narrower, NarrowerTerm } from "./queries/narrower.js";
export type { Pairs, ScoreOptions, Scores } from "./queries/score.js";
export type { Neighbour, Neighbours, SimilarOptions } from "./queries/similar.js";
export type { BatchOptions, BatchResults } from "./search/batch.js";
export type { ExpandedQuery, ExpandOptions } from "./search/engines.js";
export type { QueryTerm } from "./search/expansion.js";
export type { Hit, SearchOptions, SearchResults } from "./search/search.js";
export type { SimilarDocuments, SimilarDocumentsOptions } from "./search/similar-documents.js";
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
export type { SheetOptions } from "./studies/sheets.js";
export type { StudyStatus } from "./studies/status.js";
export type { StartOptions, Study, StudyOptions } from "./studies/study.js";
export type { Answer, Conflict, JudgeOptions, Receipt } from "./studies/verdicts.js";
export type { Evidence, EvidenceKind } from "./synonyms/evidence.js";
export type { AcceptedSynonym, DictionaryRow } from "./synonyms/review.js";
export type { Synonym, SynonymOptions, Synonyms, TermSynonyms } from "./synonyms/synonyms.js";
export type { Context } from "./text/context/context.js";
export type { Status } from "./text/context/options.js";
export type { AddOptions, BuildOptions, RemovalSummary, WriteOptions, WriteSummary } from "./write-model.js";
