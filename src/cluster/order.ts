/** Numbers a snapshot's documents as a local model does: in the order in which they were loaded. */

import { MOST_SEGMENT_DOCUMENTS } from "../model/stored/segment.js";
import type { DocumentNumbers } from "../model/text-index.js";
import { lastAtMost } from "../model/tokens.js";
import type { Snapshot } from "./snapshot.js";
import { type Sql, sql } from "./sql.js";

/** Rows sort by batch, and then in input order. */
export function rowId(batch: number, position: number): bigint {
  return BigInt(batch) * BigInt(MOST_SEGMENT_DOCUMENTS) + BigInt(position);
}

/** A row's position in its batch. */
export const POSITION: Sql = sql`toUInt64(row % ${MOST_SEGMENT_DOCUMENTS})`;

/** For `RowReader.halves`: a 32-bit value, and then the row's position. */
export function withPosition(value: Sql): Sql {
  return sql`groupArray(${POSITION} * ${2 ** 32} + ${value})`;
}

interface BatchRange {
  batch: number;
  /** The numbers of its first document, and of the next batch's. */
  start: number;
  end: number;
}

/** It takes ten bytes for each document. */
export class DocumentOrder {
  readonly batches: BatchRange[] = [];
  readonly hashes: Uint32Array;
  readonly lengths: Uint32Array;
  readonly #positions: Uint16Array;
  readonly #byId = new Map<number, BatchRange>();

  private constructor(size: number) {
    this.hashes = new Uint32Array(size);
    this.lengths = new Uint32Array(size);
    this.#positions = new Uint16Array(size);
  }

  static async of(snapshot: Snapshot): Promise<DocumentOrder> {
    const parts = new Map((await snapshot.batches()).map((batch): [number, Uint32Array[][]] => [batch, []]));
    let size = 0;
    await snapshot.select(
      sql`SELECT batch, ${withPosition(sql`hash`)}, ${withPosition(sql`length(flags)`)}
        FROM documents WHERE ${snapshot.live} GROUP BY batch`,
      (row) => {
        const [batch, hashes, lengths] = [row.count(), row.halves(), row.halves()];
        parts.get(batch)?.push([hashes, lengths]);
        size += hashes.length / 2;
      },
    );
    const order = new DocumentOrder(size);
    for (const [batch, fromShards] of parts) if (fromShards.length > 0) order.#add(batch, fromShards);
    return order;
  }

  numberOf(batch: number, position: number): number {
    const { start, end } = this.#byId.get(batch) as BatchRange;
    return start + lastAtMost(end - start, (at) => this.#positions[start + at], position);
  }

  batchOf(document: number): BatchRange {
    return this.batches[lastAtMost(this.batches.length, (at) => this.batches[at].start, document)];
  }

  /** The condition that a row is one of these documents. */
  rowsOf(documents: DocumentNumbers): Sql {
    const rows = Array.from(documents, (number) =>
      rowId(this.batchOf(number).batch, this.#positions[number]),
    );
    return sql`row IN (${rows})`;
  }

  #add(batch: number, fromShards: readonly Uint32Array[][]): void {
    const start = this.batches.at(-1)?.end ?? 0;
    let end = start;
    for (const [hashes] of fromShards)
      for (let at = 1; at < hashes.length; at += 2) this.#positions[end++] = hashes[at];
    this.#positions.subarray(start, end).sort();
    this.batches.push({ batch, start, end });
    this.#byId.set(batch, { batch, start, end });
    for (const columns of fromShards) {
      for (const [column, target] of [this.hashes, this.lengths].entries()) {
        const values = columns[column];
        for (let at = 0; at < values.length; at += 2)
          target[this.numberOf(batch, values[at + 1])] = values[at];
      }
    }
  }
}
