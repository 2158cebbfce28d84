/** A snapshot is the corpus as some finished loads left it. Later loads do not change it, unless they erase some of its text. */

import { MedsemError } from "../errors.js";
import type { Changes } from "../indexing/writing.js";
import { MOST_SEGMENT_DOCUMENTS } from "../model/stored/segment.js";
import { formatCount } from "../wording.js";
import { type Batch, isOfFormat1, type Load, randomId } from "./ledger.js";
import { type RowReader, RowWriter } from "./row-binary.js";
import { onEvery, type Shard } from "./shard.js";
import { queriesFor, type Sql, sql } from "./sql.js";

/** Bounds the ids that a server groups at once. */
const SLICE_ROWS = 2_000_000;

export interface SnapshotRef {
  id: number;
  /** The rows of its batches on each shard, hidden ones included. */
  rows: number[];
}

export interface CorpusSize {
  documents: number;
  tokens: number;
}

export class Snapshot {
  readonly ref: SnapshotRef;
  /** The condition that a row of `documents` counts. */
  readonly live: Sql;
  /** The condition that a row of `documents` or `terms` is in one of the snapshot's batches. */
  readonly ownBatch: Sql;
  /** Joins a table to the snapshot's batches, and gives each row its batch's `turn`. */
  readonly inTurn: Sql;
  readonly #shards: readonly Shard[];

  constructor(shards: readonly Shard[], ref: SnapshotRef) {
    this.#shards = shards;
    this.ref = ref;
    this.ownBatch = inSnapshot(ref.id);
    this.live = sql`${this.ownBatch} AND deleted = 0
      AND row NOT IN (SELECT row FROM hidden WHERE snapshot = ${ref.id})`;
    this.inTurn = inTurn(ref.id);
  }

