/** SNOMED CT in RF2: terms from the descriptions, and from the files beside them, which concepts are active and their parents. */

import { basename } from "node:path";
import type { BadRecords } from "../input/bad-records.js";
import { detached } from "../input/detached.js";
import { checkId } from "../table/ids.js";
import type { Table } from "../table/read.js";
import type { DictionaryEntry, DictionaryRecord } from "./entry.js";
import { type DictionaryOptions, filterOf } from "./options.js";
import { filesBeside, readCells } from "./releases.js";

export const DESCRIPTION_COLUMNS: readonly string[] = [
  "id",
  "effectiveTime",
  "active",
  "conceptId",
  "typeId",
  "term",
];

const FULLY_SPECIFIED_NAME = "900000000000003001";
const TEXT_DEFINITION = "900000000000550004";
const IS_A = "116680003";
const SEMANTIC_TAG = /^(.+) \(([^()]+)\)$/;
/** "COPD - Chronic obstructive pulmonary disease". */
const ABBREVIATED = /^([A-Z][A-Za-z\d]*[A-Z\d]) - (.+)$/;
const BATCH = 10_000;

/** A Full release has a row for each version of a component. The latest stands, if it is active. */
class LatestRows<Value> {
  readonly #rows = new Map<string, { time: number; value: Value | undefined }>();

  add([id, effectiveTime, active]: readonly string[], value: Value): void {
    // Unpublished rows have no date.
    const time = Number(effectiveTime.replace(/\D/g, "")) || Infinity;
    if (time >= (this.#rows.get(id)?.time ?? 0))
      this.#rows.set(detached(id), { time, value: /^(1|true)$/i.test(active) ? value : undefined });
  }

  isInactive(id: string): boolean {
    return this.#rows.has(id) && this.#rows.get(id)?.value === undefined;
  }

  *active(): Generator<Value> {
    for (const { value } of this.#rows.values()) if (value !== undefined) yield value;
  }
}

export async function* readSnomed(
  table: Table,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryRecord[]> {
  const { file } = table.place;
  const columns = DESCRIPTION_COLUMNS.map((name) => table.require([name]));
  const descriptions = new LatestRows<DictionaryEntry>();
  for await (const rows of table.batches(columns, bad)) {
    for (const { line, cells } of rows) {
      const row = columns.map((column) => cells[column].trim());
      const [id, , , concept, typeId, term] = row;
      for (const one of [id, concept, typeId]) checkId(one, { file, line });
      if (typeId !== TEXT_DEFINITION && term)
        descriptions.add(row, entryOf(detached(concept), typeId, detached(term)));
    }
  }
  // A retired concept keeps its descriptions active.
  const concepts = new LatestRows<true>();
  for await (const rows of cellsBeside(file, "Concept", [], options))
    for (const row of rows) concepts.add(row, true);
  const wanted = filterOf(options.types);
  const chosen = new Set<string>();
  for (const { id, types } of descriptions.active())
    if (wanted(types) && !concepts.isInactive(id)) chosen.add(id);
  const batch: DictionaryRecord[] = [];
  for (const entry of descriptions.active()) {
    if (!chosen.has(entry.id)) continue;
    const [, ...parts] = ABBREVIATED.exec(entry.term) ?? [];
    batch.push(entry, ...parts.map((term) => ({ id: entry.id, term })));
    if (batch.length >= BATCH) yield batch.splice(0);
  }
  yield batch;
  const links = new LatestRows<DictionaryRecord>();
  for await (const rows of cellsBeside(
    file,
    "Relationship",
    ["sourceId", "destinationId", "typeId"],
    options,
  ))
    for (const row of rows)
      if (row[5] === IS_A) links.add(row, { id: detached(row[3]), parent: detached(row[4]) });
  yield [...links.active()];
}

function entryOf(id: string, typeId: string, term: string): DictionaryEntry {
  if (typeId !== FULLY_SPECIFIED_NAME) return { id, term };
  const tagged = SEMANTIC_TAG.exec(term);
  return tagged
    ? { id, term: tagged[1], types: [tagged[2]], preferred: true }
    : { id, term, preferred: true };
}

/** Each row has its id, date and whether it is active, and then the cells of `columns`. */
async function* cellsBeside(
  file: string,
  kind: string,
  columns: readonly string[],
  options: DictionaryOptions,
): AsyncGenerator<string[][]> {
  const view = /Snapshot|Full|Delta/.exec(basename(file))?.[0] ?? "";
  for (const path of await filesBeside(file, new RegExp(`^x?sct2_${kind}(?=[_.]).*${view}`, "i")))
    yield* readCells(path, ["id", "effectiveTime", "active", ...columns], options);
}
