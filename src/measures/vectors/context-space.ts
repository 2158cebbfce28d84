/** Projects any unit on the fitted basis, from its documents as they are now. */

import { FIELDS, type Field, type Unit } from "../../model/counts.js";
import { conceptKey } from "../../model/keys.js";
import type { Model } from "../../model/model.js";
import type { ByteRows, Vectors } from "../../model/vectors.js";
import type { SparseRow } from "../../numeric/sparse.js";
import { Workspace } from "../../numeric/workspace.js";
import { contextArray, newScratch, Projector } from "./projector.js";
import { stemContextKey } from "./stems.js";

export interface CountedUnit {
  unit: Unit;
  documents: number;
}

const BATCH = 64;
const NO_CONTEXT = -1;

export function contextSpace(model: Model): ContextSpace {
  return new ContextSpace(model, model.vectors as Vectors);
}

class ContextSpace {
  readonly #model: Model;
  readonly #projector: Projector;
  readonly #basis: ByteRows;
  readonly #numbers: Map<string, number>;
  /** For each term of the vocabulary, its context's number plus one; 0 until it is first needed. */
  readonly #contexts: Record<Field, Int32Array>;

  constructor(model: Model, { contextKeys, shares, basis }: Vectors) {
    const space = new Workspace();
    this.#model = model;
    this.#projector = new Projector(
      space.kernels,
      shares.readInto(contextArray(space, contextKeys.length)),
      newScratch(space, contextKeys.length),
    );
    this.#basis = {
      values: basis.values.readInto(space.array(Int8Array, basis.values.length)),
      scales: basis.scales.readInto(space.array(Float32Array, basis.scales.length)),
    };
    this.#numbers = new Map(contextKeys.all().map((key, number) => [key, number]));
    this.#contexts = {
      words: new Int32Array(model.words.size),
      concepts: new Int32Array(model.concepts.size),
    };
  }

  vectors(units: readonly CountedUnit[]): Promise<Float32Array[]> {
    return this.#map(units, (documents) => this.#projector.project(documents, this.#basis).slice());
  }

  /** The rows that the vectors come from: how far each context is above chance. */
  rows(units: readonly CountedUnit[]): Promise<SparseRow[]> {
    return this.#map(units, (documents) => {
      const cells = this.#projector.weigh(documents);
      const { ids, values } = this.#projector.scratch;
      return { ids: ids.slice(0, cells), values: Float64Array.from(values.subarray(0, cells)) };
    });
  }

  async #map<T>(units: readonly CountedUnit[], use: (documents: number) => T): Promise<T[]> {
    const { counts } = this.#model;
    const results: T[] = [];
    for (let first = 0; first < units.length; first += BATCH) {
      const batch = units.slice(first, first + BATCH);
      const rows = await Promise.all(
        FIELDS.map((field) =>
          counts.rows(
            batch.map(({ unit }) => unit),
            field,
            { weighted: true },
          ),
        ),
      );
      for (const [at, { documents }] of batch.entries()) {
        for (const [number, field] of FIELDS.entries()) this.#addCounts(field, rows[number][at]);
        results.push(use(documents));
      }
    }
    return results;
  }

  #addCounts(field: Field, { ids, values }: SparseRow): void {
    const { sums } = this.#projector.scratch;
    const contexts = this.#contexts[field];
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at];
      contexts[id] ||= this.#findContext(field, id);
      if (contexts[id] !== NO_CONTEXT) sums[contexts[id] - 1] += values[at];
    }
  }

  #findContext(field: Field, id: number): number {
    const key = this.#model[field].keys.at(id);
    const number = this.#numbers.get(field === "words" ? stemContextKey(key) : conceptKey(key));
    return number === undefined ? NO_CONTEXT : number + 1;
  }
}
