import { BoundedCache } from "../bounded-cache.js";
import {
  type Counts,
  type Field,
  type RowOptions,
  type StoredDocument,
  type Unit,
  WEIGHT_STEPS,
} from "../model/counts.js";
import { needsTokens } from "../model/tokens.js";
import type { Vocabulary } from "../model/vocabulary.js";
import { drain, type SparseRow } from "../numeric/sparse.js";
import { CodeIndex } from "./codes.js";
import { firstDocuments } from "./documents.js";
import type { Snapshot } from "./snapshot.js";
import { inChunks, type Sql, sql } from "./sql.js";
import { COLUMNS, type CodedUnit, codeUnit, held, mayHold } from "./unit-sql.js";

const CACHED_COUNTS = 200_000;
const CACHED_CELLS = 8_000_000;
/** Bounds the cells that a server sums in one query, taking each document to bring this many new ones. */
const QUERY_CELLS = 8_000_000;
const CELLS_PER_DOCUMENT = 100;

/** Each shard counts its own documents, for many terms in one scan, and the parts are added up here. */
export class ClusterCounts implements Counts {
  readonly #snapshot: Snapshot;
  readonly #vocabularies: Record<Field, Vocabulary>;
  readonly #indexes: Partial<Record<Field, CodeIndex>> = {};
  readonly #counts = new BoundedCache<string, number>(CACHED_COUNTS);
  readonly #rows = new BoundedCache<string, SparseRow>(CACHED_CELLS, ({ ids }) => ids.length + 64);

  constructor(snapshot: Snapshot, vocabularies: Record<Field, Vocabulary>) {
    this.#snapshot = snapshot;
    this.#vocabularies = vocabularies;
  }

