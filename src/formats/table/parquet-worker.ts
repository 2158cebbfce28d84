/** Decodes the row groups that `openParquet` asks for. */

import { parentPort, workerData } from "node:worker_threads";
import { asyncBufferFromFile, type FileMetaData, parquetReadObjects, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { withRawDecimals, writtenOut } from "./parquet-values.js";
import { cellText, nestedValue } from "./values.js";

export interface ParquetJob {
  /** The file's path, or its bytes. */
  content: string | ArrayBuffer;
  metadata: FileMetaData;
  /** The cells that are wanted: each is a column, or a field at some path inside it. */
  cells: { column: string; path: string }[];
}

const { content, metadata, cells }: ParquetJob = workerData;
const file = typeof content === "string" ? await asyncBufferFromFile(content) : content;
const { children } = parquetSchema(metadata);
const nodes = cells.map(({ column }) => children.find(({ element }) => element.name === column));
const columns = [...new Set(cells.map(({ column }) => column))];
const options = { file, metadata: withRawDecimals(metadata), compressors, columns, utf8: false };

parentPort?.on("message", async ([rowStart, rowEnd]: [number, number]) => {
  const records = await parquetReadObjects({ ...options, rowStart, rowEnd });
  const textsOf = (record: Record<string, unknown>) =>
    cells.map(({ column, path }, index) => {
      const value = writtenOut(record[column], nodes[index]);
      return cellText(path ? nestedValue(value, path) : value);
    });
  parentPort?.postMessage(records.map(textsOf));
});
