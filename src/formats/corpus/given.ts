/** Reads the documents that a program passes in, by the rules for a file's JSON records. */

import type { Place } from "../../errors.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import type { Row } from "../records.js";
import { ObjectRows } from "./objects.js";
import type { CorpusOptions } from "./options.js";

/** A document that a program passes in. The options for columns may name any of its fields, or of its `columns`. */
export interface TextDocument {
  id?: string;
  text: string;
  /** Carried through: all of them, or those that `keepColumns` names. */
  columns?: Record<string, string>;
}

export const TEXTS_ADVICE: string = "A program gives each text as an object, such as { text }.";

/** A document's "line" is its number, from 1. */
export async function* readGiven(
  batches: AsyncIterable<readonly TextDocument[]>,
  file: string,
  bad: BadRecords,
  options: CorpusOptions,
): AsyncGenerator<Row[]> {
  // A program's `id` is meant as the document's, whichever column a model's files had for it.
  const remembered = options.remembered && { ...options.remembered, idColumn: undefined };
  const objects = new ObjectRows({ ...options, remembered, keepAllColumns: false });
  function toRow(given: TextDocument, place: Place): Row {
    if (typeof given !== "object" || given === null)
      throw badInput(`This is no document. ${TEXTS_ADVICE}`, place);
    const { columns, id, text, ...others } = given;
    const row = objects.toRow({ ...columns, ...others, ...(text !== undefined && { text }), id }, place);
    const carried = Object.entries(options.keepColumns ? {} : (columns ?? {})).filter(
      ([name]) => name !== options.groupBy && name !== options.orderColumn,
    );
    if (carried.length > 0) row.columns = { ...row.columns, ...Object.fromEntries(carried) };
    return row;
  }
  let line = 0;
  for await (const batch of batches) {
    const rows: Row[] = [];
    for (const given of batch) {
      try {
        rows.push(toRow(given, { file, line: ++line }));
      } catch (error) {
        bad.add(error);
      }
    }
    yield rows;
  }
  objects.finish(file);
}
