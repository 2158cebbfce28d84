/** The worker tasks of the Table view. Both use the match that the command line and the audit use. */

import { rememberedColumns } from "../../documents/input-record.js";
import { encodeTable, type TableFormat } from "../../formats/table/write-parts.js";
import type { List } from "../../lists/entry.js";
import { categoriesIn } from "../../lists/list.js";
import { match } from "../../lists/match/match.js";
import type { CategoryMatches } from "../../lists/match/matcher.js";
import { matchTable } from "../../lists/table/table.js";
import type { Model } from "../../model/model.js";
import { STATUSES, type Status } from "../../text/context/options.js";
import type { WorkerContext } from "../worker-context.js";

export interface TableJob {
  /** The study's path. */
  study: string;
  status?: Status[];
  from?: string;
  to?: string;
}

export interface Row {
  document: string;
  /** Those with a match. */
  categories: CategoryMatches[];
}

interface Matched {
  documents: number;
  hasDates: boolean;
  /** Of the documents with a match. */
  rows: Row[];
  warnings: string[];
}

/** Turning a page must not read the corpus again. */
const lastMatched = new WeakMap<Model, { key: string; matched: Matched }>();

export const TABLE_TASKS = {
  async tablePage(
    {
      study,
      category,
      skip = 0,
      top = 25,
      ...filters
    }: TableJob & { category?: string; skip?: number; top?: number },
    worker: WorkerContext,
  ) {
    const model = await worker.model();
    const list = await (await worker.study(study)).list();
    const key = JSON.stringify([list, filters]);
    const earlier = lastMatched.get(model);
    const matched = earlier?.key === key ? earlier.matched : await matchAll(list, model, filters);
    lastMatched.set(model, { key, matched });
    for (const warning of matched.warnings) worker.onWarning(warning);
    const rowsOf = (name: string): Row[] =>
      matched.rows.filter(({ categories }) => categories.some((found) => found.category === name));
    const rows = category === undefined ? matched.rows : rowsOf(category);
    return {
      documents: matched.documents,
      groupBy: rememberedColumns(model.manifest.inputs)?.groupBy,
      hasDates: matched.hasDates,
      status: [...(list.rules?.status ?? STATUSES)],
      categories: categoriesIn(list).map((name) => ({ category: name, documents: rowsOf(name).length })),
      found: rows.length,
      rows: rows.slice(skip, skip + top),
    };
  },

  async tableFile(
    { study, format, ...options }: TableJob & { format: TableFormat; by: "document" | "mention" },
    worker: WorkerContext,
  ) {
    const table = await matchTable(await (await worker.study(study)).list(), await worker.model(), options);
    const parts: Buffer[] = [];
    for await (const bytes of encodeTable(table, format)) parts.push(Buffer.from(bytes));
    return { file: Buffer.concat(parts) };
  },
};

async function matchAll(list: List, model: Model, filters: Omit<TableJob, "study">): Promise<Matched> {
  const matched: Omit<Matched, "hasDates"> = { documents: 0, rows: [], warnings: [] };
  const onWarning = (warning: string): void => void matched.warnings.push(warning);
  const matching = await match(list, model, { ...filters, countsOnly: true, onWarning });
  for await (const { document, categories } of matching) {
    matched.documents++;
    if (categories.length > 0) matched.rows.push({ document, categories });
  }
  return { ...matched, hasDates: matching.shape().dated };
}
