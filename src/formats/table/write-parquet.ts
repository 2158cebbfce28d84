/** A table as Parquet, one row group at a time. */

import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Column, TableParts } from "./parts.js";
import type { Cell } from "./write.js";

/** A row group ends at this many rows, or this many cells that are not blank. */
const GROUP = { rows: 100_000, cells: 1_000_000 };

const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;
const TYPES: Readonly<Record<Column["type"], Partial<SchemaElement>>> = {
  text: TEXT,
  kept: TEXT,
  integer: { type: "INT32" },
  number: { type: "DOUBLE" },
  date: { type: "INT32", converted_type: "DATE" },
};

export async function* parquetBytes(table: TableParts): AsyncGenerator<Uint8Array> {
  const writer = new ByteWriter();
  let file: { parquet: ParquetWriter; group: RowGroup } | undefined;
  const takeBytes = (): Uint8Array => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  for await (const { columns, rows } of table) {
    file ??= {
      parquet: new ParquetWriter({ writer, schema: schemaOf(columns) }),
      group: new RowGroup(columns),
    };
    for (const row of rows) file.group.add(row);
    if (!file.group.isFull) continue;
    file.group.writeTo(file.parquet);
    file.group = new RowGroup(columns);
    yield takeBytes();
  }
  if (!file) return;
  file.group.writeTo(file.parquet);
  file.parquet.finish();
  yield takeBytes();
}

function schemaOf(columns: readonly Column[]): SchemaElement[] {
  return [
    { name: "root", num_children: columns.length },
    ...columns.map(
      ({ name, type }): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...TYPES[type] }),
    ),
  ];
}

/**
 * Holds rows without their blank cells. The file's footer lists every column of every group, so a table of thousands
 * of counts, nearly all 0, must have few groups, and these must not be held in full.
 */
class RowGroup {
  readonly #columns: (Column & { blank: Cell; rows: number[]; cells: Cell[] })[];
  #rows = 0;
  #cells = 0;

  constructor(columns: readonly Column[]) {
    this.#columns = columns.map(({ name, type }) => ({
      name,
      type,
      blank: type === "integer" ? 0 : null,
      rows: [],
      cells: [],
    }));
  }

  get isFull(): boolean {
    return this.#rows >= GROUP.rows || this.#cells >= GROUP.cells;
  }

  add(row: readonly Cell[]): void {
    for (let at = 0; at < row.length; at++) {
      const column = this.#columns[at];
      if (row[at] === column.blank) continue;
      column.rows.push(this.#rows);
      column.cells.push(row[at] ?? null);
      this.#cells++;
    }
    this.#rows++;
  }

  writeTo(parquet: ParquetWriter): void {
    const size = this.#rows;
    const columnData = this.#columns.map(({ name, type, blank, rows, cells }) => ({
      name,
      // The writer takes one column at a time.
      get data(): (Cell | Date)[] {
        const data = new Array<Cell | Date>(size).fill(blank);
        for (const [at, cell] of cells.entries())
          data[rows[at]] = type === "date" && cell !== null ? new Date(cell as string) : cell;
        return data;
      },
    }));
    if (size > 0) parquet.write({ columnData, rowGroupSize: size });
  }
}
