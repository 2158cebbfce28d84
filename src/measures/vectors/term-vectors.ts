/** A vector for any term: stored if there is a fresh one, and else made from its documents and its parts. */

import { BoundedCache } from "../../bounded-cache.js";
import { MedsemError } from "../../errors.js";
import { countingKey } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import type { ResolvedTerm } from "../../model/terms.js";
import type { Vectors } from "../../model/vectors.js";
import { addScaled } from "../../numeric/dense.js";
import { type CountedUnit, contextSpace } from "./context-space.js";
import { mixWithParts, type Part, partsOf, zeroVector } from "./parts.js";
import { SAMPLED_DOCUMENTS } from "./projector.js";

/** A stored vector serves until its term's documents have changed by this share. */
const TOLERATED_CHANGE = 0.2;
const CACHED_VECTORS = 100_000;

export function requireVectors(model: Model, feature: string): Vectors {
  if (model.vectors) return model.vectors;
  const message = `${feature} needs vectors, and this model has none. Index again without --no-vectors, or use --measure te.`;
  throw new MedsemError("unsupported", message, { file: model.folder });
}

/** Unit vectors, which the caller must not change; none for a term about which the corpus says nothing. */
export async function termVectors(
  model: Model,
  terms: readonly ResolvedTerm[],
): Promise<(Float32Array | undefined)[]> {
  const stored = requireVectors(model, "This");
  const cache = model.memo(vectorCache);
  const found = new Map<ResolvedTerm, Float32Array | undefined>();
  const missing: ResolvedTerm[] = [];
  for (const term of new Set(terms)) {
    if (term.term.match === "unknown") continue;
    const slot = cache.get(slotKey(term), () => ({ vector: storedVector(stored, term) }));
    if (slot.vector) found.set(term, slot.vector);
    else missing.push(term);
  }
  if (missing.length > 0) {
    for (const [at, vector] of (await makeVectors(model, stored, missing)).entries()) {
      found.set(missing[at], vector);
      cache.get(slotKey(missing[at]), () => ({})).vector = vector;
    }
  }
  return terms.map((term) => found.get(term));
}

export function countedPart(model: Model, { field, id }: Part): CountedUnit {
  return { unit: model[field].unit(id), documents: model[field].documents.at(id) };
}

function vectorCache(): BoundedCache<string, { vector?: Float32Array }> {
  return new BoundedCache(CACHED_VECTORS);
}

function slotKey({ key, unit }: ResolvedTerm): string {
  return unit ? countingKey(unit) : key;
}

function storedVector(stored: Vectors, { key, term }: ResolvedTerm): Float32Array | undefined {
  const entry = stored.entryOf(key);
  if (entry < 0) return undefined;
  const [then, now] = [stored.documents.at(entry), term.documents].map((count) =>
    Math.min(count, SAMPLED_DOCUMENTS),
  );
  return Math.abs(now - then) <= TOLERATED_CHANGE * then ? stored.mixed.at(entry) : undefined;
}

async function makeVectors(
  model: Model,
  stored: Vectors,
  terms: readonly ResolvedTerm[],
): Promise<(Float32Array | undefined)[]> {
  const recipes = terms.map(({ key, term }) =>
    partsOf(model, key, term.name).map((part) => ({ ...countedPart(model, part), weight: part.weight })),
  );
  const partVectors = new Map<string, Float32Array>();
  const unstored = new Map<string, CountedUnit>();
  for (const part of recipes.flat()) {
    const { key } = part.unit;
    if (partVectors.has(key) || unstored.has(key)) continue;
    const entry = stored.entryOf(key);
    if (entry >= 0) partVectors.set(key, stored.own.at(entry));
    else unstored.set(key, part);
  }
  const occurring = terms.flatMap(({ unit, term }) => (unit ? [{ unit, documents: term.documents }] : []));
  const needed = [...occurring, ...unstored.values()];
  const projected = needed.length > 0 ? await model.memo(contextSpace).vectors(needed) : [];
  for (const [at, key] of [...unstored.keys()].entries())
    partVectors.set(key, projected[occurring.length + at]);

  let next = 0;
  return terms.map(({ unit, term }, at) => {
    if (!unit && recipes[at].length === 0) return undefined;
    const parts = recipes[at].reduce(
      (sum, part) => addScaled(sum, part.weight, partVectors.get(part.unit.key) as Float32Array),
      zeroVector(),
    );
    return mixWithParts(unit && projected[next++], term.documents, parts);
  });
}
