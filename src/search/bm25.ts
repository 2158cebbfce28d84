import { BoundedCache } from "../bounded-cache.js";
import type { Model } from "../model/model.js";
import { formOf, UNCOUNTED } from "../model/tokens.js";
import { topPositions } from "../numeric/order.js";
import { drain, type SparseRow } from "../numeric/sparse.js";
import { type SearchTerm, unitsOf } from "./terms.js";
import type { Weights } from "./weights.js";

const K1 = 1.2;
const B = 0.75;
const CACHED_POSTINGS = 4_000_000;

export interface Ranked {
  document: number;
  score: number;
}

export function bm25Of(model: Model): Promise<Bm25> {
  return model.memo(createBm25);
}

async function createBm25(model: Model): Promise<Bm25> {
  return new Bm25(model, await model.text.lengths());
}

/** BM25 as Lucene has it, over stems and concepts. A document's length is its number of tokens. */
export class Bm25 {
  readonly #model: Model;
  /** For each document, the count at which a term has half of its greatest effect. */
  readonly #halfCounts: Float64Array;
  readonly #postings = new BoundedCache<string, SparseRow>(CACHED_POSTINGS, ({ ids }) => ids.length + 64);

  constructor(model: Model, lengths: Uint32Array) {
    const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
    this.#model = model;
    this.#halfCounts = Float64Array.from(lengths, (length) => K1 * (1 - B + (B * length) / meanLength));
  }

  idf(documents: number): number {
    return Math.log(1 + (Math.max(0, this.#halfCounts.length - documents) + 0.5) / (documents + 0.5));
  }

  /** From 0 to 1: what so many occurrences count for in this document. */
  saturation(count: number, document: number): number {
    return count / (count + this.#halfCounts[document]);
  }

  /** How many documents hold each term. */
  async documentsWith(terms: readonly SearchTerm[]): Promise<number[]> {
    return (await this.#postingsOf(terms)).map(({ ids }) => ids.length);
  }

  /** The best `top` documents, equal ones in the corpus's order, and how many hold any of the terms. */
  async rank(query: Weights, top: number): Promise<{ ranking: Ranked[]; matching: number }> {
    const scores = new Float64Array(this.#halfCounts.length);
    const postings = await this.#postingsOf(query.terms());
    let matching = 0;
    for (const [number, [, weight]] of [...query].entries()) {
      const { ids: documents, values: counts } = postings[number];
      const most = weight * this.idf(documents.length);
      for (let at = 0; at < documents.length; at++) {
        if (scores[documents[at]] === 0) matching++;
        scores[documents[at]] += most * this.saturation(counts[at], documents[at]);
      }
    }
    const ranking = topPositions(scores, top, 0).map((document) => ({ document, score: scores[document] }));
    return { ranking, matching };
  }

  /** Those that are not cached are asked for at once, which on a cluster is one round trip. */
  async #postingsOf(terms: readonly SearchTerm[]): Promise<SparseRow[]> {
    const known = terms.map(({ key }) => this.#postings.peek(key));
    const units = terms.map((term, at) => (known[at] ? [] : unitsOf(this.#model, term)));
    const rows = await this.#model.text.postings(units.flat());
    const found: SparseRow[] = [];
    for (const [at, term] of terms.entries()) {
      const pooled = known[at] ?? this.#sum(rows.splice(0, units[at].length));
      const row = known[at] ?? (term.written ? await this.#writtenAs(term.written, pooled) : pooled);
      found.push(this.#postings.get(term.key, () => row));
    }
    return found;
  }

  #sum(rows: readonly SparseRow[]): SparseRow {
    if (rows.length === 1) return rows[0];
    const sums = new Float64Array(this.#halfCounts.length);
    for (const { ids, values } of rows) for (let at = 0; at < ids.length; at++) sums[ids[at]] += values[at];
    return drain(sums);
  }

  /** Of a word's postings, those in which it is written in this way. */
  async #writtenAs(written: string, { ids }: SparseRow): Promise<SparseRow> {
    const counts = new Float64Array(this.#halfCounts.length);
    for await (const batch of this.#model.text.scanTokens(ids)) {
      const wanted = batch.forms.words.map((_, form) => Number(batch.forms.text(form) === written));
      if (!wanted.includes(1)) continue;
      for (const [at, document] of batch.documents.entries())
        for (const token of batch.tokensAt(at))
          if (!(token & UNCOUNTED)) counts[document] += wanted[formOf(token)];
    }
    return drain(counts);
  }
}
