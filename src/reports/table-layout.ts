/** From a stream of records to the parts of a table, with the user's own columns among ours. */

import type { Warn } from "../errors.js";
import type { Column, TablePart } from "../formats/table/parts.js";
import type { Cell } from "../formats/table/write.js";
import { quoted } from "../wording.js";

export interface Layout<T> {
  /** The columns before and after the user's own. */
  before: readonly Column[];
  after: readonly Column[];
  /** One for each of those columns. */
  cells(record: T): Cell[];
  /** Leaves the user's own columns out. */
  closed?: boolean;
}

/** A column, and how a record fills it. */
export type Field<T> = readonly [name: string, type: Column["type"], cell: (record: T) => Cell];

export interface HasColumns {
  columns?: Record<string, string>;
}

const PART_ROWS = 1000;
const PART_CELLS = 500_000;

export function layoutOf<T>(before: readonly Field<T>[], after: readonly Field<T>[] = []): Layout<T> {
  const columnsOf = (fields: readonly Field<T>[]): Column[] => fields.map(([name, type]) => ({ name, type }));
  const fills = [...before, ...after].map(([, , cell]) => cell);
  return {
    before: columnsOf(before),
    after: columnsOf(after),
    cells: (record) => fills.map((fill) => fill(record)),
  };
}

/** Regroups records into batches of at least `size`, but for the last. */
export async function* inBatchesOf<T>(
  size: number,
  groups: AsyncIterable<readonly T[]>,
): AsyncGenerator<T[]> {
  let batch: T[] = [];
  for await (const records of groups) {
    for (const record of records) {
      if (batch.push(record) < size) continue;
      yield batch;
      batch = [];
    }
  }
  if (batch.length > 0) yield batch;
}

/** The user's columns are those of the first thousand records. `layoutOf` is called once those have come. */
export async function* tabulate<T extends HasColumns>(
  groups: AsyncIterable<readonly T[]>,
  layoutOf: () => Layout<T>,
  onWarning?: Warn,
): AsyncGenerator<TablePart> {
  let table: { layout: Layout<T>; own: string[]; columns: Column[] } | undefined;
  const seen = new Set<string>();
  const begin = (): NonNullable<typeof table> => {
    const layout = layoutOf();
    const own = layout.closed ? [] : [...seen];
    const columns = [
      ...layout.before,
      ...own.map((name): Column => ({ name, type: "kept" })),
      ...layout.after,
    ];
    return { layout, own, columns: distinct(columns, onWarning) };
  };
  for await (const batch of inBatchesOf(PART_ROWS, groups)) {
    for (const record of batch) {
      for (const name in record.columns) {
        if (table && !table.layout.closed && !seen.has(name))
          onWarning?.(
            `The column ${quoted(name)} is left out, since the first rows lack it. Name it with --keep-columns.`,
          );
        seen.add(name);
      }
    }
    table ??= begin();
    const { layout, own, columns } = table;
    const rowOf = (record: T): Cell[] => {
      const cells = layout.cells(record);
      if (own.length > 0)
        cells.splice(layout.before.length, 0, ...own.map((name) => record.columns?.[name] ?? ""));
      return cells;
    };
    const step = Math.ceil(PART_CELLS / columns.length);
    for (let at = 0; at < batch.length; at += step)
      yield { columns, rows: batch.slice(at, at + step).map(rowOf) };
  }
  if (!table) yield { columns: begin().columns, rows: [] };
}

/** R and pandas rename a repeated column without a word. */
function distinct(columns: readonly Column[], onWarning: Warn | undefined): Column[] {
  const taken = new Set<string>();
  return columns.map(({ name, type }) => {
    let unique = name;
    for (let suffix = 2; taken.has(unique); suffix++) unique = `${name}_${suffix}`;
    if (unique !== name)
      onWarning?.(`Two columns are named ${quoted(name)}. The later is written as ${quoted(unique)}.`);
    taken.add(unique);
    return { name: unique, type };
  });
}
