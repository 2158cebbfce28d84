/** Keeps a term's own pieces, and its own name with a word added, from filling its list of neighbours. */

import { BoundedCache } from "../../bounded-cache.js";
import type { Unit } from "../../model/counts.js";
import { kindOfKey, textOfKey } from "../../model/keys.js";
import type { Model } from "../../model/model.js";
import type { ResolvedTerm } from "../../model/terms.js";
import { namesOf } from "./parts.js";
import { stemOf } from "./stems.js";

/** "Acute myocardial infarction" is worth a place; ten of its kind are not. */
const MOST_LONGER_FORMS = 2;

/** Of the longer forms, those that come first stay. */
export function withoutFragments(model: Model, { key, term }: ResolvedTerm, units: readonly Unit[]): Unit[] {
  const ownName = stemsOfKey(model, key, term.name);
  const names =
    kindOfKey(key) === "concept"
      ? namesOf(model, key, term.name).map((name) => stemsOfText(model, name))
      : [ownName];
  let longerForms = 0;
  return units.filter((unit) => {
    const stems =
      model.memo(stemCache).peek(unit.key) ??
      stemsOfKey(model, unit.key, unit.field === "concepts" ? model.concepts.names.at(unit.ids[0]) : "");
    if (unit.field === "concepts") return !holds(ownName, stems);
    if (names.some((name) => holds(name, stems))) return false;
    return !names.some((name) => holds(stems, name)) || ++longerForms <= MOST_LONGER_FORMS;
  });
}

/** Whether a word or concept may be a neighbour. The fit has decided this for those that it stored. */
export function isOffered(model: Model, { key, field, ids }: Unit): boolean {
  const entry = model.vectors?.entryOf(key) ?? -1;
  if (entry >= 0) return model.vectors?.offered.at(entry) === 1;
  return field === "concepts" || !namesConcept(model, model.words.names.at(ids[0]));
}

/** Whether a word is only another way of saying a concept, which is offered in its place. */
export function namesConcept(model: Model, text: string): boolean {
  const meaning = model.analyser.lookUp(text);
  const id = meaning && !meaning.caseDiffers ? model.dictionary.ids.at(meaning.concept) : text;
  return model.concepts.keys.indexOf(id) >= 0;
}

/** The stems of a term's words, each between spaces. */
export function stemsOfKey(model: Model, key: string, name: string): string {
  return model
    .memo(stemCache)
    .get(key, () =>
      kindOfKey(key) === "concept" ? stemsOfText(model, name) : spaced(textOfKey(key).split(" ")),
    );
}

function holds(whole: string, part: string): boolean {
  return whole.length > part.length && whole.includes(part);
}

function stemsOfText(model: Model, text: string): string {
  return spaced(model.analyser.forms(text).map(({ word }) => word));
}

function spaced(words: readonly string[]): string {
  return ` ${words.map(stemOf).join(" ")} `;
}

function stemCache(): BoundedCache<string, string> {
  return new BoundedCache(500_000);
}