  /** The rows of every shard's answer. A shard must also show that it still had all its documents. */
  async select<Row>(query: Sql, read: (row: RowReader) => Row): Promise<Row[]> {
    const answers = await onEvery(this.#shards, async (shard) => {
      const rows = await shard.select(query, read);
      await this.#checkShard(shard);
      return rows;
    });
    return answers.flat();
  }

  /** Like `select`, in as many queries as the items need. */
  async selectFor<Item>(
    items: readonly Item[],
    queryOf: (some: readonly Item[]) => Sql,
    read: (row: RowReader) => unknown,
  ): Promise<void> {
    for (const query of queriesFor(items, queryOf)) await this.select(query, read);
  }

  /** For a query whose number of rows is known, which spares each shard a count of all its documents. */
  async selectRows<Row>(query: Sql, read: (row: RowReader) => Row, expected: number): Promise<Row[]> {
    const rows = (await onEvery(this.#shards, (shard) => shard.select(query, read))).flat();
    if (rows.length === expected) return rows;
    await this.check();
    throw lostRows("The cluster", rows.length, expected);
  }

  /** In order. One that was loaded twice stands at its later place. */
  batches(): Promise<number[]> {
    return this.#shards[0].select(
      sql`SELECT batch FROM snapshots WHERE snapshot = ${this.ref.id} GROUP BY batch ORDER BY max(turn)`,
      (row) => row.count(),
    );
  }

  async check(): Promise<void> {
    await onEvery(this.#shards, (shard) => this.#checkShard(shard));
  }

  async close(): Promise<void> {
    await onEvery(this.#shards, (shard) => shard.close());
  }

  async size(): Promise<CorpusSize> {
    const sizes = await this.select(
      sql`SELECT count(), sum(length(flags)) FROM documents WHERE ${this.live}`,
      (row) => [row.count(), row.count()],
    );
    const [documents, tokens] = totals(sizes, 2);
    return { documents, tokens };
  }

  async #checkShard(shard: Shard): Promise<void> {
    const held = await countRows(shard, this.ref.id);
    if (held !== this.ref.rows[shard.position])
      throw lostRows(shard.name, held, this.ref.rows[shard.position]);
  }
}

/** Makes the snapshot of these loads, and tells what the one with the id `own` changed. */
export async function takeSnapshot(
  shards: readonly Shard[],
  loads: readonly Load[],
  own?: number,
): Promise<{ snapshot: Snapshot; changes: Changes }> {
  const id = randomId();
  const batches = loads.flatMap((load) =>
    load.batches.map((batch) => ({ ...batch, isOwn: load.id === own })),
  );
  const turns = new RowWriter();
  for (const [turn, batch] of batches.entries()) turns.uint64(id).uint64(batch.id).uint32(turn);
  const ownTurns = [batches.findIndex(({ isOwn }) => isOwn), batches.findLastIndex(({ isOwn }) => isOwn)];

  // Two loaders may give different documents one label. In format 1, so may two files of one loader, even if the text is the same.
  const content = loads.some(isOfFormat1) ? sql`row` : sql`cityHash64(hash, extras)`;

  const results = await onEvery(shards, async (shard) => {
    await shard.insert(sql`snapshots`, turns);
    const rows = await countRows(shard, id);
    const slices = Math.ceil(rows / SLICE_ROWS);
    const changes: number[][] = [];
    for (let slice = 0; slice < slices; slice++) {
      const ids = revisedIds(id, content, sql`cityHash64(id) % ${slices} = ${slice}`);
      await shard.run(sql`INSERT INTO hidden SELECT toUInt64(${id}), version
        FROM (${ids}) ARRAY JOIN versions AS version WHERE version != latest`);
      changes.push(...(await countChanges(shard, ids, ownTurns)));
    }
    return { rows, changes };
  });
  const rows = results.map((result) => result.rows);
  const held = rows.reduce((sum, count) => sum + count, 0);
  const expected = rowsOf([...new Map(batches.map((batch) => [batch.id, batch])).values()]);
  if (held !== expected) throw lostRows("The cluster", held, expected);

  const [replaced, removed, deletions] = totals(
    results.flatMap(({ changes }) => changes),
    3,
  );
  const added = rowsOf(batches.filter(({ isOwn }) => isOwn)) - deletions - replaced;
  return { snapshot: new Snapshot(shards, { id, rows }), changes: { added, replaced, extended: 0, removed } };
}

/** The ids that have several versions or a deletion, each with its history in order. A label counts only with the same `content`. */
function revisedIds(snapshot: number, content: Sql, slice: Sql): Sql {
  return sql`SELECT groupArray(row) AS versions, argMax(row, moment) AS latest,
      arraySort((t, m) -> m, groupArray(turn), groupArray(moment)) AS turns,
      arraySort((d, m) -> m, groupArray(deleted), groupArray(moment)) AS deletions
    FROM (
      SELECT id, own_text, row, deleted, turn, turn * ${MOST_SEGMENT_DOCUMENTS} + row % ${MOST_SEGMENT_DOCUMENTS} AS moment
      FROM (SELECT batch, row, id, deleted, ${content} * anonymous AS own_text FROM documents WHERE ${slice}) AS d
      ${inTurn(snapshot)}
    )
    GROUP BY id, own_text HAVING count() > 1 OR max(deleted) = 1`;
}

/** Of the versions in a range of turns: the replacements, the deletions that found a document, and all deletions. */
function countChanges(shard: Shard, ids: Sql, [first, last]: number[]): Promise<number[][]> {
  return shard.select(
    sql`SELECT countIf(NOT is_deletion AND NOT was_absent), countIf(is_deletion AND NOT was_absent), countIf(is_deletion)
      FROM (SELECT turns, deletions, arrayPushFront(arrayPopBack(deletions), 1) AS absences FROM (${ids}))
      ARRAY JOIN turns AS own_turn, deletions AS is_deletion, absences AS was_absent
      WHERE own_turn >= ${first} AND own_turn <= ${last}`,
    (row) => [row.count(), row.count(), row.count()],
  );
}

function inSnapshot(snapshot: number): Sql {
  return sql`batch IN (SELECT batch FROM snapshots WHERE snapshot = ${snapshot})`;
}

function inTurn(snapshot: number): Sql {
  return sql`ALL INNER JOIN (SELECT batch, turn FROM snapshots WHERE snapshot = ${snapshot}) AS s USING batch`;
}

function countRows(shard: Shard, snapshot: number): Promise<number> {
  return shard.count(sql`SELECT count() FROM documents WHERE ${inSnapshot(snapshot)}`);
}

function rowsOf(batches: readonly Batch[]): number {
  return batches.reduce((sum, { rows }) => sum + rows, 0);
}

function totals(rows: readonly number[][], width: number): number[] {
  return Array.from({ length: width }, (_, column) => rows.reduce((sum, row) => sum + row[column], 0));
}

function lostRows(where: string, held: number, expected: number): MedsemError {
  return new MedsemError(
    "cluster-failed",
    `${where} holds ${formatCount(held)} records where ${formatCount(expected)} were loaded. If documents were removed or replaced since the model was opened, open it again. Otherwise restore its data, or index all the documents again with --force, which sends only what is missing.`,
  );
}
