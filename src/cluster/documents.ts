/** Reads documents back from the shards. */

import type { SourceDocument } from "../formats/records.js";
import type { StoredDocument } from "../model/counts.js";
import { type SegmentDocument, withExtras } from "../model/stored/segment.js";
import type { DocumentNumbers } from "../model/text-index.js";
import { compareText } from "../numeric/order.js";
import { type DocumentOrder, POSITION } from "./order.js";
import type { RowReader } from "./row-binary.js";
import type { CorpusSize, Snapshot } from "./snapshot.js";
import { inChunks, type Sql, sql } from "./sql.js";

/** The vectors are fitted on a sample of at most about this size. */
export const SAMPLE_SIZE: Readonly<CorpusSize> = { documents: 200_000, tokens: 25_000_000 };
/** About this much is fetched at once. */
const SLICE_SIZE: Readonly<CorpusSize> = { documents: 20_000, tokens: 1_500_000 };
/** Rows that are named one by one take 21 bytes of a query each. */
const MOST_NAMED_ROWS = 4000;

export function readDocument(row: RowReader): StoredDocument {
  return withExtras(row.string(), row.string(), row.string());
}

/** Some columns of these documents or else of all, a slice at a time and in the order given. */
export async function* readRows<Row>(
  snapshot: Snapshot,
  order: DocumentOrder,
  wanted: DocumentNumbers | undefined,
  columns: Sql,
  read: (row: RowReader) => Row,
): AsyncGenerator<{ documents: Uint32Array; rows: Row[] }> {
  for (const documents of slicesOf(order, wanted)) {
    const distinct = new Set(documents);
    const found = await snapshot.selectRows(
      sql`SELECT batch, ${POSITION}, ${columns} FROM documents WHERE ${order.rowsOf([...distinct])}`,
      (row): [number, Row] => [order.numberOf(row.count(), row.count()), read(row)],
      distinct.size,
    );
    const byNumber = new Map(found);
    yield { documents, rows: Array.from(documents, (number) => byNumber.get(number) as Row) };
  }
}

function* slicesOf({ lengths }: DocumentOrder, wanted: DocumentNumbers | undefined): Generator<Uint32Array> {
  const numbers = wanted ? Uint32Array.from(wanted) : lengths.map((_, number) => number);
  for (let start = 0, end = 0; start < numbers.length; start = end) {
    const most = Math.min(numbers.length, start + MOST_NAMED_ROWS);
    for (let tokens = 0; end < most && tokens < SLICE_SIZE.tokens; end++) tokens += lengths[numbers[end]];
    yield numbers.subarray(start, end);
  }
}

/** These documents or else all, as they were loaded. */
export async function* loadedDocuments(
  snapshot: Snapshot,
  order: DocumentOrder,
  wanted?: DocumentNumbers,
): AsyncGenerator<SegmentDocument[]> {
  const read = (row: RowReader): SegmentDocument => ({ ...readDocument(row), anonymous: row.uint8() === 1 });
  for await (const { rows } of readRows(snapshot, order, wanted, sql`id, text, extras, anonymous`, read))
    yield rows;
}

/** The documents whose texts have the highest hashes, or all of a corpus that is no larger than the sample. */
export async function* vectorSample(
  snapshot: Snapshot,
  corpus: CorpusSize,
  sample: CorpusSize,
): AsyncGenerator<SourceDocument[]> {
  const hashesFor = ({ documents, tokens }: CorpusSize): number =>
    Math.ceil(2 ** 32 * Math.min(1, documents / corpus.documents, tokens / corpus.tokens));
  const [lowest, step] = [2 ** 32 - hashesFor(sample), hashesFor(SLICE_SIZE)];
  for (let end = 2 ** 32; end > lowest; end -= step) {
    const range = sql`hash >= ${Math.max(lowest, end - step)} AND hash <= ${end - 1}`;
    const documents = await readByHash(snapshot, sql`${range} AND ${snapshot.live}`);
    // Labels may repeat between loaders, and a repeated id would replace its document.
    yield documents.map((document, at) => ({
      ...document,
      id: `${end} ${at}`,
      place: { file: document.id },
    }));
  }
}

/** The first `limit`, by falling hash, of the documents that `candidates` gives as hash, id and row. */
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
    documents.push(...(await readByHash(snapshot, sql`row IN (${chunk.map(({ row }) => row)})`)));
  return documents;
}

async function readByHash(snapshot: Snapshot, condition: Sql): Promise<StoredDocument[]> {
  const found = await snapshot.select(
    sql`SELECT hash, id, text, extras FROM documents WHERE ${condition}`,
    (row) => ({
      hash: row.uint32(),
      ...readDocument(row),
    }),
  );
  return found.sort(byHash).map(({ hash, ...document }) => document);
}

function byHash(a: { hash: number; id: string }, b: { hash: number; id: string }): number {
  return b.hash - a.hash || compareText(a.id, b.id);
}
