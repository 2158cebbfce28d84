import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { badInput } from "../input/bad-records.js";
import { type Input, wholeBytes } from "../input/open.js";
import { columnKey } from "./columns.js";
import { cellText, type Grid, type Row } from "./grid.js";

const BATCH_ROWS = 2000;

/** Reads a row group at a time, and only the columns among `names`, if given: the others are left empty. */
export async function openParquet(input: Input, names?: readonly string[]): Promise<Grid> {
  const damaged = (error: Error): never => {
    const message = `This Parquet file cannot be read (${error.message}). Export it again, or as CSV.`;
    throw badInput(message, { file: input.file });
  };
  const file = await randomAccess(input);
  const { metadata, columns } = await readFooter(file).catch(damaged);
  const keys = new Set((names ?? columns).map(columnKey));
  const wanted = columns.filter((name) => keys.has(columnKey(name)));
  async function* rows(): AsyncGenerator<Row[]> {
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      const records = await parquetReadObjects({
        file,
        metadata,
        compressors,
        columns: wanted,
        rowStart,
        rowEnd,
      }).catch(damaged);
      for (let start = 0; start < records.length; start += BATCH_ROWS) {
        yield records.slice(start, start + BATCH_ROWS).map((record, index) => ({
          line: rowStart + start + index + 1,
          cells: columns.map((name) => cellText(record[name])),
        }));
      }
      rowStart = rowEnd;
    }
  }
  return { sample: [], columns, rows };
}

async function readFooter(file: AsyncBuffer): Promise<{ metadata: FileMetaData; columns: string[] }> {
  const metadata = await parquetMetadataAsync(file);
  return { metadata, columns: parquetSchema(metadata).children.map((child) => child.element.name) };
}

async function randomAccess(input: Input): Promise<AsyncBuffer> {
  if (input.path !== undefined) return asyncBufferFromFile(input.path);
  return new Uint8Array(await wholeBytes(input, "Name the Parquet file itself, not gzipped.")).buffer;
}
