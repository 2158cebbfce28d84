/** Sends documents to the shards a batch at a time, and passes over the batches that are there already. */

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MedsemError } from "../errors.js";
import { DocumentBatch } from "../indexing/document-batch.js";
import { inBackground, type Pool } from "../indexing/pool.js";
import type { SegmentRecipe } from "../indexing/segment-task.js";
import type { Transaction } from "../indexing/transaction.js";
import { Segment } from "../model/stored/segment.js";
import { type FileRef, withArrayFile } from "../storage/array-file.js";
import { erase } from "../storage/files.js";
import { batchRows } from "./batch-rows.js";
import type { InputBatch } from "./batches.js";
import { type Batch, Ledger, randomId } from "./ledger.js";
import { onEvery, type Shard } from "./shard.js";
import { sql } from "./sql.js";

/** The waits before a failed batch is sent again. */
const RETRY_MS: readonly number[] = [500, 3000];

export interface Loading {
  shards: readonly Shard[];
  recipe: SegmentRecipe;
  transaction: Transaction;
  pool: Pool;
}

/** Returns the batches in input order. They count for nothing until a load that names them is recorded. */
export async function loadBatches(input: AsyncIterable<InputBatch>, loading: Loading): Promise<Batch[]> {
  const whole = await new Ledger(loading.shards).wholeBatches();
  const stored = new Map(whole.map(({ digest, batch }) => [digest, batch]));
  const batches: Batch[] = [];
  const running: Promise<Batch>[] = [];
  try {
    for await (const batch of input) {
      if (running.length > 0) loading.pool.start();
      const rows = batch.versions.length;
      const sent = stored.get(batch.digest) ?? loadBatch(batch, loading);
      running.push(inBackground(Promise.resolve(sent).then((id) => ({ id, rows }))));
      // Reading waits for the threads and the shards, or a large input would pile up in memory.
      if (running.length > loading.pool.threads) batches.push(await (running.shift() as Promise<Batch>));
    }
    return [...batches, ...(await Promise.all(running))];
  } finally {
    await Promise.allSettled(running);
  }
}

async function loadBatch(batch: InputBatch, { shards, recipe, transaction, pool }: Loading): Promise<number> {
  const name = transaction.newName("batch");
  const source = DocumentBatch.of(batch.versions).packed();
  const { file } = await pool.run("buildSegment", { ...recipe, name, source }, [source.textBytes.buffer]);
  try {
    for (let attempt = 0; ; attempt++) {
      try {
        return await send(batch, recipe.folder, file, shards);
      } catch (error) {
        const canRetry = error instanceof MedsemError && error.code === "cluster-failed";
        if (!canRetry || attempt === RETRY_MS.length) throw error;
        await sleep(RETRY_MS[attempt]);
      }
    }
  } finally {
    erase(join(recipe.folder, name));
  }
}

/** Each attempt has an id of its own, so whatever a failed one left behind is never read. */
async function send(
  { digest, versions }: InputBatch,
  folder: string,
  segment: FileRef,
  shards: readonly Shard[],
): Promise<number> {
  const batch = randomId();
  const { byShard, rows } = withArrayFile(folder, segment, (file) =>
    batchRows(batch, versions, new Segment(file), shards.length),
  );
  await onEvery(shards, async (shard) => {
    await shard.insert(sql`terms`, byShard[shard.position].terms);
    await shard.insert(sql`documents`, byShard[shard.position].documents);
  });
  await new Ledger(shards).recordBatch(digest, batch, rows);
  return batch;
}
