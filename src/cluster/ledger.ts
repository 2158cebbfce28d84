/** The record, on the first shard, of the batches that arrived whole and the loads that finished. */

import { randomBytes } from "node:crypto";
import type { InputRecord } from "../documents/input-record.js";
import { RowWriter } from "./row-binary.js";
import { onEvery, type Shard } from "./shard.js";
import { type Sql, sql } from "./sql.js";

/** One run of `index`, `add` or `remove`. */
export interface Load {
  id: number;
  /** What the documents were analysed with. Only loads that agree on it make a corpus. */
  recipe: Recipe;
  /** It takes the place of all earlier loads. */
  fresh: boolean;
  /** In input order, each with its number of rows. */
  batches: Batch[];
  inputs: InputRecord[];
  /** Batches of earlier loads that lost documents, each with the one that takes its place unless nothing is left. */
  rewrites?: { old: number; batch?: Batch }[];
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

export function isOfFormat1({ recipe }: Load): boolean {
  return recipe.context === undefined;
}

/** How two recipes differ, if they do. */
export function difference(a: Recipe, b: Recipe): string | undefined {
  if (a.analyser !== b.analyser) return "another version of medsem";
  if (a.dictionary !== b.dictionary) return "another dictionary";
  if (a.skipNegated !== b.skipNegated) return "another choice of --skip-negated";
  return a.context === b.context ? undefined : "another --language or other --cues";
}

export const BATCH_TABLES: readonly Sql[] = [sql`documents`, sql`terms`];

export class Ledger {
  readonly #shards: readonly Shard[];
  readonly #shard: Shard;

  constructor(shards: readonly Shard[]) {
    this.#shards = shards;
    this.#shard = shards[0];
  }

  /** The number of rows that the shards hold of each batch, whether or not a load names it. */
  async storedBatches(): Promise<Map<number, number>> {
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
    return held;
  }

  /** The batches that need not be sent again. A server that loses power can lose acknowledged rows. */
  async wholeBatches(): Promise<{ digest: bigint; batch: number }[]> {
    const held = await this.storedBatches();
    for (const batch of await this.retiredBatches()) held.delete(batch);
    const recorded = await this.#shard.select(
      sql`SELECT digest, batch, rows FROM batches ORDER BY batch`,
      (row) => ({
        digest: row.uint64(),
        batch: row.count(),
        rows: row.count(),
      }),
    );
    return recorded.filter(({ batch, rows }) => held.get(batch) === rows);
  }

  /** `rows` counts its documents and its terms, on all shards. */
  recordBatch(digest: bigint, batch: number, rows: number): Promise<void> {
    return this.#shard.insert(sql`batches`, new RowWriter().uint64(digest).uint64(batch).uint64(rows));
  }

  /** The one write that makes a load count. Its number puts it after all that have finished, with no clock. */
  async recordLoad(load: Load): Promise<void> {
    await this.#record(1 + (await this.#shard.count(sql`SELECT max(number) FROM loads`)), load);
  }

  /**
   * Records each load again whose inputs `edit` shortens. Returns the conditions that select
   * the longer records, which are passed over from then on and can be erased.
   */
  async shortenInputs(edit: (inputs: InputRecord[]) => InputRecord[]): Promise<Sql[]> {
    const outdated: Sql[] = [];
    for (const { number, load } of await this.#records()) {
      const edited = { ...load, inputs: edit(load.inputs) };
      const bytes = Buffer.byteLength(JSON.stringify(edited));
      if (bytes === Buffer.byteLength(JSON.stringify(load))) continue;
      await this.#record(number, edited);
      outdated.push(sql`id = ${load.id} AND length(record) > ${bytes}`);
    }
    return outdated;
  }

  /** The loads that make up the corpus, in order, and the earlier ones that a fresh load has replaced. */
  async loads(): Promise<{ current: Load[]; retired: Load[] }> {
    const all = (await this.#records()).map(({ load }) => load);
    const start = Math.max(
      0,
      all.findLastIndex(({ fresh }) => fresh),
    );
    // Two first loaders can pass each other's check. The loser's load is left out, and it is told so.
    const current = all.slice(start).filter(({ recipe }) => !difference(recipe, all[start].recipe));
    return { current: withRewrites(current), retired: all.slice(0, start) };
  }

  /** The batches that some load has named, and that the corpus has no use for. */
  async retiredBatches(): Promise<number[]> {
    const named = (await this.#records()).flatMap(({ load }) => [
      ...batchIds(load),
      ...(load.rewrites ?? []).flatMap(({ batch }) => batch?.id ?? []),
    ]);
    const kept = new Set((await this.loads()).current.flatMap(batchIds));
    return [...new Set(named)].filter((id) => !kept.has(id));
  }

  #record(number: number, load: Load): Promise<void> {
    return this.#shard.insert(
      sql`loads`,
      new RowWriter().uint64(number).uint64(load.id).string(JSON.stringify(load)),
    );
  }

  async #records(): Promise<{ number: number; load: Load }[]> {
    const records = await this.#shard.select(
      sql`SELECT number, record FROM loads ORDER BY number, id, length(record) DESC`,
      (row) => ({ number: row.count(), load: JSON.parse(row.string()) as Load }),
    );
    return [...new Map(records.map((record) => [record.load.id, record])).values()];
  }
}

/** Of two loads that rewrote one batch at the same time, the later has no effect at all, and loses its `rewrites`. */
function withRewrites(loads: readonly Load[]): Load[] {
  let applied: Load[] = [];
  for (const { rewrites, ...load } of loads) {
    const held = new Set(rewrites && applied.flatMap(batchIds));
    if (!rewrites?.every(({ old }) => held.has(old))) {
      applied.push(load);
      continue;
    }
    const replacements = new Map(rewrites.map(({ old, batch }) => [old, batch ?? []]));
    applied = applied.map((earlier) => ({
      ...earlier,
      batches: earlier.batches.flatMap((batch) => replacements.get(batch.id) ?? batch),
    }));
    applied.push({ ...load, rewrites });
  }
  return applied;
}

export function batchIds({ batches }: Pick<Load, "batches">): number[] {
  return batches.map(({ id }) => id);
}
