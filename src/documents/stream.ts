/** Documents for a job that stores none of them, and so cannot take one back once it has been given. */

import type { Deletion, Document, Row } from "../formats/records.js";
import { inBatches } from "./batches.js";
import { type Documents, type InputOptions, readDocumentBatches } from "./inputs.js";
import { SeenIds } from "./seen-ids.js";
import { Spool } from "./spool.js";

/** A document as it was read, with the id that it would have in a model. */
export interface ReadDocument extends Document {
  id: string;
}

/** The documents that a model of this input would hold, one by one. */
export async function* streamDocuments(
  documents: Documents,
  options: InputOptions,
): AsyncGenerator<ReadDocument> {
  for await (const rows of withoutRevised(
    readDocumentBatches(documents, { ...options, recentIdsOnly: true }),
  )) {
    for (const { place, grouped, revisesNotes, continuedNotes, anonymous, version, ...document } of rows) {
      options.signal?.throwIfAborted();
      yield document as ReadDocument;
    }
  }
}

/** From the first record that a later one may revise or delete, as in PubMed's files, all wait for the end of the input. */
async function* withoutRevised(batches: AsyncIterable<(Row | Deletion)[]>): AsyncGenerator<Row[]> {
  const waiting = new Spool();
  const seen = new SeenIds(false);
  /** For each id that came again, the number of the row that stands, or -1 if it was deleted. */
  const standing = new Map<string, number>();
  function* standingRows(): Generator<Row> {
    for (let number = 0; number < waiting.size; number++) {
      const row = waiting.at(number);
      if ((standing.get(row.id as string) ?? number) === number) yield row;
    }
  }
  try {
    for await (const batch of batches) {
      if (waiting.size === 0 && batch.every(({ version }) => version === undefined)) {
        yield batch as Row[];
        continue;
      }
      const rows: Row[] = [];
      for (const record of batch) {
        const id = "text" in record ? (record.id as string) : record.deletedId;
        const number = "text" in record ? waiting.size + rows.push(record) - 1 : -1;
        if (record.version !== undefined && seen.findOrAdd(id, 0, 1)) standing.set(id, number);
      }
      waiting.add(rows);
    }
    yield* inBatches(standingRows(), ({ text }) => text.length);
  } finally {
    waiting.close();
  }
}
