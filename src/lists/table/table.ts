/** The table that a list makes of documents. */

import type { Documents } from "../../documents/inputs.js";
import { MedsemError } from "../../errors.js";
import type { TableParts } from "../../formats/table/parts.js";
import type { Model } from "../../model/model.js";
import { oneOf } from "../../options.js";
import type { OmopOptions } from "../../queries/mention-columns.js";
import { tabulate } from "../../reports/table-layout.js";
import type { ListSource } from "../list.js";
import { type Matching, type MatchOptions, match } from "../match/match.js";
import type { MatchSummary } from "../match/tally.js";
import { hasWindow } from "../match/window.js";
import { documentLayout, mentionLayout, patternLayout } from "./columns.js";
import { documentRows, mentionRows, patternRows } from "./rows.js";

export const TABLE_ROWS = ["mention", "document", "pattern"] as const;

export interface TableOptions extends MatchOptions, OmopOptions {
  /** What a row is. `mention` by default. */
  by?: (typeof TABLE_ROWS)[number];
}

/** Its parts are made as they are taken, and only once. `saveTable` and `encodeTable` take it. */
export interface MatchTable extends TableParts {
  /** What each category and each pattern has found in the parts taken so far. */
  summary(): MatchSummary;
}

/**
 * The table of `medsem patterns match`: one row for each mention, document or pattern.
 *
 * @example
 * const table = await matchTable(study, ["notes.csv"], { by: "document", groupBy: "patient", dateColumn: "date" });
 * await saveTable(table, "patients.xlsx");
 */
export async function matchTable(
  list: ListSource,
  documents: Documents | Model,
  options: TableOptions = {},
): Promise<MatchTable> {
  const matching = await matchForTable(list, documents, options);
  const { by = "mention", onWarning } = options;
  const parts =
    by === "mention"
      ? tabulate(mentionRows(matching), () => mentionLayout(matching.shape(), options), onWarning)
      : by === "document"
        ? tabulate(
            documentRows(matching),
            () => documentLayout(matching.shape(), hasWindow(options)),
            onWarning,
          )
        : tabulate(patternRows(matching), () => patternLayout(matching.summary()), onWarning);
  return { [Symbol.asyncIterator]: () => parts, summary: matching.summary };
}

/** Matches with no more work than these rows need. */
export function matchForTable(
  list: ListSource,
  documents: Documents | Model,
  options: TableOptions,
): Promise<Matching> {
  const by = oneOf("by", options.by ?? "mention", TABLE_ROWS);
  if (options.omop && by !== "mention")
    throw new MedsemError("bad-option", "A row of NOTE_NLP is a mention. Leave out either --omop or --by.");
  return match(list, documents, {
    ...options,
    keepAllColumns: by === "document",
    countsOnly: by !== "mention",
  });
}
