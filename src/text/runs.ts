import { Workspace } from "../numeric/workspace.js";
import { bytesOf } from "../storage/paged-array.js";

const LEAST_CAPACITY = 65_536;
const PADDING = 128;

/**
 * The runs of a text. A run is a stretch of ASCII letters, digits and apostrophes, of points and commas between
 * digits, and of anything beyond ASCII. No word crosses its edges, and nearly every run is one word.
 */
class Runs {
  readonly capacity: number;
  count: number = 0;
  /** The text's UTF-16 units, which are quicker to read than the string. */
  readonly codes: Uint16Array;
  /** The start and the end of each run. */
  readonly edges: Uint32Array;
  /** Two for each run. */
  readonly hashes: Uint32Array;
  readonly #space = new Workspace();
  readonly #bytes: Buffer;

  constructor(capacity: number) {
    this.capacity = capacity;
    this.codes = this.#space.array(Uint16Array, capacity + PADDING);
    this.edges = this.#space.array(Uint32Array, capacity + 1);
    this.hashes = this.#space.array(Uint32Array, capacity + 1);
    this.#bytes = bytesOf(this.codes);
  }

  find(text: string): this {
    this.#bytes.write(text, "utf16le");
    const { codes, edges, hashes } = this;
    this.count = this.#space.kernels.findRuns(
      codes.byteOffset,
      text.length,
      edges.byteOffset,
      hashes.byteOffset,
    );
    return this;
  }
}

export type { Runs };

let runs: Runs | undefined;

/** The result is overwritten by the next call. */
export function findRuns(text: string): Runs {
  if (!runs || runs.capacity < text.length) runs = new Runs(Math.max(LEAST_CAPACITY, 2 * text.length));
  return runs.find(text);
}
