/** What a search matches: a concept, or the words of the corpus that share a stem. */

import { BoundedCache } from "../bounded-cache.js";
import { stemOf } from "../measures/vectors/stems.js";
import type { Field } from "../model/counts.js";
import { conceptKey, stemKey } from "../model/keys.js";
import type { Model } from "../model/model.js";
import type { Vocabulary } from "../model/vocabulary.js";

export interface SearchTerm {
  /** The same in every model. */
  key: string;
  field: Field;
  /** Positions in the field's vocabulary, the commonest first. */
  ids: number[];
  /** The documents that hold it, with one that holds two of its words counted twice. */
  roughDocuments: number;
}

const CACHED_TERMS = 200_000;

/** Porter's rules would take "hepatitis" for "hepatic", and "AIDS" for "aid". */
export function searchStem(word: string): string {
  return /^...s$|itis$/.test(word) ? word : stemOf(word);
}

/** The term of a normalised word, if the corpus has any word of its stem. */
export function wordTerm(model: Model, word: string): SearchTerm | undefined {
  return model.memo(termsByWord).get(word, () => {
    const ids = wordsLike(model.words, word);
    return ids.length === 0 ? undefined : termOf(model.words, stemKey(searchStem(word)), ids);
  });
}

export function conceptTerm(model: Model, id: number): SearchTerm {
  const { concepts } = model;
  return termOf(concepts, conceptKey(concepts.keys.at(id)), [id]);
}

/** A concept's id and name, or those of a stem's commonest word. */
export function labelOf(model: Model, { field, ids }: SearchTerm): { id: string; name: string } {
  return { id: model[field].keys.at(ids[0]), name: model[field].names.at(ids[0]) };
}

function termsByWord(): BoundedCache<string, SearchTerm | undefined> {
  return new BoundedCache(CACHED_TERMS);
}

function termOf({ field, documents }: Vocabulary, key: string, ids: number[]): SearchTerm {
  ids.sort((a, b) => documents.at(b) - documents.at(a) || a - b);
  return { key, field, ids, roughDocuments: ids.reduce((sum, id) => sum + documents.at(id), 0) };
}

/** A stem differs from the start of its words in its last letter at most, so they lie together in the sorted keys. */
function wordsLike({ keys, content }: Vocabulary, word: string): number[] {
  const wanted = searchStem(word);
  if (!/^[a-z]{3,}$/.test(wanted)) return [keys.indexOf(word)].filter((id) => id >= 0);
  const prefix = wanted.slice(0, Math.max(3, wanted.length - 1));
  const ids: number[] = [];
  for (let id = keys.lowerBound(prefix); id < keys.length && keys.at(id).startsWith(prefix); id++)
    if (searchStem(keys.at(id)) === wanted && content.at(id)) ids.push(id);
  return ids;
}
