/** What a model knows, in the files that other tools read. */

import { readSeeds } from "../../formats/seeds.js";
import type { Model } from "../../model/model.js";
import { type ResolvedTerm, resolveTerms } from "../../model/terms.js";
import { oneOf } from "../../options.js";
import {
  type ExportOptions,
  MODEL_EXPORT_FORMATS,
  type ModelExport,
  type ModelExportFormat,
} from "./options.js";
import { exportMatrix, exportNeighbours } from "./scores.js";
import { exportTokens } from "./tokens.js";
import { exportVectors } from "./vectors.js";

/**
 * Each score is the one that `compare` gives. Bad options and terms are refused before the first chunk.
 *
 * @example
 * await writeFile("vectors.bin", (await exportModel(model, "word2vec-binary")).chunks);
 */
export async function exportModel(
  model: Model,
  format: ModelExportFormat,
  options: ExportOptions = {},
): Promise<ModelExport> {
  oneOf("format", format, MODEL_EXPORT_FORMATS);
  if (format === "tokens") return { format, ...exportTokens(model) };
  const given = await givenTerms(model, options);
  if (format === "matrix") return { format, ...(await exportMatrix(model, given, options)) };
  if (format === "neighbours" || format === "synonyms")
    return { format, ...(await exportNeighbours(model, given, format, options)) };
  return { format, ...(await exportVectors(model, given, format === "word2vec-binary", options)) };
}

async function givenTerms(model: Model, options: ExportOptions): Promise<ResolvedTerm[] | undefined> {
  const { terms } = options;
  if (terms === undefined) return undefined;
  const texts = typeof terms === "string" ? (await readSeeds(terms, options)).map(({ seed }) => seed) : terms;
  return resolveTerms(model, [...new Set(texts)]);
}
