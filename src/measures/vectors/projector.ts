/** From a term's context counts to its vector. Fitting and querying both go through it. */

import { type ByteRows, WIDTH } from "../../model/vectors.js";
import { normalise } from "../../numeric/dense.js";
import { type Kernels, roundUp, type Workspace } from "../../numeric/workspace.js";

/** A stored vector is made from about this many of its term's documents at most. More add nothing. */
export const SAMPLED_DOCUMENTS: number = 400;

/** The cells of a row that are kept. */
const KEPT_CELLS = 800;
/** The prior grows with the term's documents, so that a common term's chance contexts stay out. */
const DOCUMENTS_PER_PRIOR = 150;
/** The size of the histogram that `weighRow` uses. */
const RANKS = 4096;

/** One thread's working arrays. */
export interface Scratch {
  /** The caller adds context counts here. */
  sums: Float32Array;
  /** `weigh` leaves the row here. */
  ids: Uint32Array;
  values: Float32Array;
  histogram: Uint32Array;
  vector: Float32Array;
}

/** The kernels take contexts four at a time. */
export function contextArray(space: Workspace, contexts: number): Float32Array {
  return space.array(Float32Array, roundUp(contexts, 4));
}

export function newScratch(space: Workspace, contexts: number): Scratch {
  return {
    sums: contextArray(space, contexts),
    ids: space.array(Uint32Array, contexts + 1),
    values: space.array(Float32Array, contexts + 1),
    histogram: space.array(Uint32Array, RANKS),
    vector: space.array(Float32Array, WIDTH),
  };
}

export class Projector {
  readonly scratch: Scratch;
  readonly #kernels: Kernels;
  readonly #shares: Float32Array;

  constructor(kernels: Kernels, shares: Float32Array, scratch: Scratch) {
    this.#kernels = kernels;
    this.#shares = shares;
    this.scratch = scratch;
  }

  /** Turns the counts from so many documents into a row of smoothed PMI, and returns its number of cells. */
  weigh(documents: number, keep: number = KEPT_CELLS): number {
    const { sums, ids, values, histogram } = this.scratch;
    const prior = 1 + documents / DOCUMENTS_PER_PRIOR;
    return this.#kernels.weighRow(
      ids.byteOffset,
      values.byteOffset,
      sums.byteOffset,
      this.#shares.byteOffset,
      sums.length,
      prior,
      keep,
      histogram.byteOffset,
    );
  }

  /** The unit vector of the counts from so many documents. The next call overwrites it. */
  project(documents: number, basis: ByteRows): Float32Array {
    const cells = this.weigh(documents);
    const { ids, values, vector } = this.scratch;
    this.#kernels.sumByteRows(
      vector.byteOffset,
      ids.byteOffset,
      values.byteOffset,
      cells,
      basis.values.byteOffset,
      basis.scales.byteOffset,
      WIDTH,
    );
    return normalise(vector);
  }
}
