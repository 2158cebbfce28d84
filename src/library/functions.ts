/** The public functions that take options, each with the names that it accepts. */

import { previewInput as uncheckedPreviewInput } from "../documents/preview.js";
import { evaluate as uncheckedEvaluate } from "../evaluation/evaluate.js";
import { experiment as uncheckedExperiment } from "../evaluation/experiment.js";
import { tune as uncheckedTune } from "../evaluation/tune.js";
import { readCues as uncheckedReadCues } from "../formats/cues.js";
import {
  encodeTable as uncheckedEncodeTable,
  saveTable as uncheckedSaveTable,
} from "../formats/table/write-parts.js";
import { match as uncheckedMatch } from "../lists/match/match.js";
import { matchTable as uncheckedMatchTable } from "../lists/table/table.js";
import { evaluatePatterns as uncheckedEvaluatePatterns } from "../lists/trials/evaluate.js";
import { simulatePatterns as uncheckedSimulatePatterns } from "../lists/trials/simulate.js";
import { openModel as uncheckedOpenModel } from "../open-model.js";
import {
  annotate as uncheckedAnnotate,
  annotationTable as uncheckedAnnotationTable,
} from "../queries/annotate.js";
import { compare as uncheckedCompare } from "../queries/compare.js";
import { exportModel as uncheckedExportModel } from "../queries/export/export.js";
import { link as uncheckedLink } from "../queries/link.js";
import { narrower as uncheckedNarrower } from "../queries/narrower.js";
import { score as uncheckedScore } from "../queries/score.js";
import { similar as uncheckedSimilar } from "../queries/similar.js";
import { searchBatch as uncheckedSearchBatch } from "../search/batch.js";
import { expandQuery as uncheckedExpandQuery } from "../search/engines.js";
import { search as uncheckedSearch } from "../search/search.js";
import { similarDocuments as uncheckedSimilarDocuments } from "../search/similar-documents.js";
import {
  auditSheet as uncheckedAuditSheet,
  readVerdicts as uncheckedReadVerdicts,
  roundSheet as uncheckedRoundSheet,
} from "../studies/sheets.js";
import { openStudy as uncheckedOpenStudy, startStudy as uncheckedStartStudy } from "../studies/study.js";
import {
  dictionaryRows as uncheckedDictionaryRows,
  readReview as uncheckedReadReview,
} from "../synonyms/review.js";
import { synonyms as uncheckedSynonyms } from "../synonyms/synonyms.js";
import {
  addDocuments as uncheckedAddDocuments,
  buildModel as uncheckedBuildModel,
  removeDocuments as uncheckedRemoveDocuments,
} from "../write-model.js";
import { checked, checkedAsync } from "./checked.js";

const COLUMNS = [
  "textColumn",
  "idColumn",
  "groupBy",
  "orderColumn",
  "dateColumn",
  "dateOrder",
  "keepColumns",
] as const;
const INPUT = [
  ...COLUMNS,
  "format",
  "encoding",
  "skipBad",
  "review",
  "earlier",
  "recentIdsOnly",
  "keepAllColumns",
] as const;
const READING = ["encoding", "encodingFlag"] as const;
const DICTIONARIES = [
  "dictionaries",
  "dictionaryLanguages",
  "dictionarySources",
  "dictionaryTypes",
  "dictionaryTypesFile",
  "dictionaryEncoding",
  "parents",
] as const;
const CONTEXT = ["subject", "language", "cues", "usualLanguage"] as const;
const MENTIONS = [...INPUT, ...CONTEXT, "status", "offsets", "threads"] as const;
const MATCHING = [
  ...MENTIONS,
  "kind",
  "all",
  "countOthers",
  "countsOnly",
  "model",
  "listEncoding",
  "encodingFlag",
  "from",
  "to",
  "indexColumn",
  "indexDates",
  "daysBefore",
  "daysAfter",
] as const;
const WRITING = ["threads", "segmentCharacters", "sampledDocuments"] as const;
const MEASURE = [
  "measure",
  "gamma",
  "scale",
  "paradigmatic",
  "syntagmatic",
  "dimensions",
  "vectors",
] as const;
const RATINGS = ["scoreColumn", "distance", "encoding"] as const;
const NEIGHBOURS = [...MEASURE, "top", "types", "minDocuments"] as const;
const TRIALS = [...READING, "seeds", "labels", "method", "window", "beam", "minCount"] as const;
const EXPANSION = ["expand", "feedbackDocuments", "feedbackTerms", "alpha", "gamma"] as const;

