import type { Document, Row } from "../formats/records.js";
import { type Documents, type InputOptions, readDocumentBatches } from "./inputs.js";

/** A document as it was read, with the id that it would have in a model. */
export interface ReadDocument extends Document {
  id: string;
}

/** The documents one by one, for a job that stores none of them. */
export async function* streamDocuments(
  documents: Documents,
  options: InputOptions,
): AsyncGenerator<ReadDocument> {
  let warned = false;
  for await (const records of readDocumentBatches(documents, { ...options, recentIdsOnly: true })) {
    for (const record of records) {
      options.signal?.throwIfAborted();
      if ("text" in record) {
        const { place, grouped, revisesNotes, anonymous, version, ...document } = record as Row;
        yield document as ReadDocument;
      } else if (!warned) {
        options.onWarning?.(`${record.place.file}: Deletions apply only to a model, and are passed over.`);
        warned = true;
      }
    }
  }
}
