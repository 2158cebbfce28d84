import { type InputRecord, rememberedColumns } from "../documents/input-record.js";
import type { ColumnOptions } from "../formats/corpus/options.js";
import { defaultMeasure } from "../measures/registry.js";
import { readTuning, type Tuning } from "../measures/tuning.js";
import { leftovers } from "../model/leftovers.js";
import { filesOf, type Scales } from "../model/manifest.js";
import type { Model } from "../model/model.js";
import { compareText } from "../numeric/order.js";

export interface ModelInfo {
  /** Lasts through every write, and wherever the folder is moved or copied. */
  id: string;
  format: number;
  documents: number;
  tokens: number;
  /** Distinct words, once normalised. */
  words: number;
  /** Concepts that occur in some document. */
  concepts: number;
  /** Those concepts' types, commonest first. */
  types: { name: string; concepts: number }[];
  dictionaries: string[];
  inputs: Pick<InputRecord, "file" | "format" | "sha256">[];
  /** The columns that were named for the input, which `add` uses too. */
  columns: ColumnOptions;
  /** The default measure. */
  measure: string;
  skipNegated: boolean;
  /** As it was named, or found from the text. */
  language: string;
  /** How many cues of your own the model keeps. */
  cues: number;
  scales: Scales;
  /** `changedDocuments` were added, replaced or removed since the vectors were fitted. */
  vectors: { dimensions: number; changedDocuments: number } | null;
  tuning: Tuning;
  /** Whether the documents are on a cluster. */
  cluster: boolean;
  /** The size of the model's files. */
  bytes: number;
  /** Files of a write that is running or was killed. They may hold text, and the next write erases them. */
  leftovers: string[];
}

/**
 * What a model holds, and how it was built.
 *
 * @example
 * const { documents, concepts } = info(model);
 */
export function info(model: Model): ModelInfo {
  const { manifest } = model;
  const { format, documents, tokens, dictionaries, inputs, scales, vectors } = manifest;
  return structuredClone({
    id: model.id,
    format,
    documents,
    tokens,
    words: model.words.size,
    concepts: model.concepts.size,
    types: model.memo(conceptTypes),
    dictionaries,
    inputs: inputs.map(({ file, format, sha256 }) => ({ file, format, sha256 })),
    columns: rememberedColumns(inputs) ?? {},
    measure: defaultMeasure(model),
    skipNegated: manifest.settings.skipNegated,
    language: model.context.usualLanguage ?? "en",
    cues: model.context.cues?.length ?? 0,
    scales,
    vectors: vectors ? { dimensions: vectors.dimensions, changedDocuments: vectors.changedDocuments } : null,
    tuning: readTuning(model),
    cluster: manifest.corpus === undefined,
    bytes: filesOf(manifest).reduce((sum, file) => sum + file.bytes, 0),
    leftovers: leftovers(model.folder),
  });
}

export function conceptTypes(model: Model): ModelInfo["types"] {
  const { concepts } = model;
  const counts = new Map<string, number>();
  for (let id = 0; id < concepts.size; id++) {
    for (const type of concepts.types(id)) counts.set(type, (counts.get(type) ?? 0) + 1);
  }
  return Array.from(counts, ([name, concepts]) => ({ name, concepts })).sort(
    (a, b) => b.concepts - a.concepts || compareText(a.name, b.name),
  );
}
