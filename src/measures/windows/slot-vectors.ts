/** Vectors from the words beside each word. `index` fits and stores them, and any term's is made from its words'. */

import { BoundedCache } from "../../bounded-cache.js";
import { kindOfKey, textOfKey } from "../../model/keys.js";
import type { Model } from "../../model/model.js";
import type { ResolvedTerm } from "../../model/terms.js";
import { sampleDocuments } from "../../model/text-index.js";
import { newByteVectors, setVector } from "../../numeric/byte-vectors.js";
import { addScaled, normalise } from "../../numeric/dense.js";
import { groupPositions } from "../../numeric/sparse.js";
import type { ArrayFile, Arrays } from "../../storage/array-file.js";
import type { PagedArray } from "../../storage/paged-array.js";
import { StringTable, stringArrays } from "../../storage/string-table.js";
import { namesOf } from "../vectors/parts.js";
import { readStoredSample } from "./sample.js";
import { fitWindow, occurrencesOf, slotWindow } from "./space.js";

/** A larger corpus is sampled. */
const MOST_TOKENS = 8_000_000;
const SIZE = { width: 64, fittedWords: 4000, occurrences: 300 };
const LEAST_OCCURRENCES = 3;
const MOST_NAMES = 4;
const CACHED_VECTORS = 100_000;

/** The arrays that `SlotVectors` reads, for the model's file of vectors. They depend on the documents alone. */
export async function fitSlotVectors(model: Model): Promise<Arrays> {
  const sample = await readStoredSample(
    model,
    await sampleDocuments(model.text, { mostTokens: MOST_TOKENS }),
  );
  const occurrences = groupPositions(sample.tokens, sample.words.length);
  const embed = await fitWindow(sample, occurrences, slotWindow(sample, occurrences), SIZE);
  const words = [...sample.words.keys()].filter(
    (word) => sample.content[word] && occurrencesOf(occurrences, word).length >= LEAST_OCCURRENCES,
  );
  const vectors = newByteVectors(words.length, SIZE.width);
  for (const [row, word] of words.entries()) {
    setVector(vectors, row, embed(occurrencesOf(occurrences, word), 1));
    // A vector's length is its word's idf, which is its weight in a term.
    vectors.scales[row] *= Math.log(1 + model.manifest.documents / (1 + model.words.documents.at(word)));
  }
  return {
    ...stringArrays(
      "slots.words",
      words.map((word) => sample.words[word]),
    ),
    "slots.values": vectors.values,
    "slots.scales": vectors.scales,
  };
}

/** A unit vector, which the caller must not change; none if all the term's words were too rare at the fit. */
export function slotVector(model: Model, term: ResolvedTerm): Float32Array | undefined {
  return model.memo(slotVectors)?.of(term);
}

function slotVectors(model: Model): SlotVectors | undefined {
  const file = model.vectors?.file;
  return file?.has("slots.values") ? new SlotVectors(model, file) : undefined;
}

class SlotVectors {
  readonly #model: Model;
  readonly #words: StringTable;
  readonly #values: PagedArray<Int8Array>;
  readonly #scales: PagedArray<Float32Array>;
  readonly #rows = new BoundedCache<string, number>(CACHED_VECTORS);
  readonly #known = new BoundedCache<string, Float32Array | undefined>(CACHED_VECTORS);

  constructor(model: Model, file: ArrayFile) {
    this.#model = model;
    this.#words = new StringTable(file, "slots.words");
    this.#values = file.array("slots.values", Int8Array);
    this.#scales = file.array("slots.scales", Float32Array);
  }

  /** Each of a concept's first names counts the same. */
  of({ key, term }: ResolvedTerm): Float32Array | undefined {
    return this.#known.get(key, () => {
      const { analyser } = this.#model;
      const sum = new Float32Array(SIZE.width);
      if (kindOfKey(key) !== "concept") addScaled(sum, 1, this.#ofWords(textOfKey(key).split(" ")));
      else {
        for (const name of namesOf(this.#model, key, term.name).slice(0, MOST_NAMES))
          addScaled(sum, 1, this.#ofWords(analyser.forms(name).map(({ word }) => word)));
      }
      return sum.some(Boolean) ? normalise(sum) : undefined;
    });
  }

  #ofWords(words: readonly string[]): Float32Array {
    const { width } = SIZE;
    const sum = new Float32Array(width);
    for (const word of words) {
      const row = this.#rows.get(word, () => this.#words.indexOf(word));
      if (row < 0) continue;
      const [values, scale] = [this.#values.load(row * width, (row + 1) * width), this.#scales.at(row)];
      for (let at = 0; at < width; at++) sum[at] += scale * values[row * width + at];
    }
    return normalise(sum);
  }
}
