/** Finds the stored vectors nearest to a given one, by scanning them all. */

import { BoundedCache } from "../../bounded-cache.js";
import type { Unit } from "../../model/counts.js";
import { lowestKey } from "../../model/keys.js";
import type { Model } from "../../model/model.js";
import { unitOfKey } from "../../model/terms.js";
import { type Vectors, WIDTH } from "../../model/vectors.js";
import { quantise } from "../../numeric/dense.js";
import { topPositions } from "../../numeric/order.js";
import { roundUp, Workspace } from "../../numeric/workspace.js";
import type { NeighbourFilter } from "../measure.js";
import { hasType } from "../shortlist.js";
import { requireVectors } from "./term-vectors.js";

/** Concepts, words and frequent phrases, nearest first by cosine. */
export function nearestUnits(
  model: Model,
  vector: Float32Array,
  filter: NeighbourFilter,
  count: number,
): Unit[] {
  return model.memo(scanner).nearest(vector, filter, count);
}

function scanner(model: Model): Scanner {
  return new Scanner(model, requireVectors(model, "This"));
}

class Scanner {
  readonly #model: Model;
  readonly #vectors: Vectors;
  readonly #space = new Workspace();
  readonly #rows: Int8Array;
  /** Each entry's scale, or 0 if the filter keeps it out. */
  readonly #scales: Float32Array;
  readonly #cosines: Float32Array;
  readonly #query: Int16Array;
  readonly #units = new BoundedCache<number, Unit | undefined>(500_000);
  #filter: string | undefined;

  constructor(model: Model, vectors: Vectors) {
    const { values, scales } = vectors.mixed;
    this.#model = model;
    this.#vectors = vectors;
    const count = roundUp(scales.length, 4);
    this.#rows = values.readInto(this.#space.array(Int8Array, count * WIDTH));
    this.#scales = this.#space.array(Float32Array, count);
    this.#cosines = this.#space.array(Float32Array, count);
    this.#query = this.#space.array(Int16Array, WIDTH);
  }

  nearest(vector: Float32Array, filter: NeighbourFilter, count: number): Unit[] {
    this.#apply(filter);
    quantise(vector, this.#query, 0, 32_767);
    const [cosines, query, rows, scales] = [this.#cosines, this.#query, this.#rows, this.#scales].map(
      (array) => array.byteOffset,
    );
    this.#space.kernels.scanRows(cosines, query, rows, scales, this.#scales.length, WIDTH);
    return topPositions(this.#cosines, count, 0).flatMap((entry) => this.#unit(entry) ?? []);
  }

  #unit(entry: number): Unit | undefined {
    return this.#units.get(entry, () => unitOfKey(this.#model, this.#vectors.keyOf(entry)));
  }

  #apply({ minDocuments, types }: NeighbourFilter): void {
    const filter = JSON.stringify([minDocuments, types]);
    if (filter === this.#filter) return;
    const vectors = this.#vectors;
    const [scales, documents, offered] = [
      vectors.mixed.scales.all(),
      vectors.documents.all(),
      vectors.offered.all(),
    ];
    const growth = Math.max(1, this.#model.manifest.documents / vectors.fittedDocuments);
    const end = types.length === 0 ? scales.length : vectors.keys.lowerBound(lowestKey("phrase"));
    const isOfType = (unit: Unit | undefined): boolean =>
      unit !== undefined && hasType(this.#model.concepts, unit.ids[0], types);
    this.#scales.fill(0);
    for (let entry = 0; entry < end; entry++) {
      if (
        offered[entry] &&
        documents[entry] * growth >= minDocuments &&
        (types.length === 0 || isOfType(this.#unit(entry)))
      ) {
        this.#scales[entry] = scales[entry];
      }
    }
    this.#filter = filter;
  }
}
