/** The record, on the first shard, of the batches that arrived whole and the loads that finished. */

import { randomBytes } from "node:crypto";
import type { InputRecord } from "../documents/input-record.js";
import { RowWriter } from "./row-binary.js";
import { onEvery, type Shard } from "./shard.js";
import { inChunks, sql } from "./sql.js";

/** One run of `index` or `add`. */
export interface Load {
  id: number;
  /** What the documents were analysed with. Only loads that agree on it make a corpus. */
  recipe: Recipe;
  /** It takes the place of all earlier loads. */
  fresh: boolean;
  /** In input order, each with its number of rows. */
  batches: Batch[];
  inputs: InputRecord[];
}

export interface Recipe {
  analyser: number;
  /** The size and the checksum of the compiled dictionary. */
  dictionary: string;
  skipNegated: boolean;
  /** What the analysis took from the language and the cues. */
  context?: string;
}

export interface Batch {
  id: number;
  rows: number;
}

/** 47 bits, which leaves room in a UInt64 for a row's place in its batch. It never shows in a result. */
export function randomId(): number {
  return Math.floor(randomBytes(6).readUIntLE(0, 6) / 2);
}

/** How two recipes differ, if they do. */
export function difference(a: Recipe, b: Recipe): string | undefined {
  if (a.analyser !== b.analyser) return "another version of medsem";
  if (a.dictionary !== b.dictionary) return "another dictionary";
  if (a.skipNegated !== b.skipNegated) return "another choice of --skip-negated";
  return a.context === b.context ? undefined : "another --language or other --cues";
}

const BATCH_TABLES = [sql`documents`, sql`terms`];

export class Ledger {
  readonly #shards: readonly Shard[];
  readonly #shard: Shard;

  constructor(shards: readonly Shard[]) {
    this.#shards = shards;
    this.#shard = shards[0];
  }

  /** By digest, the batches that need not be sent again. A server that loses power can lose acknowledged rows. */
  async wholeBatches(): Promise<Map<bigint, number>> {
    const held = new Map<number, number>();
    for (const table of BATCH_TABLES) {
      const counts = await onEvery(this.#shards, (shard) =>
        shard.select(sql`SELECT batch, count() FROM ${table} GROUP BY batch`, (row) => [
          row.count(),
          row.count(),
        ]),
      );
      for (const [batch, rows] of counts.flat()) held.set(batch, (held.get(batch) ?? 0) + rows);
    }
    for (const batch of await this.#retiredBatches()) held.delete(batch);
    const recorded = await this.#shard.select(
      sql`SELECT digest, batch, rows FROM batches ORDER BY batch`,
      (row) => ({
        digest: row.uint64(),
        batch: row.count(),
        rows: row.count(),
      }),
    );
    return new Map(
      recorded
        .filter(({ batch, rows }) => held.get(batch) === rows)
        .map(({ digest, batch }) => [digest, batch]),
    );
  }

  /** `rows` counts its documents and its terms, on all shards. */
  recordBatch(digest: bigint, batch: number, rows: number): Promise<void> {
    return this.#shard.insert(sql`batches`, new RowWriter().uint64(digest).uint64(batch).uint64(rows));
  }

  /** The one write that makes a load count. Its number puts it after all that have finished, with no clock. */
  async recordLoad(load: Load): Promise<void> {
    const [latest] = await this.#shard.select(sql`SELECT max(number) FROM loads`, (row) => row.count());
    const record = new RowWriter().uint64((latest ?? 0) + 1).uint64(load.id);
    await this.#shard.insert(sql`loads`, record.string(JSON.stringify(load)));
  }

  /** The loads that make up the corpus, in order, and the earlier ones that a fresh load has replaced. */
  async loads(): Promise<{ current: Load[]; retired: Load[] }> {
    const all = await this.#shard.select(
      sql`SELECT record FROM loads ORDER BY number, id`,
      (row): Load => JSON.parse(row.string()),
    );
    const start = Math.max(
      0,
      all.findLastIndex(({ fresh }) => fresh),
    );
    // Two first loaders can pass each other's check. The loser's load is left out, and it is told so.
    const current = all.slice(start).filter(({ recipe }) => !difference(recipe, all[start].recipe));
    return { current, retired: all.slice(0, start) };
  }

  /** Asks the shards to delete, in the background, the batches that only retired loads name. */
  async eraseRetired(): Promise<void> {
    for (const chunk of inChunks(await this.#retiredBatches(), 10_000)) {
      for (const table of BATCH_TABLES)
        await onEvery(this.#shards, (shard) =>
          shard.run(sql`ALTER TABLE ${table} DELETE WHERE batch IN (${chunk})`),
        );
    }
  }

  async #retiredBatches(): Promise<number[]> {
    const { current, retired } = await this.loads();
    const kept = new Set(current.flatMap(batchIds));
    return [...new Set(retired.flatMap(batchIds))].filter((id) => !kept.has(id));
  }
}

export function batchIds({ batches }: Pick<Load, "batches">): number[] {
  return batches.map(({ id }) => id);
}
