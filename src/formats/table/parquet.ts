import { once } from "node:events";
import { Worker } from "node:worker_threads";
import {
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetSchema,
  type SchemaTree,
} from "hyparquet";
import { builtFile } from "../../package.js";
import { badInput } from "../input/bad-records.js";
import { type Input, wholeBytes } from "../input/open.js";
import { columnKey } from "./columns.js";
import type { Grid, Row } from "./grid.js";
import type { ParquetJob } from "./parquet-worker.js";

const BATCH_ROWS = 2000;
const LEAST_WAIT_SECONDS = 15;
const SLOWEST_BYTES_PER_SECOND = 2 ** 17;

/**
 * Reads a row group at a time. Without `allColumns`, those that are not among `names` are left empty.
 * A name such as `code.text` makes a column of a nested field.
 */
export async function openParquet(
  input: Input,
  { names, allColumns }: { names: readonly string[]; allColumns?: boolean },
): Promise<Grid> {
  const damaged = (error: Error): never => {
    const message = `This Parquet file cannot be read (${error.message}). Export it again, or as CSV.`;
    throw badInput(message, { file: input.file });
  };
  const content =
    input.path ??
    new Uint8Array(await wholeBytes(input, "Name the Parquet file itself, not gzipped.")).buffer;
  const { metadata, schema, bytes } = await readFooter(content).catch(damaged);
  const stored = schema.children.map(({ element }) => element.name);
  const keys = new Set(names.map(columnKey));
  const nested = [...new Set(names)].flatMap((name) => {
    const [column, ...steps] = name.split(/[.[\]]+/).filter((step) => !/^\d*$/.test(step));
    const node = schema.children[stored.indexOf(column)];
    const isField = node && steps.length > 0 && holds(node, steps) && !stored.includes(name);
    return isField ? [{ name, column, path: name.slice(column.length) }] : [];
  });
  const all = [...stored.map((name) => ({ name, column: name, path: "" })), ...nested];
  const wanted = all.filter(({ name }) => allColumns || keys.has(columnKey(name)));
  const places = all.map((cell) => wanted.indexOf(cell));
  async function* rows(): AsyncGenerator<Row[]> {
    const workerData: ParquetJob = { content, metadata, cells: wanted };
    const worker = new Worker(builtFile("formats/table/parquet-worker.js"), { workerData, execArgv: [] });
    try {
      let rowStart = 0;
      for (const group of metadata.row_groups) {
        const rowEnd = rowStart + Number(group.num_rows);
        const records = await decode(worker, [rowStart, rowEnd], bytes).catch(damaged);
        for (let start = 0; start < records.length; start += BATCH_ROWS) {
          yield records.slice(start, start + BATCH_ROWS).map((record, index) => ({
            line: rowStart + start + index + 1,
            cells: places.map((place) => record[place] ?? ""),
          }));
        }
        rowStart = rowEnd;
      }
    } finally {
      await worker.terminate();
    }
  }
  return { sample: [], columns: all.map(({ name }) => name), rows };
}

/** Whether these fields lie one inside another in a column. Lists add levels between them. */
function holds({ children }: SchemaTree, steps: readonly string[]): boolean {
  return (
    steps.length === 0 ||
    children.some((child) => holds(child, child.element.name === steps[0] ? steps.slice(1) : steps))
  );
}

async function readFooter(
  content: ParquetJob["content"],
): Promise<{ metadata: FileMetaData; schema: SchemaTree; bytes: number }> {
  const file = typeof content === "string" ? await asyncBufferFromFile(content) : content;
  const metadata = await parquetMetadataAsync(file);
  return { metadata, schema: parquetSchema(metadata), bytes: file.byteLength };
}

/** A damaged page can send the library into an endless loop, which only a thread of its own lets us leave. */
async function decode(worker: Worker, range: [number, number], fileBytes: number): Promise<string[][]> {
  const stuck = new AbortController();
  let secondsLeft = LEAST_WAIT_SECONDS + fileBytes / SLOWEST_BYTES_PER_SECOND;
  // Counting ticks leaves out any time for which the process was suspended.
  const clock = setInterval(() => --secondsLeft < 0 && stuck.abort(), 1000);
  try {
    worker.postMessage(range);
    const [records] = await once(worker, "message", { signal: stuck.signal });
    return records;
  } catch (error) {
    throw stuck.signal.aborted ? new Error("a page is damaged") : error;
  } finally {
    clearInterval(clock);
  }
}
