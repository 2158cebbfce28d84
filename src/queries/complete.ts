/** The ways in which a model's terms are spelt, and those that begin as the user has typed. */

import { unitKey } from "../model/counts.js";
import { kindOfKey } from "../model/keys.js";
import type { Model } from "../model/model.js";
import { namesOf } from "../model/names.js";
import { resolveTerms, resolveUnits, unitOfKey } from "../model/terms.js";
import { compareText } from "../numeric/order.js";
import { wholeNumber } from "../options.js";

export interface Completion {
  /** The spelling that matched, which may be a synonym of `name`. */
  text: string;
  id: string;
  name: string;
  match: "concept" | "phrase";
  documents: number;
}

interface Spelling {
  text: string;
  /** Folded, with a space before each word. */
  words: string;
  key: string;
  documents: number;
}

/** Terms that occur in the corpus: the one typed, those that begin with it, then those with a word that does. */
export async function complete(
  model: Model,
  typed: string,
  options: { top?: number } = {},
): Promise<Completion[]> {
  const top = wholeNumber("top", options.top ?? 8, 1, 100);
  const wanted = spaced(typed);
  if (wanted === " ") return [];
  const ranks: Spelling[][] = [[], [], []];
  for (const spelling of model.memo(allSpellings)) {
    const at = spelling.words.indexOf(wanted);
    if (at >= 0) ranks[at > 0 ? 2 : spelling.words === wanted ? 0 : 1].push(spelling);
  }
  const texts = new Map<string, string>();
  for (const { text, key } of ranks.flat()) {
    // Typing such a word or phrase gives its concept, which is listed already.
    if (texts.has(key) || (kindOfKey(key) !== "concept" && namesConcept(model, text))) continue;
    if (texts.set(key, text).size === top) break;
  }
  const units = [...texts.keys()].flatMap((key) => unitOfKey(model, key) ?? []);
  return (await resolveUnits(model, units))
    .filter(({ unit }) => unit)
    .map(({ key, term: { id, name, match, documents } }) => {
      return { text: texts.get(key) as string, id, name, match: match as Completion["match"], documents };
    });
}

/** A list is matched by its words and not by the dictionary, so it needs every name of a concept. */
export async function spellingsOf(model: Model, terms: readonly string[]): Promise<string[]> {
  const spellings = (await resolveTerms(model, terms)).flatMap(({ term: { match, id, name } }) =>
    match === "concept" ? namesOf(model, id) : name,
  );
  return [...new Set(spellings)];
}

function namesConcept({ analyser }: Model, text: string): boolean {
  const meaning = analyser.lookUp(text);
  return Boolean(meaning && !meaning.caseDiffers);
}

function spaced(text: string): string {
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "");
  const words = bare.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  return ` ${words.trim()}`;
}

/** The commonest terms first, and of a concept's spellings its name. */
function allSpellings(model: Model): Spelling[] {
  const { concepts, words, vectors } = model;
  const all: Spelling[] = [];
  const add = (key: string, documents: number, texts: string[]): void => {
    for (const text of new Set(texts)) all.push({ text, words: spaced(text), key, documents });
  };
  for (const { field, names, keys, content, documents } of [concepts, words]) {
    for (const [id, key] of keys.all().entries()) {
      if (!content.at(id)) continue;
      const name = names.at(id);
      add(unitKey(field, [key]), documents.at(id), field === "concepts" ? namesOf(model, key) : [name]);
    }
  }
  vectors?.keys.all().forEach((key, entry) => {
    const name = kindOfKey(key) === "phrase" && vectors.offered.at(entry) && vectors.phraseName(key);
    if (name) add(key, vectors.documents.at(entry), [name]);
  });
  return all.sort((a, b) => b.documents - a.documents || compareText(a.key, b.key));
}