export const buildModel: typeof uncheckedBuildModel = checkedAsync(uncheckedBuildModel, 2, [
  ...INPUT,
  ...WRITING,
  "cluster",
  ...DICTIONARIES,
  "vectors",
  "skipNegated",
  "force",
  "language",
  "cues",
  "id",
]);
export const addDocuments: typeof uncheckedAddDocuments = checkedAsync(uncheckedAddDocuments, 2, [
  ...INPUT,
  ...WRITING,
  "cluster",
  "refresh",
]);
export const removeDocuments: typeof uncheckedRemoveDocuments = checkedAsync(uncheckedRemoveDocuments, 2, [
  ...WRITING,
]);
export const openModel: typeof uncheckedOpenModel = checkedAsync(uncheckedOpenModel, 1, []);
export const previewInput: typeof uncheckedPreviewInput = checkedAsync(uncheckedPreviewInput, 1, [
  "format",
  "encoding",
  "rows",
]);
export const readCues: typeof uncheckedReadCues = checkedAsync(uncheckedReadCues, 1, [...READING]);
export const compare: typeof uncheckedCompare = checkedAsync(uncheckedCompare, 3, [
  ...MEASURE,
  "examples",
  "contexts",
]);
export const similar: typeof uncheckedSimilar = checkedAsync(uncheckedSimilar, 2, [...NEIGHBOURS]);
export const score: typeof uncheckedScore = checkedAsync(uncheckedScore, 2, [...MEASURE, ...READING]);
export const synonyms: typeof uncheckedSynonyms = checkedAsync(uncheckedSynonyms, 2, ["top", "newOnly"]);
export const readReview: typeof uncheckedReadReview = checkedAsync(uncheckedReadReview, 1, [...READING]);
export const dictionaryRows: typeof uncheckedDictionaryRows = checkedAsync(uncheckedDictionaryRows, 2, []);
export const narrower: typeof uncheckedNarrower = checkedAsync(uncheckedNarrower, 2, []);
export const link: typeof uncheckedLink = checkedAsync(uncheckedLink, 2, [
  ...DICTIONARIES,
  "top",
  "column",
  "encoding",
  "skipBad",
]);
export const exportModel: typeof uncheckedExportModel = checkedAsync(uncheckedExportModel, 2, [
  ...NEIGHBOURS,
  "terms",
  "keys",
  "minScore",
  "encoding",
]);
export const evaluate: typeof uncheckedEvaluate = checkedAsync(uncheckedEvaluate, 2, [
  ...MEASURE,
  ...RATINGS,
  "missing",
  "resamples",
]);
export const tune: typeof uncheckedTune = checkedAsync(uncheckedTune, 2, [
  ...RATINGS,
  "measure",
  "correlation",
  "missing",
  "save",
]);
export const experiment: typeof uncheckedExperiment = checkedAsync(uncheckedExperiment, 1, ["out", "force"]);
export const search: typeof uncheckedSearch = checkedAsync(uncheckedSearch, 2, [
  ...EXPANSION,
  "without",
  "top",
  "context",
]);
export const searchBatch: typeof uncheckedSearchBatch = checkedAsync(uncheckedSearchBatch, 2, [
  ...EXPANSION,
  ...READING,
  "run",
  "force",
  "qrels",
  "against",
  "top",
]);
export const expandQuery: typeof uncheckedExpandQuery = checkedAsync(uncheckedExpandQuery, 2, [
  ...EXPANSION,
  "without",
  "field",
]);
export const annotate: typeof uncheckedAnnotate = checked(uncheckedAnnotate, 2, [
  ...MENTIONS,
  "nested",
  "sentences",
]);
export const annotationTable: typeof uncheckedAnnotationTable = checked(uncheckedAnnotationTable, 2, [
  ...MENTIONS,
  "nested",
  "sentences",
  "omop",
  "nlpDate",
]);
export const match: typeof uncheckedMatch = checkedAsync(uncheckedMatch, 2, [...MATCHING]);
export const matchTable: typeof uncheckedMatchTable = checkedAsync(uncheckedMatchTable, 2, [
  ...MATCHING,
  "by",
  "omop",
  "nlpDate",
]);
export const encodeTable: typeof uncheckedEncodeTable = checked(uncheckedEncodeTable, 2, ["exact"]);
export const saveTable: typeof uncheckedSaveTable = checkedAsync(uncheckedSaveTable, 2, [
  "exact",
  "force",
  "inputs",
]);
export const startStudy: typeof uncheckedStartStudy = checkedAsync(uncheckedStartStudy, 1, [
  "model",
  "seeds",
  "encoding",
  "kind",
  "method",
  "lengths",
  "rounds",
  "pseudoRounds",
  "roundSize",
  "judges",
  "countOthers",
  "window",
  "beam",
  "minCount",
  "connect",
  "where",
  "asList",
  "narrower",
  "subject",
  "status",
  "language",
  "cues",
]);
export const openStudy: typeof uncheckedOpenStudy = checked(uncheckedOpenStudy, 1, ["connect"]);
export const roundSheet: typeof uncheckedRoundSheet = checkedAsync(uncheckedRoundSheet, 1, [
  "format",
  "judge",
]);
export const auditSheet: typeof uncheckedAuditSheet = checkedAsync(uncheckedAuditSheet, 1, [
  "format",
  "judge",
]);
export const readVerdicts: typeof uncheckedReadVerdicts = checkedAsync(uncheckedReadVerdicts, 1, [
  ...READING,
  "judge",
]);
export const simulatePatterns: typeof uncheckedSimulatePatterns = checkedAsync(uncheckedSimulatePatterns, 1, [
  ...TRIALS,
  "length",
]);
export const evaluatePatterns: typeof uncheckedEvaluatePatterns = checkedAsync(uncheckedEvaluatePatterns, 1, [
  ...TRIALS,
  "lengths",
  "rounds",
  "pseudoRounds",
  "patterns",
  "baselineSentences",
]);
export const similarDocuments: typeof uncheckedSimilarDocuments = checkedAsync(uncheckedSimilarDocuments, 2, [
  "top",
]);
