import { labelled, type SegmentDocument } from "../model/stored/segment.js";
import { type Documents, type InputOptions, readDocumentBatches } from "./inputs.js";

/** The documents one by one, each with an id, for a job that stores none of them. */
export async function* streamDocuments(
  documents: Documents,
  options: InputOptions,
): AsyncGenerator<SegmentDocument> {
  let warned = false;
  for await (const records of readDocumentBatches(documents, { ...options, recentIdsOnly: true })) {
    for (const record of records) {
      if ("text" in record) yield labelled(record);
      else if (!warned)
        options.onWarning?.(`${record.place.file}: Deletions apply only to a model, and are passed over.`);
      warned ||= !("text" in record);
    }
  }
}
