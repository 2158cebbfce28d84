/** A table as Parquet, one row group at a time. */

import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Column, TableParts } from "./parts.js";
import type { Cell } from "./write.js";

const GROUP_CELLS = 1_000_000;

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
  let file: { columns: readonly Column[]; parquet: ParquetWriter } | undefined;
  let group: Cell[][] = [];
  const takeBytes = (): Uint8Array => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  for await (const { columns, rows } of table) {
    file ??= { columns, parquet: new ParquetWriter({ writer, schema: schemaOf(columns) }) };
    for (const row of rows) group.push(row);
    if (group.length * columns.length < GROUP_CELLS) continue;
    writeGroup(file.parquet, columns, group);
    group = [];
    yield takeBytes();
  }
  if (!file) return;
  if (group.length > 0) writeGroup(file.parquet, file.columns, group);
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

function writeGroup(parquet: ParquetWriter, columns: readonly Column[], rows: readonly Cell[][]): void {
  const columnData = columns.map(({ name, type }, at) => ({
    name,
    data: rows.map(({ [at]: cell = null }) =>
      type === "date" && cell !== null ? new Date(cell as string) : cell,
    ),
  }));
  parquet.write({ columnData, rowGroupSize: rows.length });
}
