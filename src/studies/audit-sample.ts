/** Draws the documents of an audit, in one pass and with memory for the sample alone. */

import { type Random, sample, seededRandom } from "../numeric/random.js";
import { wholeNumber } from "../options.js";

export interface AuditOptions {
  /** Matched documents to draw for each category. */
  matched?: number;
  /** Unmatched documents to draw for each category. Recall is only as sure as this is large. */
  unmatched?: number;
  randomSeed?: number;
}

export interface AuditedDocument {
  id: string;
  text: string;
}

export interface MatchedDocument extends AuditedDocument {
  /** The categories in which it has a match that counts. */
  categories: ReadonlySet<string>;
}

export interface AuditSample {
  /** How many documents each category matched, and how many it did not. */
  strata: { category: string; matched: number; unmatched: number }[];
  /** By category, with matched and unmatched documents shuffled together. */
  items: { category: string; matched: boolean; document: AuditedDocument }[];
}

const LARGEST_STRATUM = 5000;

export function resolveAuditOptions(options: AuditOptions): Required<AuditOptions> {
  return {
    matched: wholeNumber("The number of matched documents", options.matched ?? 50, 1, LARGEST_STRATUM),
    unmatched: wholeNumber("The number of unmatched documents", options.unmatched ?? 50, 0, LARGEST_STRATUM),
    randomSeed: wholeNumber("The random seed", options.randomSeed ?? 1, 0),
  };
}

/** Every document offered has the same chance of being kept. */
class Reservoir {
  readonly kept: AuditedDocument[] = [];
  seen: number = 0;
  readonly #size: number;
  readonly #random: Random;

  constructor(size: number, random: Random) {
    this.#size = size;
    this.#random = random;
  }

  offer(document: AuditedDocument): void {
    const slot = this.seen < this.#size ? this.seen : Math.floor(this.#random() * (this.seen + 1));
    if (slot < this.#size) this.kept[slot] = document;
    this.seen++;
  }
}

export async function drawSample(
  documents: AsyncIterable<MatchedDocument> | Iterable<MatchedDocument>,
  categories: string[],
  options: Required<AuditOptions>,
): Promise<AuditSample> {
  const pools = categories.map((category) => {
    const random = seededRandom(`${options.randomSeed} ${category}`);
    const [matched, unmatched] = [options.matched, options.unmatched].map(
      (size) => new Reservoir(size, random),
    );
    return { category, random, matched, unmatched };
  });
  for await (const { id, text, categories: found } of documents) {
    for (const pool of pools) (found.has(pool.category) ? pool.matched : pool.unmatched).offer({ id, text });
  }
  return {
    strata: pools.map(({ category, matched, unmatched }) => {
      return { category, matched: matched.seen, unmatched: unmatched.seen };
    }),
    items: pools.flatMap(({ category, random, matched, unmatched }) => {
      const items = [
        ...matched.kept.map((document) => ({ category, matched: true, document })),
        ...unmatched.kept.map((document) => ({ category, matched: false, document })),
      ];
      return sample(items, items.length, random);
    }),
  };
}
