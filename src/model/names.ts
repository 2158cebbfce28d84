/** What a concept is called. */

import type { Model } from "./model.js";

/** A concept's name, then its other terms as the dictionary writes them. None for an id that the model lacks. */
export function namesOf(model: Model, id: string): string[] {
  const listed = model.dictionary.byExactId(id);
  const name = nameOf(model, id);
  if (name === undefined) return [];
  return [...new Set([name, ...(listed < 0 ? [] : model.dictionary.synonyms(listed))])];
}

/** From the dictionary or, for a concept that came with the text, from the corpus. */
export function nameOf({ dictionary, concepts }: Model, id: string): string | undefined {
  const listed = dictionary.byExactId(id);
  if (listed >= 0) return dictionary.name(listed);
  const given = concepts.keys.indexOf(id);
  return given < 0 ? undefined : concepts.names.at(given);
}
