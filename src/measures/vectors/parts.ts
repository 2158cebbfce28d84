/** What a term is made of: the words of its names, their kin by stem, and the concepts nested in those names. */

import { BoundedCache } from "../../bounded-cache.js";
import type { Field } from "../../model/counts.js";
import { kindOfKey, textOfKey } from "../../model/keys.js";
import type { Model } from "../../model/model.js";
import { WIDTH } from "../../model/vectors.js";
import { addScaled, normalise } from "../../numeric/dense.js";
import { stemOf } from "./stems.js";

export interface Part {
  field: Field;
  id: number;
  weight: number;
}

/** At this many documents, a term's own contexts and its parts weigh the same. */
const EVEN_DOCUMENTS = 40;
const MOST_NAMES = 16;
/** A nested concept says more than any one of its words. */
const CONCEPT_WEIGHT = 1.5;
/** Words of a stem lie together in the vocabulary, among at most so many others that are worth a look. */
const MOST_SCANNED = 200;

/** The ways in which a term is written: a concept's synonyms, or else its own text. */
export function namesOf(model: Model, key: string, name: string): string[] {
  const concept = kindOfKey(key) === "concept" ? model.dictionary.byExactId(textOfKey(key)) : -1;
  return concept < 0 ? [name] : model.dictionary.synonyms(concept).slice(0, MOST_NAMES);
}

/** A part may come more than once. */
export function partsOf(model: Model, key: string, name: string): Part[] {
  const { analyser } = model;
  const finder = model.memo(partFinder);
  const parts: Part[] = [];
  const seen = new Set<string>();
  // A word or phrase goes by its key, so that every way of typing it has one vector.
  if (kindOfKey(key) === "word") return finder.ofWord(textOfKey(key));
  for (const text of kindOfKey(key) === "phrase" ? [textOfKey(key)] : namesOf(model, key, name)) {
    const forms = analyser.forms(text);
    const words = kindOfKey(key) === "phrase" ? text.split(" ") : forms.map(({ word }) => word);
    const identity = words.toSorted().join(" ");
    if (seen.has(identity)) continue;
    seen.add(identity);
    for (const word of words) parts.push(...finder.ofWord(word));
    analyser.findMentions({ text }, (_, length, concept) => {
      if (length < forms.length) parts.push(...finder.ofConcept(concept as number));
    });
  }
  return parts;
}

/** A term's vector. The rarer the term, the more its parts count. `parts` is their weighted sum, and is overwritten. */
export function mixWithParts(
  own: Float32Array | undefined,
  documents: number,
  parts: Float32Array,
): Float32Array {
  normalise(parts);
  return own ? normalise(addScaled(parts, documents / EVEN_DOCUMENTS, own)) : parts;
}

export function zeroVector(): Float32Array {
  return new Float32Array(WIDTH);
}

function partFinder(model: Model): PartFinder {
  return new PartFinder(model);
}

class PartFinder {
  readonly #model: Model;
  readonly #known = new BoundedCache<string | number, Part[]>(500_000);

  constructor(model: Model) {
    this.#model = model;
  }

  ofWord(word: string): Part[] {
    return this.#known.get(word, () => this.#weighed("words", this.#kin(word), 1));
  }

  /** By its number in the dictionary. */
  ofConcept(concept: number): Part[] {
    const { concepts, dictionary } = this.#model;
    return this.#known.get(concept, () =>
      this.#weighed("concepts", [concepts.keys.indexOf(dictionary.ids.at(concept))], CONCEPT_WEIGHT),
    );
  }

  #kin(word: string): number[] {
    const { keys } = this.#model.words;
    const stem = stemOf(word);
    const kin = new Set([keys.indexOf(word)]);
    // A stem may end in a letter that its words lack, as "therapi" does.
    const prefix = stem.replace(/(?<=...)[ie]$/, "");
    const first = keys.lowerBound(prefix);
    for (let id = first; prefix.length > 3 && id < Math.min(keys.length, first + MOST_SCANNED); id++) {
      const other = keys.at(id);
      if (!other.startsWith(prefix)) break;
      if (stemOf(other) === stem) kin.add(id);
    }
    return [...kin];
  }

  /** Together they weigh their idf, shared out by their counts. */
  #weighed(field: Field, found: readonly number[], weight: number): Part[] {
    const { documents, content } = this.#model[field];
    const ids = found.filter((id) => id >= 0 && content.at(id) && documents.at(id) > 0);
    const total = ids.reduce((sum, id) => sum + documents.at(id), 0);
    const idf = Math.log(1 + this.#model.manifest.documents / total);
    return ids.map((id) => ({ field, id, weight: (weight * idf * documents.at(id)) / total }));
  }
}
