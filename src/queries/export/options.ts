import type { SimilarOptions } from "../similar.js";

export type ModelExportFormat =
  "word2vec" | "word2vec-binary" | "matrix" | "neighbours" | "synonyms" | "tokens";

export const MODEL_EXPORT_FORMATS: readonly ModelExportFormat[] = [
  "word2vec",
  "word2vec-binary",
  "matrix",
  "neighbours",
  "synonyms",
  "tokens",
];

export interface ExportOptions extends SimilarOptions {
  /**
   * A file of one term a line, or the terms. `matrix` needs them. By default vectors are of all concepts,
   * words and frequent phrases, and neighbours are of all concepts or, in a model with none, all words.
   */
  terms?: string | readonly string[];
  /** What a vector goes by. `name` by default, which for a given term is the term as given. */
  keys?: "name" | "id";
  /** Only neighbours with this score or more. */
  minScore?: number;
  encoding?: string;
}

export interface ModelExport {
  format: ModelExportFormat;
  /** The terms that it covers or, for `tokens`, the documents. */
  terms: number;
  /** The file's content, for `pipeline` or `writeFile`. Read it before the model is closed. */
  chunks: AsyncIterable<string | Uint8Array>;
}

export type Content = Omit<ModelExport, "format">;
