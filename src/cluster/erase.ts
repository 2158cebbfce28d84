/** Takes text off the shards' disks. Batches never change, so one that loses a document is sent again without it. */

import { setTimeout as sleep } from "node:timers/promises";
import type { WritingOptions } from "../indexing/writing.js";
import type { SegmentDocument } from "../model/stored/segment.js";
import type { InputBatch } from "./batches.js";
import { loadedDocuments } from "./documents.js";
import { BATCH_TABLES, type Load, randomId } from "./ledger.js";
import { type Loading, loadBatches } from "./loader.js";
import { DocumentOrder } from "./order.js";
import { onEvery, type Shard, TIMING } from "./shard.js";
import type { Snapshot } from "./snapshot.js";
import { inChunks, type Sql, sql } from "./sql.js";

const POLL_MS = 100;

/**
 * Sends again each batch that has a replaced or deleted row, or one of the `removed` documents, with only what remains.
 * Nothing changes until the result is recorded in a load.
 */
export async function rewriteBatches(
  snapshot: Snapshot,
  loads: readonly Load[],
  removed: ReadonlySet<number>,
  loading: Loading,
): Promise<NonNullable<Load["rewrites"]>> {
  const order = await DocumentOrder.of(snapshot);
  const ranges = new Map(order.batches.map((range) => [range.batch, range]));
  const changed = [
    ...new Map(loads.flatMap(({ batches }) => batches.map(({ id, rows }) => [id, rows] as const))),
  ]
    .map(([id, rows]) => {
      const { start = 0, end = 0 } = ranges.get(id) ?? {};
      const kept = Uint32Array.from({ length: end - start }, (_, at) => start + at).filter(
        (at) => !removed.has(at),
      );
      return { id, kept: kept.length === rows ? undefined : kept };
    })
    .filter(({ kept }) => kept !== undefined);
  const remaining = changed.filter(({ kept }) => kept?.length);
  async function* remains(): AsyncGenerator<InputBatch> {
    for (const { kept } of remaining) {
      const versions: SegmentDocument[] = [];
      for await (const documents of loadedDocuments(snapshot, order, kept)) versions.push(...documents);
      yield { versions, digest: BigInt(randomId()) };
    }
  }
  const sent = await loadBatches(remains(), loading);
  const replacements = new Map(remaining.map(({ id }, at) => [id, sent[at]]));
  return changed.map(({ id }) => ({ old: id, batch: replacements.get(id) }));
}

/** Returns once the batches' rows are gone from every shard. */
export async function eraseBatches(
  shards: readonly Shard[],
  batches: readonly number[],
  options: WritingOptions,
): Promise<void> {
  for (const chunk of inChunks(batches, 5000))
    await Promise.all(
      BATCH_TABLES.map((table) => eraseRows(shards, table, sql`batch IN (${chunk})`, options)),
    );
}

/** A server deletes rows in the background, so this waits for it. */
export async function eraseRows(
  shards: readonly Shard[],
  table: Sql,
  condition: Sql,
  options: WritingOptions,
): Promise<void> {
  await onEvery(shards, async (shard) => {
    const left = (): Promise<number> => shard.count(sql`SELECT count() FROM ${table} WHERE ${condition}`);
    if ((await left()) === 0) return;
    options.onProgress?.({ stage: "Erasing on the shards", done: 0 });
    // The files that a deletion supersedes are kept for eight minutes by default, in case the new ones are not on the disk yet.
    // An older server cannot change a table's settings.
    await shard
      .run(sql`ALTER TABLE ${table} MODIFY SETTING old_parts_lifetime = 0, min_rows_to_fsync_after_merge = 1`)
      .catch(() => {});
    await shard.run(sql`ALTER TABLE ${table} DELETE WHERE ${condition}`);
    while ((await left()) > 0) await sleep(POLL_MS, undefined, { signal: options.signal });
  });
}

/** Waits until the shards have deleted the files that held the erased rows. */
export async function awaitOldFiles(
  shards: readonly Shard[],
  { signal, onWarning }: WritingOptions,
): Promise<void> {
  const query = sql`SELECT count() FROM system.parts WHERE database = currentDatabase() AND NOT active AND rows > 0
    AND table IN (SELECT table FROM system.mutations WHERE database = currentDatabase())`;
  const deadline = Date.now() + TIMING.mostWaitForFiles;
  await onEvery(shards, async (shard) => {
    while ((await shard.count(query)) > 0) {
      if (Date.now() > deadline)
        return onWarning?.(
          `${shard.name} has erased the rows, and will delete their files within about eight minutes.`,
        );
      // A current server may otherwise not look for such files for minutes. An older one lacks the command.
      for (const table of [...BATCH_TABLES, sql`loads`])
        await shard.run(sql`SYSTEM START CLEANUP ${table}`).catch(() => {});
      await sleep(5 * POLL_MS, undefined, { signal });
    }
  });
}
