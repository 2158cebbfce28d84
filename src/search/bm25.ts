import { BoundedCache } from "../bounded-cache.js";
import type { Model } from "../model/model.js";
import type { Corpus } from "../model/stored/corpus.js";
import { topPositions } from "../numeric/order.js";
import { drain, type SparseRow } from "../numeric/sparse.js";
import type { SearchTerm } from "./terms.js";
import type { Weights } from "./weights.js";

const K1 = 1.2;
const B = 0.75;
const CACHED_POSTINGS = 4_000_000;

export interface Ranked {
  document: number;
  score: number;
}

export function bm25Of(model: Model): Bm25 {
  return model.memo(createBm25);
}

function createBm25(model: Model): Bm25 {
  return new Bm25(model.localCorpus("Search"));
}

/** BM25 as Lucene has it, over stems and concepts. A document's length is its number of tokens. */
export class Bm25 {
  readonly corpus: Corpus;
  /** For each document, the count at which a term has half of its greatest effect. */
  readonly #halfCounts: Float64Array;
  readonly #postings: BoundedCache<string, SparseRow> = new BoundedCache(
    CACHED_POSTINGS,
    ({ ids }) => ids.length + 64,
  );

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    const lengths = new Float64Array(corpus.size);
    for (const [number, segment] of corpus.segments.entries()) {
      const offsets = segment.tokenOffsets.all();
      for (let at = 0; at < segment.size; at++)
        lengths[corpus.starts[number] + at] = offsets[at + 1] - offsets[at];
    }
    const meanLength = lengths.reduce((sum, length) => sum + length, 0) / corpus.size;
    this.#halfCounts = lengths.map((length) => K1 * (1 - B + (B * length) / meanLength));
  }

  idf(documents: number): number {
    const { size } = this.corpus;
    return Math.log(1 + (Math.max(0, size - documents) + 0.5) / (documents + 0.5));
  }

  /** From 0 to 1: what so many occurrences count for in this document. */
  saturation(count: number, document: number): number {
    return count / (count + this.#halfCounts[document]);
  }

  documentsWith(term: SearchTerm): number {
    return this.#postingsOf(term).ids.length;
  }

  /** The best `top` documents, equal ones in the corpus's order, and how many hold any of the terms. */
  rank(query: Weights, top: number): { ranking: Ranked[]; matching: number } {
    const scores = new Float64Array(this.corpus.size);
    let matching = 0;
    for (const [term, weight] of query) {
      const { ids: documents, values: counts } = this.#postingsOf(term);
      const most = weight * this.idf(documents.length);
      for (let at = 0; at < documents.length; at++) {
        if (scores[documents[at]] === 0) matching++;
        scores[documents[at]] += most * this.saturation(counts[at], documents[at]);
      }
    }
    const ranking = topPositions(scores, top, 0).map((document) => ({ document, score: scores[document] }));
    return { ranking, matching };
  }

  #postingsOf({ key, field, ids }: SearchTerm): SparseRow {
    return this.#postings.get(key, () => {
      const { corpus } = this;
      const sums = new Float64Array(corpus.size);
      for (const { segment, term } of ids.flatMap((id) => corpus.places(field, id))) {
        const { postings, postingCounts } = corpus.segments[segment][field];
        const documents = postings.of(term);
        const counts = postingCounts.range(postings.offsets.at(term), postings.offsets.at(term + 1));
        for (let at = 0; at < documents.length; at++)
          sums[corpus.starts[segment] + documents[at]] += counts[at];
      }
      return drain(sums);
    });
  }
}
