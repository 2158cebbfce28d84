/** Reads documents back, in the order of their texts' hashes: a seeded order that owes nothing to the loads. */

import type { SourceDocument } from "../formats/records.js";
import type { StoredDocument } from "../model/counts.js";
import { MOST_SEGMENT_DOCUMENTS, type SegmentDocument, withExtras } from "../model/stored/segment.js";
import { compareText } from "../numeric/order.js";
import { batchIds, type Load } from "./ledger.js";
import type { CorpusSize, Snapshot } from "./snapshot.js";
import { inChunks, type Sql, sql } from "./sql.js";

/** The vectors are fitted on a sample of at most about this size. */
export const SAMPLE_SIZE: Readonly<CorpusSize> = { documents: 200_000, tokens: 25_000_000 };
/** About this much of it is fetched at once. */
const SLICE_SIZE: Readonly<CorpusSize> = { documents: 20_000, tokens: 1_500_000 };

/** The documents with the highest hashes, or all of a corpus that is no larger than the sample. */
export async function* sampleDocuments(
  snapshot: Snapshot,
  corpus: CorpusSize,
  sample: CorpusSize,
): AsyncGenerator<SourceDocument[]> {
  const hashesFor = ({ documents, tokens }: CorpusSize): number =>
    Math.ceil(2 ** 32 * Math.min(1, documents / corpus.documents, tokens / corpus.tokens));
  const [lowest, step] = [2 ** 32 - hashesFor(sample), hashesFor(SLICE_SIZE)];
  for (let end = 2 ** 32; end > lowest; end -= step) {
    const range = sql`hash >= ${Math.max(lowest, end - step)} AND hash <= ${end - 1}`;
    const documents = await readDocuments(snapshot, sql`${range} AND ${snapshot.live}`);
    // Labels may repeat between loads, and a repeated id would replace its document.
    yield documents.map((document, at) => ({
      ...document,
      id: `${end} ${at}`,
      place: { file: document.id },
    }));
  }
}

/** All the documents of a snapshot of these loads, in the order in which they were loaded. */
export async function* loadedDocuments(
  snapshot: Snapshot,
  loads: readonly Load[],
): AsyncGenerator<SegmentDocument[]> {
  // A batch that was loaded twice stands at its later place.
  for (const batch of [...new Set(loads.flatMap(batchIds).reverse())].reverse()) {
    const first = BigInt(batch) * BigInt(MOST_SEGMENT_DOCUMENTS);
    const found = await snapshot.select(
      sql`SELECT row, anonymous, id, text, extras FROM documents
        WHERE row >= ${first} AND row < ${first + BigInt(MOST_SEGMENT_DOCUMENTS)} AND ${snapshot.live}`,
      (row) => ({
        at: Number(row.uint64() - first),
        anonymous: row.uint8() === 1,
        ...withExtras(row.string(), row.string(), row.string()),
      }),
    );
    yield found.sort((a, b) => a.at - b.at).map(({ at, ...document }) => document);
  }
}

/** The first `limit` of the documents that `candidates` gives as hash, id and row. */
export async function firstDocuments(
  snapshot: Snapshot,
  candidates: Sql,
  limit: number,
): Promise<StoredDocument[]> {
  const found = await snapshot.select(sql`${candidates} ORDER BY hash DESC, id LIMIT ${limit}`, (row) => ({
    hash: row.uint32(),
    id: row.string(),
    row: row.uint64(),
  }));
  const documents: StoredDocument[] = [];
  for (const chunk of inChunks(found.sort(byHash).slice(0, limit)))
    documents.push(...(await readDocuments(snapshot, sql`row IN (${chunk.map(({ row }) => row)})`)));
  return documents;
}

async function readDocuments(snapshot: Snapshot, condition: Sql): Promise<StoredDocument[]> {
  const found = await snapshot.select(
    sql`SELECT hash, id, text, extras FROM documents WHERE ${condition}`,
    (row) => ({
      hash: row.uint32(),
      id: row.string(),
      text: row.string(),
      extras: row.string(),
    }),
  );
  return found.sort(byHash).map(({ id, text, extras }) => withExtras(id, text, extras));
}

function byHash(a: { hash: number; id: string }, b: { hash: number; id: string }): number {
  return b.hash - a.hash || compareText(a.id, b.id);
}
