/** Ranking a whole vocabulary can cost the whole co-occurrence matrix, so neighbours come from a shortlist. */

import type { Unit } from "../model/counts.js";
import type { Model } from "../model/model.js";
import type { ResolvedTerm } from "../model/terms.js";
import type { Vocabulary } from "../model/vocabulary.js";
import { topPositions } from "../numeric/order.js";
import type { NeighbourFilter } from "./measure.js";

/** Up to this many terms, all are scored. */
const WHOLE_VOCABULARY = 500;
const LEAST_OF_EACH_KIND = 100;

/** The terms that share documents with this one most above chance, those that share most, and the commonest of all. */
export async function countShortlist(
  model: Model,
  { unit }: ResolvedTerm,
  filter: NeighbourFilter,
  size: number,
): Promise<Unit[]> {
  const vocabulary = model.contexts;
  const counts = admitted(vocabulary, filter);
  const each = Math.max(LEAST_OF_EACH_KIND, size);
  const commonest = topPositions(counts, WHOLE_VOCABULARY + 1, 0);
  if (commonest.length <= WHOLE_VOCABULARY) return commonest.map((id) => vocabulary.unit(id));
  const sharing = unit ? await companions(model, unit, vocabulary, counts, each) : [];
  return [...new Set([...sharing, ...topPositions(counts, each, 0)])].map((id) => vocabulary.unit(id));
}

/** The `size` terms that share documents with a unit most above chance, and the `size` that share most. */
export async function companions(
  model: Model,
  unit: Unit,
  vocabulary: Vocabulary,
  counts: Uint32Array,
  size: number,
  smoothing: number = 0,
): Promise<number[]> {
  const [{ ids, values }] = await model.counts.rows([unit], vocabulary.field);
  const [own] = await model.counts.frequencies([unit]);
  const share = own / model.manifest.documents;
  const together = values.map((value, at) => (counts[ids[at]] > 0 ? value : 0));
  const lifts = together.map(
    (value, at) => value && (value + smoothing) / (counts[ids[at]] * share + smoothing),
  );
  return [lifts, together].flatMap((scores) => topPositions(scores, size, 0).map((at) => ids[at]));
}

/** The document count of each term that the filter lets through, and 0 for the others. */
export function admitted(vocabulary: Vocabulary, { minDocuments, types }: NeighbourFilter): Uint32Array {
  const content = vocabulary.content.all();
  return vocabulary.documents
    .all()
    .map((documents, id) =>
      content[id] && documents >= minDocuments && hasType(vocabulary, id, types) ? documents : 0,
    );
}

export function hasType(vocabulary: Vocabulary, id: number, types: readonly string[]): boolean {
  return types.length === 0 || vocabulary.types(id).some((type) => types.includes(type.toLowerCase()));
}

/** Terms in fewer documents are noise as neighbours, and have no stored vector. */
export function defaultMinDocuments(model: Model): number {
  return Math.min(5, Math.max(1, Math.round(Math.log10(model.manifest.documents))));
}
