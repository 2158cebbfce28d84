/** Decodes the row groups that `openParquet` asks for. */

import { parentPort, workerData } from "node:worker_threads";
import { asyncBufferFromFile, type FileMetaData, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { cellText } from "./values.js";

export interface ParquetJob {
  /** The file's path, or its bytes. */
  content: string | ArrayBuffer;
  metadata: FileMetaData;
  columns: string[];
}

const { content, metadata, columns }: ParquetJob = workerData;
const file = typeof content === "string" ? await asyncBufferFromFile(content) : content;

parentPort?.on("message", async ([rowStart, rowEnd]: [number, number]) => {
  const records = await parquetReadObjects({ file, metadata, compressors, columns, rowStart, rowEnd });
  parentPort?.postMessage(records.map((record) => columns.map((name) => cellText(record[name]))));
});
