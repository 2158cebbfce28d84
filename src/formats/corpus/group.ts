/** Joins the rows of each group, wherever they lie in the input, while holding none of their text in memory. */

import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Place } from "../../errors.js";
import { listed, quoted } from "../../wording.js";
import { LIMITS, overLimit } from "../limits.js";
import type { CorpusRecord, SourceDocument } from "../records.js";
import type { CorpusOptions } from "./options.js";

interface Group {
  place: Place;
  characters: number;
  /** The start and the length of each row in the spool. */
  spans: number[];
}

type SpooledRow = Pick<SourceDocument, "text" | "columns">;

const BATCH_CHARACTERS = 2 ** 20;
export const BETWEEN_VALUES: string = " | ";

export async function* groupRows(
  batches: AsyncIterable<CorpusRecord[]>,
  options: CorpusOptions,
): AsyncGenerator<CorpusRecord[]> {
  const spool = openSpool();
  try {
    const differing = new Set<string>();
    let batch: SourceDocument[] = [];
    let characters = 0;
    for (const [id, group] of await spoolRows(batches, spool)) {
      batch.push(joinRows(id, group.place, readRows(group, spool), differing));
      characters += group.characters;
      if (characters < BATCH_CHARACTERS) continue;
      yield batch;
      await nextTurn();
      batch = [];
      characters = 0;
    }
    if (batch.length > 0) yield batch;
    if (differing.size > 0) {
      const names = listed([...differing].map(quoted), "and");
      options.onWarning?.(
        `Rows of one group differ in ${names}. The group keeps every value, joined by "${BETWEEN_VALUES}".`,
      );
    }
  } finally {
    closeSync(spool);
  }
}

/** The file has no name from the start, so the text is gone however the process ends. */
function openSpool(): number {
  const folder = mkdtempSync(join(tmpdir(), "medsem-"));
  const spool = openSync(join(folder, "rows"), "w+", 0o600);
  rmSync(folder, { recursive: true });
  return spool;
}

async function spoolRows(batches: AsyncIterable<CorpusRecord[]>, spool: number): Promise<Map<string, Group>> {
  const groups = new Map<string, Group>();
  let size = 0;
  for await (const batch of batches) {
    const rows: Buffer[] = [];
    // Only formats with columns can be grouped, and they give each row its group as an id.
    for (const { id, text, columns, place } of batch as Required<SourceDocument>[]) {
      const group = groups.get(id) ?? { place, characters: -1, spans: [] };
      groups.set(id, group);
      group.characters += text.length + 1;
      if (group.characters > LIMITS.documentCharacters) {
        throw overLimit(
          `The group ${quoted(id)}`,
          LIMITS.documentCharacters,
          "characters",
          "Group by a finer column.",
          place,
        );
      }
      const row = Buffer.from(JSON.stringify({ text, columns }));
      group.spans.push(size, row.length);
      size += row.length;
      rows.push(row);
    }
    writeFileSync(spool, Buffer.concat(rows));
  }
  return groups;
}

function readRows({ spans }: Group, spool: number): SpooledRow[] {
  const rows: SpooledRow[] = [];
  for (let index = 0; index < spans.length; index += 2) {
    const bytes = Buffer.allocUnsafe(spans[index + 1]);
    readSync(spool, bytes, 0, bytes.length, spans[index]);
    rows.push(JSON.parse(bytes.toString()));
  }
  return rows;
}

function joinRows(id: string, place: Place, rows: SpooledRow[], differing: Set<string>): SourceDocument {
  const text = rows
    .map((row) => row.text)
    .filter(Boolean)
    .join("\n");
  const columns = Object.keys(rows[0].columns ?? {}).map((name) => {
    const values = new Set(rows.map((row) => row.columns?.[name]).filter(Boolean));
    if (values.size > 1) differing.add(name);
    return [name, [...values].join(BETWEEN_VALUES)];
  });
  return {
    id,
    text,
    place,
    grouped: true,
    ...(columns.length > 0 && { columns: Object.fromEntries(columns) }),
  };
}
