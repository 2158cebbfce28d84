/** Fills in a list from a model's dictionary, so that matching it needs no model. */

import { MedsemError, type Warn } from "../errors.js";
import { descendantsOf, HOW_TO_GIVE_PARENTS, hasHierarchy } from "../model/hierarchy.js";
import type { Model } from "../model/model.js";
import { namesOf } from "../model/names.js";
import { looksLikeId } from "../text/concepts/ids.js";
import { isRareInitials } from "../text/concepts/senses.js";
import { isEditorialNote } from "../text/concepts/variants.js";
import { namesNoConcept } from "../text/concepts/word-rules.js";
import { wordForm } from "../text/word-form.js";
import { quoted } from "../wording.js";
import type { List, ListEntry } from "./entry.js";
import { termOf } from "./match/terms.js";

/**
 * Gives each entry that has a `concept` all that concept's names and, with `narrower`, those of everything under it.
 * They are added as entries of the same category, after the list's own.
 */
export function withConcepts(list: List, model: Model | undefined, options: { onWarning?: Warn } = {}): List {
  if (list.kind !== "terms") return list;
  const asking = list.accepted.filter(
    (entry) => entry.concept || entry.narrower || looksLikeId(textOf(entry)),
  );
  if (asking.length === 0) return list;
  if (!model) {
    const needing = asking.find(({ narrower }) => narrower);
    if (needing) {
      const message = `The list asks for everything under ${quoted(textOf(needing))}, which takes a model's hierarchy. Name the model with --model.`;
      throw new MedsemError("bad-input", message);
    }
    options.onWarning?.(
      "The list names concepts, but only its own terms are matched. To match their other names too, name a model with --model.",
    );
    return list;
  }
  const concepts = new Map(asking.map((entry) => [entry, conceptOf(entry, model)]));
  const accepted = list.accepted.map((entry) => {
    const { narrower: _, ...plain } = entry;
    const concept = concepts.get(entry);
    return concept === undefined ? entry : { ...plain, concept };
  });
  const seen = new Set(accepted.map(({ category, key }) => `${category}\n${key}`));
  const addNames = (
    concept: string,
    { category, relation }: Pick<ListEntry, "category" | "relation">,
  ): void => {
    for (const term of namesOf(model, concept).flatMap(
      (name) => (isSafeName(model, name) && termOf(name)) || [],
    )) {
      if (seen.size < seen.add(`${category}\n${term.key}`).size)
        accepted.push({ ...term, category, concept, ...(relation && { relation }) });
    }
  };
  for (const [entry, concept] of concepts) if (concept !== undefined) addNames(concept, entry);
  for (const [entry, concept] of concepts) {
    if (!entry.narrower || concept === undefined) continue;
    const descendants = descendantsOf(model, concept);
    if (descendants.length === 0)
      options.onWarning?.(`The dictionary has nothing under ${quoted(textOf(entry))}.`);
    const relation = entry.relation === "suggests" ? "suggests" : "narrower";
    for (const descendant of descendants) addNames(descendant, { category: entry.category, relation });
  }
  return { ...list, accepted };
}

/** What a vocabulary would not take for a mention by itself is not put in a list either. */
function isSafeName({ dictionary }: Model, name: string): boolean {
  if (!dictionary.isVocabulary || name.includes(" ")) return true;
  const form = wordForm(name);
  return (
    (form.content || form.acronym) && !isRareInitials(form) && !namesNoConcept(form) && !isEditorialNote(name)
  );
}

function textOf({ words }: ListEntry): string {
  return words.join(" ");
}

/** Undefined for a term that only looks like an id. */
function conceptOf(entry: ListEntry, model: Model): string | undefined {
  const { dictionary } = model;
  const text = textOf(entry);
  if (entry.narrower && !hasHierarchy(model)) {
    const message = `The list asks for everything under ${quoted(text)}, but the model has no hierarchy. ${HOW_TO_GIVE_PARENTS}`;
    throw new MedsemError("bad-input", message, { file: model.folder });
  }
  const concept = entry.concept
    ? dictionary.byId(entry.concept)
    : (model.analyser.lookUp(text)?.concept ?? dictionary.byId(text));
  if (concept >= 0) return dictionary.ids.at(concept);
  if (!entry.concept && !entry.narrower) return undefined;
  const named = entry.concept ? `The concept ${quoted(entry.concept)} of ${quoted(text)}` : quoted(text);
  const message = `${named} is not in the model's dictionary. Find its id with \`medsem link\`, and put that in the list's column "concept".`;
  throw new MedsemError("unknown-term", message);
}
