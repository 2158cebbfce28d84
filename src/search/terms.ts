/** What a search matches: a concept, the words of the corpus that share a stem, or now and then a phrase. */

import { BoundedCache } from "../bounded-cache.js";
import { stemOf } from "../measures/vectors/stems.js";
import type { Field, Unit } from "../model/counts.js";
import { conceptKey, stemKey, textOfKey } from "../model/keys.js";
import type { Model } from "../model/model.js";
import type { Vocabulary } from "../model/vocabulary.js";
import type { WordForm } from "../text/word-form.js";

export interface SearchTerm {
  /** The same in every model. */
  key: string;
  field: Field;
  /** Positions in the field's vocabulary, the commonest first. */
  ids: number[];
  /** The documents that hold it, with one that holds two of its words counted twice. */
  roughDocuments: number;
  /** The words stand in a row, and this is how they were typed. */
  phrase?: { unit: Unit; name: string };
  /** The word counts only where it is written so. */
  written?: string;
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

/** Two or more words in a row, if the corpus has each. */
export function phraseTerm(model: Model, forms: readonly WordForm[]): SearchTerm | undefined {
  const { words } = model;
  const unit = forms.length > 1 ? words.unitOf(forms.map(({ word }) => word)) : undefined;
  if (!unit) return undefined;
  const roughDocuments = Math.min(...unit.ids.map((id) => words.documents.at(id)));
  const name = forms.map(({ text }) => text).join(" ");
  return { key: unit.key, field: "words", ids: unit.ids, roughDocuments, phrase: { unit, name } };
}

/** A word in one written form, as ALL is of "all". */
export function writtenTerm(model: Model, word: string, written: string): SearchTerm | undefined {
  const { words } = model;
  const id = words.keys.indexOf(word);
  return id < 0 ? undefined : { ...termOf(words, stemKey(written), [id]), written };
}

/** The counts of these add up to the term's. */
export function unitsOf(model: Model, { field, ids, phrase }: SearchTerm): Unit[] {
  return phrase ? [phrase.unit] : ids.map((id) => model[field].unit(id));
}

/** A concept's id and name, or those of a stem's commonest word. */
export function labelOf(
  model: Model,
  { key, field, ids, phrase, written }: SearchTerm,
): { id: string; name: string } {
  if (phrase ?? written) return { id: textOfKey(key), name: phrase?.name ?? (written as string) };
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
