/** Reads a workbook: its zip archive, its list of sheets, and which of them holds the table. */

import { posix } from "node:path";
import { unzipSync } from "fflate";
import { MedsemError } from "../../errors.js";
import { counted, quoted } from "../../wording.js";
import { badInput, type ReadOptions } from "../input/bad-records.js";
import { type Input, wholeBytes } from "../input/open.js";
import { UNZIP } from "../input/unreadable.js";
import { LIMITS, overLimit } from "../limits.js";
import { type Grid, SAMPLE_ROWS } from "./grid.js";
import { findHeader } from "./header.js";
import { readElements, readNumberFormats, readSheet, readStrings, type Sheet } from "./xlsx-sheet.js";

const ADVICE = "Save the sheet as CSV.";

/** The first of the visible sheets that show the most of the expected column names. */
export async function openWorkbook(
  input: Input,
  { names, onWarning }: ReadOptions & { names: readonly string[] },
): Promise<Grid> {
  const { file } = input;
  const sheets = visibleSheets(
    await wholeBytes(input, `${ADVICE} If it is a zip archive of other files, unpack it.`),
    file,
  )
    .map((sheet) => ({ ...sheet, known: findHeader(sheet.rows.slice(0, SAMPLE_ROWS), names)?.known ?? -1 }))
    .filter(({ known }) => known >= 0)
    .sort((a, b) => b.known - a.known);
  if (sheets.length === 0)
    throw badInput("The workbook is empty, or its cells are all on hidden sheets.", { file });
  const [{ name, rows, uncalculated, known }, ...others] = sheets;
  const alike = others.filter((other) => other.known === known);
  if (alike.length > 0) {
    onWarning?.(
      `${file}: Read the sheet ${quoted(name)} and left out ${counted(alike.length, "other")}, such as ${quoted(alike[0].name)}. Save each as a file of its own.`,
    );
  }
  if (uncalculated.length > 0) {
    onWarning?.(
      `${file}: No value is stored for ${counted(uncalculated.length, "formula")}, such as that in ${uncalculated[0]}, so the cell is read as empty. Open the workbook in a spreadsheet program and save it.`,
    );
  }
  return { sample: rows.slice(0, SAMPLE_ROWS), rows: () => [rows] };
}

function visibleSheets(zip: Buffer, file: string): (Sheet & { name: string })[] {
  try {
    const parts = unzipped(zip, file);
    const [workbookPath] = linksOf(parts, "")
      .filter(({ type }) => type === "officeDocument")
      .map(({ path }) => path);
    const workbook = parts[workbookPath];
    const links = linksOf(parts, workbookPath);
    const linked = (wanted: string) => parts[links.find(({ type }) => type === wanted)?.path ?? ""];
    const book = {
      file,
      strings: readStrings(linked("sharedStrings")),
      formats: readNumberFormats(linked("styles")),
      from1904: /^(1|true)$/.test(readElements(workbook, "workbookPr")[0]?.date1904),
    };
    return readElements(workbook, "sheet").flatMap(({ name, state = "visible", ...others }) => {
      const id = Object.entries(others).find(([attribute]) => attribute.endsWith(":id"))?.[1];
      const link = links.find((link) => link.id === id);
      if (link === undefined || (link.type === "worksheet" && !parts[link.path]))
        throw new Error("A sheet is missing.");
      return state === "visible" && link.type === "worksheet"
        ? [{ name, ...readSheet(parts[link.path], book) }]
        : [];
    });
  } catch (error) {
    if (error instanceof MedsemError) throw error;
    throw badInput("This is not a whole .xlsx workbook or zip archive. Save it again, or as CSV.", { file });
  }
}

/** What else comes as a zip archive, by a part that it has. */
const OTHER_ZIPS: [part: string, message: string][] = [
  ["word/document.xml", "This is a Word file, which medsem does not read. Save it as plain text."],
  ["xl/workbook.bin", "This is an .xlsb workbook, which medsem does not read. Save it as .xlsx or CSV."],
  [
    "content.xml",
    "This is an OpenDocument file, which medsem does not read. Save it as .xlsx, CSV or plain text.",
  ],
];

/** The XML parts of a workbook, by path. None is unpacked beyond the size that the archive states. */
function unzipped(zip: Buffer, file: string): Record<string, Uint8Array> {
  const names: string[] = [];
  let total = 0;
  const isXml = (name: string) => /\.(xml|rels)$/.test(name);
  unzipSync(zip, {
    filter({ name, size, originalSize }) {
      names.push(name);
      if (isXml(name)) total += Math.max(size, originalSize);
      return false;
    },
  });
  const other = OTHER_ZIPS.find(([part]) => names.includes(part))?.[1];
  if (other || !names.some((name) => name.startsWith("xl/"))) {
    throw new MedsemError(
      "unsupported",
      other ?? `This is a zip archive, which medsem does not read. ${UNZIP}`,
      { file },
    );
  }
  if (total > LIMITS.wholeFileBytes)
    throw overLimit("The unpacked workbook", LIMITS.wholeFileBytes, "bytes", ADVICE, { file });
  return unzipSync(zip, { filter: ({ name }) => isXml(name) });
}

/** The parts that one part refers to. The archive itself has the path "". */
function linksOf(
  parts: Record<string, Uint8Array>,
  path: string,
): { id: string; type: string; path: string }[] {
  const folder = posix.dirname(path);
  const list = parts[posix.join(folder, "_rels", `${posix.basename(path)}.rels`)];
  return readElements(list, "Relationship").map(({ Id, Type, Target }) => ({
    id: Id,
    type: posix.basename(Type),
    path: posix.resolve("/", folder, Target).slice(1),
  }));
}
