/** What a model's own text says of a phrase or a term: how it is used, and how often. */

import { BoundedCache } from "../bounded-cache.js";
import { nearestUnits } from "../measures/vectors/scan.js";
import { conceptKey, kindOfKey, textOfKey, wordsKey } from "../model/keys.js";
import type { Model } from "../model/model.js";
import { namesOf } from "../model/names.js";
import { WIDTH } from "../model/vectors.js";
import { addScaled, normalise } from "../numeric/dense.js";
import type { Dictionary } from "../text/concepts/dictionary.js";

export interface Usage {
  /** A unit vector. Absent if the model has no vectors, or none for any of the words. */
  vector?: Float32Array;
  /** Of the concept or frequent phrase, if the text is one. */
  documents: number;
  /** The id of the model's own concept, if the text names one. */
  concept?: string;
}

const NEIGHBOURS = 25;
const MOST_NAMES = 3;
/** The size of each of the linker's caches. */
export const REMEMBERED = 50_000;

export class CorpusUsage {
  readonly #model: Model;
  readonly #known = new BoundedCache<string | number, Usage>(REMEMBERED);
  readonly #words = new BoundedCache<string, Usage>(REMEMBERED);

  constructor(model: Model) {
    this.#model = model;
  }

  of(text: string): Usage {
    return this.#known.get(text, () => {
      const meaning = this.#model.analyser.lookUp(text);
      return this.#find(text, meaning && this.#model.dictionary.ids.at(meaning.concept));
    });
  }

  /** A concept of another dictionary than the model's goes by its name. */
  ofConcept(dictionary: Dictionary, concept: number): Usage {
    if (dictionary !== this.#model.dictionary) return this.of(dictionary.name(concept));
    return this.#known.get(concept, () => this.#find(dictionary.name(concept), dictionary.ids.at(concept)));
  }

  /** For one word, as it is written. */
  ofWord(written: string): Usage {
    return this.#words.get(written, () => {
      const [form] = this.#model.analyser.forms(written);
      const id = form ? this.#model.words.keys.indexOf(form.word) : -1;
      return id < 0
        ? { documents: 0 }
        : {
            documents: this.#model.words.documents.at(id),
            vector: this.#stored(wordsKey([form.word]))?.vector,
          };
    });
  }

  /** The names of the terms that are used most like this one, the nearest first. */
  neighbours({ vector }: Usage): string[] {
    if (!vector) return [];
    return nearestUnits(this.#model, vector, { minDocuments: 1, types: [] }, NEIGHBOURS).flatMap(({ key }) =>
      kindOfKey(key) === "concept"
        ? namesOf(this.#model, textOfKey(key)).slice(0, MOST_NAMES)
        : textOfKey(key),
    );
  }

  #find(text: string, concept: string | undefined): Usage {
    const { analyser, concepts, manifest } = this.#model;
    const inCorpus = concept === undefined ? -1 : concepts.keys.indexOf(concept);
    const forms = analyser.forms(text);
    const stored = this.#stored(
      inCorpus >= 0 ? conceptKey(concept as string) : wordsKey(forms.map(({ word }) => word)),
    );
    const documents = inCorpus >= 0 ? concepts.documents.at(inCorpus) : (stored?.documents ?? 0);
    let vector = stored?.vector;
    for (const form of stored ? [] : forms) {
      const word = form.content ? this.ofWord(form.text) : undefined;
      if (word?.vector)
        vector = addScaled(
          vector ?? new Float32Array(WIDTH),
          Math.log(1 + manifest.documents / word.documents),
          word.vector,
        );
    }
    return { vector: vector && normalise(vector), documents, concept };
  }

  #stored(key: string): Usage | undefined {
    const { vectors } = this.#model;
    const entry = vectors?.entryOf(key) ?? -1;
    return vectors && entry >= 0
      ? { vector: vectors.mixed.at(entry), documents: vectors.documents.at(entry) }
      : undefined;
  }
}
