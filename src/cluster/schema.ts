/**
 * The tables of a corpus. Rows are added in batches, and count for nothing until a snapshot names
 * their batch, so neither a write that fails halfway nor one that arrives twice needs undoing.
 * `old_parts_lifetime` has a server delete the files of erased rows at once.
 */

import { MedsemError } from "../errors.js";
import { RowWriter } from "./row-binary.js";
import { onEvery, type Shard } from "./shard.js";
import { type Sql, sql } from "./sql.js";

const SCHEMA_VERSION = 1;

const TABLES: readonly Sql[] = [
  // Which shard of how many this server is.
  sql`shard (version UInt32, position UInt32, shards UInt32) ENGINE = MergeTree ORDER BY position`,
  // Every version of every document whose id belongs to this shard. A deletion is a version without terms.
  sql`documents (
    batch UInt64, row UInt64, id String, anonymous UInt8, deleted UInt8, hash UInt32, weight UInt32,
    words Array(UInt64), words_counts Array(UInt32), concepts Array(UInt64), concepts_counts Array(UInt32),
    tokens Array(UInt64), flags Array(UInt8), text String, extras String
  ) ENGINE = MergeTree ORDER BY row SETTINGS index_granularity = 512, old_parts_lifetime = 0`,
  // What the codes that belong to this shard stand for, and the ways in which each batch writes them.
  sql`terms (
    batch UInt64, field UInt8, code UInt64, key String, name String, types String, content UInt8, uses UInt32
  ) ENGINE = MergeTree ORDER BY (field, code) SETTINGS old_parts_lifetime = 0`,
  // A snapshot is its batches in order, less the rows that a later version hides.
  sql`snapshots (snapshot UInt64, batch UInt64, turn UInt32) ENGINE = MergeTree ORDER BY snapshot`,
  sql`hidden (snapshot UInt64, row UInt64) ENGINE = MergeTree ORDER BY (snapshot, row)`,
  // The ledger, which only the first shard fills.
  sql`batches (digest UInt64, batch UInt64, rows UInt64) ENGINE = MergeTree ORDER BY digest`,
  sql`loads (number UInt64, id UInt64, record String) ENGINE = MergeTree ORDER BY number SETTINGS old_parts_lifetime = 0`,
];

/** Makes the tables where they are missing, and refuses shards that are not the ones they were. */
export async function prepareShards(shards: readonly Shard[]): Promise<void> {
  await onEvery(shards, async (shard) => {
    await shard.createDatabase();
    for (const table of TABLES) await shard.run(sql`CREATE TABLE IF NOT EXISTS ${table}`);
    await isMarked(shard, shards.length);
  });
  // In turn, so that one server under two names is caught.
  for (const shard of shards) {
    if (await isMarked(shard, shards.length)) continue;
    const mark = new RowWriter().uint32(SCHEMA_VERSION).uint32(shard.position).uint32(shards.length);
    await shard.insert(sql`shard`, mark);
  }
}

async function isMarked(shard: Shard, count: number): Promise<boolean> {
  const marks = await shard.select(sql`SELECT version, position, shards FROM shard`, (row) => [
    row.uint32(),
    row.uint32(),
    row.uint32(),
  ]);
  for (const [version, position, shards] of marks) {
    if (version > SCHEMA_VERSION)
      throw new MedsemError("later-format", `${shard.name} was filled by a later version. Upgrade medsem.`);
    if (position === shard.position && shards === count) continue;
    throw new MedsemError(
      "bad-option",
      `${shard.name} is shard ${position + 1} of ${shards} in this database. List the same shards in the same order as before, or name another database.`,
    );
  }
  return marks.length > 0;
}
