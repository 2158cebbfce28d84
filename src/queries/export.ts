/** What a model knows, in the files that other tools read. */

import { MedsemError, type Warn } from "../errors.js";
import { readSeeds } from "../formats/seeds.js";
import { expansionRule } from "../formats/solr.js";
import { toCsv } from "../formats/table/write.js";
import type { KeyedVector } from "../formats/word2vec/read.js";
import { vectorBytes } from "../formats/word2vec/write.js";
import type { Measure, NeighbourFilter, TermPair } from "../measures/measure.js";
import { createMeasure } from "../measures/registry.js";
import { admitted } from "../measures/shortlist.js";
import type { Unit } from "../model/counts.js";
import { kindOfKey } from "../model/keys.js";
import type { Model } from "../model/model.js";
import { type ResolvedTerm, resolveTerms, resolveUnits, unitOfKey } from "../model/terms.js";
import type { Vectors } from "../model/vectors.js";
import type { Vocabulary } from "../model/vocabulary.js";
import { compareText } from "../numeric/order.js";
import { oneOf } from "../options.js";
import { counted, formatCount, quoted } from "../wording.js";
import { filterOf, type Neighbour, neighbourFinder, type SimilarOptions } from "./similar.js";

export type ModelExportFormat = "word2vec" | "word2vec-binary" | "matrix" | "neighbours" | "synonyms";

export const MODEL_EXPORT_FORMATS: readonly ModelExportFormat[] = [
  "word2vec",
  "word2vec-binary",
  "matrix",
  "neighbours",
  "synonyms",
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
  /** The terms that it covers. */
  terms: number;
  /** The file's content, for `pipeline` or `writeFile`. Read it before the model is closed. */
  chunks: AsyncIterable<string | Uint8Array>;
}

type Content = Omit<ModelExport, "format">;

const MOST_MATRIX_TERMS = 5000;
/** A matrix is scored in squares of this side, whose terms' rows fit in memory together. */
const TILE = 250;

