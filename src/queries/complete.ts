/** Terms of a model that begin as the user has typed. */

import type { Unit } from "../model/counts.js";
import type { Model } from "../model/model.js";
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
  field: Unit["field"];
  id: number;
  documents: number;
}

/** Terms that occur in the corpus: the one typed, those that begin with it, then those with a word that does. */
export function complete(model: Model, typed: string, options: { top?: number } = {}): Completion[] {
  const top = wholeNumber("top", options.top ?? 8, 1, 100);
  const wanted = spaced(typed);
  if (wanted === " ") return [];
  const ranks: Spelling[][] = [[], [], []];
  for (const spelling of model.memo(spellings)) {
    const at = spelling.words.indexOf(wanted);
    if (at >= 0) ranks[at > 0 ? 2 : spelling.words === wanted ? 0 : 1].push(spelling);
  }
  const found = new Map<string, Completion>();
  for (const { text, field, id, documents } of ranks.flat()) {
    const key = `${field} ${id}`;
    // Typing such a word gives its concept, which is listed already.
    if (found.has(key) || (field === "words" && namesConcept(model, text))) continue;
    const { keys, names } = model[field];
    const match = field === "concepts" ? "concept" : "phrase";
    found.set(key, { text, id: keys.at(id), name: names.at(id), match, documents });
    if (found.size === top) break;
  }
  return [...found.values()];
}

function namesConcept({ analyser }: Model, word: string): boolean {
  const meaning = analyser.lookUp(word);
  return Boolean(meaning && !meaning.caseDiffers);
}

function spaced(text: string): string {
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "");
  return ` ${bare
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim()}`;
}

/** The commonest terms first, and of a concept's spellings its name. */
function spellings(model: Model): Spelling[] {
  const { dictionary } = model;
  const all: Spelling[] = [];
  for (const { field, names, keys, content, documents } of [model.concepts, model.words]) {
    for (const [id, name] of names.all().entries()) {
      if (!content.at(id)) continue;
      const listed = field === "concepts" ? dictionary.byExactId(keys.at(id)) : -1;
      for (const text of listed < 0 ? [name] : new Set([name, ...dictionary.synonyms(listed)]))
        all.push({ text, words: spaced(text), field, id, documents: documents.at(id) });
    }
  }
  return all.sort((a, b) => b.documents - a.documents || compareText(a.field, b.field) || a.id - b.id);
}