  async frequencies(units: readonly Unit[]): Promise<number[]> {
    const phrases = units.filter(needsTokens).map((unit) => this.#coded(unit));
    const counts = await remembered(
      this.#counts,
      phrases,
      ({ code }) => `${code}`,
      inChunks,
      (missing) => this.#countPhrases(missing),
    );
    let next = 0;
    return units.map((unit) =>
      needsTokens(unit) ? counts[next++] : this.#vocabularies[unit.field].documents.at(unit.ids[0]),
    );
  }

  together(pairs: readonly (readonly [Unit, Unit])[]): Promise<number[]> {
    const coded = pairs.map((pair) => pair.map((unit) => this.#coded(unit)));
    return remembered(
      this.#counts,
      coded,
      ([a, b]) => `${a.code} ${b.code}`,
      inChunks,
      (missing) => this.#countPairs(missing),
    );
  }

  async rows(
    units: readonly Unit[],
    field: Field,
    { weighted = false }: RowOptions = {},
  ): Promise<SparseRow[]> {
    const rows = await remembered(
      this.#rows,
      units.map((unit) => this.#coded(unit)),
      ({ code }) => `${code} ${field} ${weighted}`,
      (missing) => chunksByCells(missing, this.#vocabularies[field].size),
      (missing) => this.#sumRows(missing, field, weighted),
    );
    // A caller may change its rows.
    return rows.map(({ ids, values }) => ({ ids: ids.slice(), values: values.slice() }));
  }

  documents(units: readonly Unit[], limit: number): Promise<StoredDocument[]> {
    const coded = units.map((unit) => this.#coded(unit));
    const candidates = coded.map((unit) => mayHold([unit])).reduce((all, next) => sql`${all} AND ${next}`);
    return firstDocuments(
      this.#snapshot,
      sql`SELECT hash, id, row FROM (
          SELECT hash, id, row, ${held(coded)} AS units FROM documents WHERE ${this.#snapshot.live} AND ${candidates}
        ) WHERE length(units) = ${new Set(coded.map(({ code }) => code)).size}`,
      limit,
    );
  }

  close(): Promise<void> {
    return this.#snapshot.close();
  }

  #coded(unit: Unit): CodedUnit {
    return codeUnit(unit, this.#vocabularies[unit.field]);
  }

  async #countPhrases(units: CodedUnit[]): Promise<number[]> {
    const counts = new Map<bigint, number>();
    await this.#snapshot.selectFor(
      units,
      (some) => sql`SELECT arrayJoin(${held(some)}) AS unit, count() FROM documents
        WHERE ${this.#snapshot.live} AND ${mayHold(some)} GROUP BY unit`,
      (row) => addTo(counts, row.uint64(), row.count()),
    );
    return units.map(({ code }) => counts.get(code) ?? 0);
  }

  async #countPairs(pairs: CodedUnit[][]): Promise<number[]> {
    const counts = new Map<string, number>();
    const queryOf = (some: readonly CodedUnit[][]): Sql => {
      const [firsts, seconds] = [0, 1].map((side) => some.map((pair) => pair[side]));
      return sql`SELECT a, b, count() FROM (
          SELECT a, arrayJoin(seconds) AS b FROM (
            SELECT ${held(firsts)} AS firsts, ${held(seconds)} AS seconds FROM documents
            WHERE ${this.#snapshot.live} AND ${mayHold(firsts)} AND ${mayHold(seconds)}
          ) ARRAY JOIN firsts AS a
        ) WHERE (a, b) IN (${[some[0], ...some].map(([a, b]) => sql`(${a.code}, ${b.code})`)}) GROUP BY a, b`;
    };
    await this.#snapshot.selectFor(pairs, queryOf, (row) =>
      addTo(counts, `${row.uint64()} ${row.uint64()}`, row.count()),
    );
    return pairs.map(([a, b]) => counts.get(`${a.code} ${b.code}`) ?? 0);
  }

  async #sumRows(units: CodedUnit[], field: Field, weighted: boolean): Promise<SparseRow[]> {
    const { codes } = COLUMNS[field];
    const parts = new Map(units.map(({ code }): [bigint, Uint32Array[][]] => [code, []]));
    await this.#snapshot.selectFor(
      units,
      (some) => sql`SELECT unit, groupArray(term), groupArray(total) FROM (
          SELECT unit, arrayJoin(${codes}) AS term, ${weighted ? sql`sum(weight)` : sql`count()`} AS total FROM (
            SELECT ${held(some)} AS units, ${codes}, weight FROM documents
            WHERE ${this.#snapshot.live} AND ${mayHold(some)}
          ) ARRAY JOIN units AS unit GROUP BY unit, term
        ) GROUP BY unit`,
      (row) => parts.get(row.uint64())?.push([row.halves(), row.halves()]),
    );
    const vocabulary = this.#vocabularies[field];
    this.#indexes[field] ??= new CodeIndex(vocabulary);
    const index = this.#indexes[field];
    const content = vocabulary.content.all();
    const sums = new Float64Array(vocabulary.size);
    const steps = weighted ? WEIGHT_STEPS : 1;
    return Array.from(parts.values(), (fromShards) => {
      for (const [terms, totals] of fromShards) {
        for (let at = 0; at < terms.length; at += 2) {
          const id = index.idOf(terms[at], terms[at + 1]);
          if (content[id]) sums[id] += (totals[at] + 2 ** 32 * totals[at + 1]) / steps;
        }
      }
      return drain(sums);
    });
  }
}

/** A value for each item. Those that the cache lacks are fetched a chunk at a time, each only once. */
async function remembered<Item, Value>(
  cache: BoundedCache<string, Value>,
  items: readonly Item[],
  keyOf: (item: Item) => string,
  cut: (items: Item[]) => Item[][],
  fetch: (items: Item[]) => Promise<Value[]>,
): Promise<Value[]> {
  const distinct = [...new Map(items.map((item) => [keyOf(item), item]))];
  const values = new Map(distinct.map(([key]) => [key, cache.peek(key)]));
  const missing = distinct.filter(([key]) => values.get(key) === undefined).map(([, item]) => item);
  for (const chunk of cut(missing)) {
    for (const [at, value] of (await fetch(chunk)).entries()) {
      const key = keyOf(chunk[at]);
      values.set(
        key,
        cache.get(key, () => value),
      );
    }
  }
  return items.map((item) => values.get(keyOf(item)) as Value);
}

function chunksByCells(units: readonly CodedUnit[], width: number): CodedUnit[][] {
  const chunks: CodedUnit[][] = [];
  let cells = Infinity;
  for (const unit of units) {
    const own = Math.min(width, unit.mostDocuments * CELLS_PER_DOCUMENT);
    if (cells + own > QUERY_CELLS) {
      chunks.push([]);
      cells = 0;
    }
    chunks[chunks.length - 1].push(unit);
    cells += own;
  }
  return chunks.flatMap((chunk) => inChunks(chunk));
}

function addTo<Key>(counts: Map<Key, number>, key: Key, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}