/** Each score is the one that `compare` gives. Bad options and terms are refused before the first chunk. */
export async function exportModel(
  model: Model,
  format: ModelExportFormat,
  options: ExportOptions = {},
): Promise<ModelExport> {
  oneOf("format", format, MODEL_EXPORT_FORMATS);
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

async function exportVectors(
  model: Model,
  given: ResolvedTerm[] | undefined,
  binary: boolean,
  options: ExportOptions,
): Promise<Content> {
  const keys = oneOf("keys", options.keys ?? "name", ["name", "id"]);
  if ((options.measure?.toLowerCase() ?? "adaptive") !== "adaptive" || options.vectors !== undefined)
    throw new MedsemError(
      "bad-option",
      "Only the vectors of adaptive can be exported. For another measure, export a matrix.",
    );
  const { requireVectors, termVectors } = await import("../measures/vectors/term-vectors.js");
  const stored = requireVectors(model, "This export");
  const terms = given ?? (await commonTerms(model, stored, filterOf(model, options)));
  const vectors = await termVectors(model, terms);
  if (given)
    warnOfUnknown(
      given.filter((_, at) => !vectors[at]),
      "No vector",
      options.onWarning,
    );

  const dimensions = Math.max(1, model.manifest.vectors?.dimensions ?? 0);
  const byKey = new Map<string, KeyedVector & { id: string }>();
  for (const [at, { term }] of terms.entries()) {
    const vector = vectors[at]?.subarray(0, dimensions);
    const plain = (keys === "id" ? term.id : term.input).trim().replace(/\s+/g, "_");
    if (!vector?.some(Boolean) || byKey.get(plain)?.id === term.id) continue;
    const key = byKey.has(plain) ? `${plain}_(${term.id})` : plain;
    byKey.set(key, { key, vector, id: term.id });
  }
  return {
    terms: byKey.size,
    chunks: vectorBytes(byKey.values(), { count: byKey.size, dimensions, binary }),
  };
}

/** The concepts, and then the words and frequent phrases. A word that names a concept stands for it, as in `compare`. */
async function commonTerms(
  model: Model,
  { keys, offered }: Vectors,
  filter: NeighbourFilter,
): Promise<ResolvedTerm[]> {
  const concepts = await commonestFirst(model, filter.minDocuments, admittedUnits(model.concepts, filter));
  if (filter.types.length > 0) return concepts;
  const phrases = keys
    .all()
    .flatMap(
      (key, entry) => (kindOfKey(key) === "phrase" && offered.at(entry) && unitOfKey(model, key)) || [],
    );
  const others = await commonestFirst(model, filter.minDocuments, [
    ...admittedUnits(model.words, filter),
    ...phrases,
  ]);
  return [
    ...concepts,
    ...(await resolveTerms(
      model,
      others.map(({ term }) => term.name),
    )),
  ];
}

async function exportMatrix(
  model: Model,
  terms: ResolvedTerm[] | undefined,
  options: ExportOptions,
): Promise<Content> {
  if (!terms)
    throw new MedsemError("bad-option", "A matrix needs a list of terms. Name a file with --terms.");
  if (terms.length > MOST_MATRIX_TERMS) {
    const message = `A matrix takes up to ${formatCount(MOST_MATRIX_TERMS)} terms, not ${formatCount(terms.length)}. Export their neighbours instead.`;
    throw new MedsemError("over-limit", message);
  }
  const measure = await createMeasure(model, options);
  warnOfUnknown(await unscored(measure, terms), "No scores", options.onWarning);
  return { terms: terms.length, chunks: matrixRows(measure, terms) };
}

async function* matrixRows(measure: Measure, terms: readonly ResolvedTerm[]): AsyncGenerator<string> {
  yield toCsv([["term", ...terms.map(({ term }) => term.input)]]);
  for (let top = 0; top < terms.length; top += TILE) {
    const band = terms.slice(top, top + TILE);
    const rows = band.map((): (number | null)[] => []);
    for (let left = 0; left < terms.length; left += TILE) {
      const columns = terms.slice(left, left + TILE);
      const scores = await measure.score(band.flatMap((a) => columns.map((b): TermPair => [a, b])));
      for (const [at, { score }] of scores.entries()) rows[Math.floor(at / columns.length)].push(score);
    }
    yield toCsv(rows.map((row, at) => [band[at].term.input, ...row]));
  }
}

async function exportNeighbours(
  model: Model,
  given: ResolvedTerm[] | undefined,
  format: "neighbours" | "synonyms",
  options: ExportOptions,
): Promise<Content> {
  const { minScore = 0 } = options;
  if (!Number.isFinite(minScore))
    throw new MedsemError("bad-option", `minScore must be a number, not ${minScore}.`);
  const { measure, neighboursOf } = await neighbourFinder(model, options);
  const unknown = new Set(await unscored(measure, given ?? []));
  warnOfUnknown([...unknown], "No neighbours", options.onWarning);
  const filter = { ...filterOf(model, options), types: [] };
  const terms =
    given?.filter((term) => !unknown.has(term)) ??
    (await commonestFirst(model, filter.minDocuments, admittedUnits(model.contexts, filter)));
  async function* chunks(): AsyncGenerator<string> {
    if (format === "neighbours")
      yield toCsv([["term", "term_id", "rank", "neighbour", "neighbour_id", "score", "documents"]]);
    for (const resolved of terms) {
      const neighbours = (await neighboursOf(resolved)).filter(({ score }) => score >= minScore);
      yield (format === "neighbours" ? neighbourRows : synonymRule)(resolved, neighbours);
    }
  }
  return { terms: terms.length, chunks: chunks() };
}

function neighbourRows({ term }: ResolvedTerm, neighbours: readonly Neighbour[]): string {
  return toCsv(
    neighbours.map(({ name, id, score, documents }, at) => [
      term.input,
      term.id,
      at + 1,
      name,
      id,
      score,
      documents,
    ]),
  );
}

/** Nobody searches for a concept's id, so its name heads the rule. */
function synonymRule({ term }: ResolvedTerm, neighbours: readonly Neighbour[]): string {
  return expansionRule(
    term.input === term.id ? term.name : term.input,
    neighbours.map(({ name }) => name),
  );
}

function admittedUnits(vocabulary: Vocabulary, filter: NeighbourFilter): Unit[] {
  const counts = admitted(vocabulary, filter);
  return [...counts.keys()].filter((id) => counts[id] > 0).map((id) => vocabulary.unit(id));
}

async function commonestFirst(
  model: Model,
  minDocuments: number,
  units: readonly Unit[],
): Promise<ResolvedTerm[]> {
  return (await resolveUnits(model, units))
    .filter(({ term }) => term.documents >= minDocuments)
    .sort((a, b) => b.term.documents - a.term.documents || compareText(a.key, b.key));
}

async function unscored(measure: Measure, terms: readonly ResolvedTerm[]): Promise<ResolvedTerm[]> {
  const scores = await measure.score(terms.map((term): TermPair => [term, term]));
  return terms.filter((_, at) => scores[at].score === null);
}

function warnOfUnknown(terms: readonly ResolvedTerm[], outcome: string, onWarning: Warn | undefined): void {
  if (terms.length === 0) return;
  onWarning?.(
    `${outcome} for ${counted(terms.length, "term")} about which there is no evidence, such as ${quoted(terms[0].term.input)}.`,
  );
}
