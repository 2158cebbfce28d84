import { inflateRawSync, type Zlib } from "node:zlib";
import readWorkbook from "read-excel-file/node";
import { MedsemError, systemCode } from "../../errors.js";
import { counted, quoted } from "../../wording.js";
import { badInput, type ReadOptions } from "../input/bad-records.js";
import { type Input, wholeBytes } from "../input/open.js";
import { LIMITS, overLimit } from "../limits.js";
import { type Grid, SAMPLE_ROWS } from "./grid.js";
import { findHeader } from "./header.js";
import { cellText } from "./values.js";

const ADVICE = "Save the sheet as CSV.";

/** The first of the sheets that show the most of the expected column names. */
export async function openWorkbook(
  input: Input,
  { names, onWarning }: ReadOptions & { names: readonly string[] },
): Promise<Grid> {
  const { file } = input;
  const sheets = (await readSheets(await wholeBytes(input, ADVICE), file))
    .map(({ sheet, data }) => {
      const rows = data.map((cells, index) => ({ line: index + 1, cells: cells.map(cellText) }));
      const sample = rows.slice(0, SAMPLE_ROWS);
      return { sheet, rows, sample, known: findHeader(sample, names)?.known ?? -1 };
    })
    .filter(({ known }) => known >= 0)
    .sort((a, b) => b.known - a.known);
  if (sheets.length === 0) throw badInput("The workbook is empty.", { file });
  const [{ sheet, rows, sample, known }, ...others] = sheets;
  const alike = others.filter((other) => other.known === known);
  if (alike.length > 0) {
    onWarning?.(
      `${file}: Read the sheet ${quoted(sheet)} and left out ${counted(alike.length, "other")}, such as ${quoted(alike[0].sheet)}. Save each as a file of its own.`,
    );
  }
  return { sample, rows: () => [rows] };
}

async function readSheets(bytes: Buffer, file: string): Promise<{ sheet: string; data: unknown[][] }[]> {
  try {
    checkSize(bytes, file);
    return await readWorkbook(bytes, { trim: false });
  } catch (error) {
    if (error instanceof MedsemError) throw error;
    if (systemCode(error) === "ERR_BUFFER_TOO_LARGE")
      throw overLimit("The unpacked workbook", LIMITS.wholeFileBytes, "bytes", ADVICE, { file });
    throw badInput("This is not a whole .xlsx workbook. Save it again, or as CSV.", { file });
  }
}

/** The library unpacks without bound, and fills every gap up to a sheet's farthest cell. */
function checkSize(zip: Buffer, file: string): void {
  let cells = 0;
  for (const part of unzipped(zip)) {
    cells += spannedCells(part.toString("latin1"));
    if (cells > LIMITS.workbookCells) {
      const advice = `Delete stray cells far from the table. ${ADVICE}`;
      throw overLimit("The workbook", LIMITS.workbookCells, "cells", advice, { file });
    }
  }
}

const ZIP_ENTRY = { mark: "PK\x03\x04", method: 8, size: 18, nameLength: 26, extraLength: 28, name: 30 };

function* unzipped(zip: Buffer): Generator<Buffer> {
  let room: number = LIMITS.wholeFileBytes;
  for (let at = 0; at >= 0; at = zip.indexOf(ZIP_ENTRY.mark, at)) {
    const field = (offset: number): number => zip.readUInt16LE(at + offset);
    const rest = zip.subarray(
      at + ZIP_ENTRY.name + field(ZIP_ENTRY.nameLength) + field(ZIP_ENTRY.extraLength),
    );
    const { part, packed } =
      field(ZIP_ENTRY.method) === 0
        ? stored(rest, zip.readUInt32LE(at + ZIP_ENTRY.size))
        : inflated(rest, room);
    room -= part.length;
    at = zip.length - rest.length + packed;
    yield part;
  }
}

type Unpacked = { part: Buffer; packed: number };

function stored(bytes: Buffer, size: number): Unpacked {
  return { part: bytes.subarray(0, size), packed: size };
}

function inflated(bytes: Buffer, room: number): Unpacked {
  const options = { info: true, maxOutputLength: Math.max(room, 1) };
  const { buffer, engine } = inflateRawSync(bytes, options) as unknown as { buffer: Buffer; engine: Zlib };
  return { part: buffer, packed: engine.bytesWritten };
}

/** A cell that is only formatted closes itself, and does not count. */
const FILLED_CELL = /<(?:\w+:)?c\s[^<>]{0,200}?\br="([A-Z]+)(\d+)"[^<>/]{0,200}>(?!<\/)/g;

function spannedCells(xml: string): number {
  let rows = 0;
  let columns = 0;
  for (const [, letters, row] of xml.matchAll(FILLED_CELL)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}
