import { MedsemError } from "../../errors.js";
import type { KeyedVector } from "../../formats/word2vec/read.js";
import { vectorBytes } from "../../formats/word2vec/write.js";
import type { NeighbourFilter } from "../../measures/measure.js";
import { kindOfKey } from "../../model/keys.js";
import type { Model } from "../../model/model.js";
import { type ResolvedTerm, resolveTerms, unitOfKey } from "../../model/terms.js";
import type { Vectors } from "../../model/vectors.js";
import { oneOf } from "../../options.js";
import { filterOf } from "../similar.js";
import type { Content, ExportOptions } from "./options.js";
import { admittedUnits, commonestFirst, warnOfUnknown } from "./terms.js";

export async function exportVectors(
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
  const { requireVectors, termVectors } = await import("../../measures/vectors/term-vectors.js");
  const stored = requireVectors(model, "This export");
  const terms = given ?? (await commonTerms(model, stored, filterOf(model, options), keys === "name"));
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

/**
 * The concepts, then the words and frequent phrases, and last the words' other written forms if `allForms` is set.
 * A word that names a concept stands for it, as in `compare`.
 */
async function commonTerms(
  model: Model,
  { keys, offered }: Vectors,
  filter: NeighbourFilter,
  allForms: boolean,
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
  const names = others.map(({ term }) => term.name);
  const words = others.flatMap(({ unit }) => (allForms && unit?.ids.length === 1 ? unit.ids : []));
  const written = (await model.text.writtenForms(words)).flat();
  const forms = allForms ? [...names, ...written].flatMap((form) => [form.toLowerCase(), form]) : names;
  return [...concepts, ...(await resolveTerms(model, [...new Set(forms)]))];
}
