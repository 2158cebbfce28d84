/** The one reader of tables: CSV, TSV and their kin, xlsx and Parquet. */

import { describePlace, MedsemError, type Place } from "../../errors.js";
import { counted } from "../../wording.js";
import { BadRecords, badInput, type ReadOptions } from "../input/bad-records.js";
import { type Input, isParquet, isZip, type Source, withInput } from "../input/open.js";
import { LIMITS, overLimit } from "../limits.js";
import { findColumn, requireColumn } from "./columns.js";
import { openDelimited } from "./delimited.js";
import { filledCells, type Grid, type Row } from "./grid.js";
import { findHeader } from "./header.js";

export type { Source } from "../input/open.js";

export interface TableOptions extends ReadOptions {
  /** Column names that may occur. They tell the header from a title above it. */
  names: readonly string[];
  /** Other columns than those of `names` are wanted too. */
  allColumns?: boolean;
  separator?: string;
  /** Without one of the names, the file is a list of one item a line, with no header. */
  list?: boolean;
  /** Whether a first row that holds none of the names is data, in a table with no header. */
  isData?: (cells: readonly string[]) => boolean;
}

export class Table {
  readonly #grid: Grid;
  /** Where the header is. */
  readonly place: Place;
  /** In a table with no header, the columns are named "1", "2" and so on. */
  readonly columns: readonly string[];
  readonly hasHeader: boolean;
  readonly #firstLine: number;

  constructor(grid: Grid, place: Place, columns: readonly string[], hasHeader: boolean, firstLine: number) {
    this.#grid = grid;
    this.place = place;
    this.columns = columns;
    this.hasHeader = hasHeader;
    this.#firstLine = firstLine;
  }

  get separator(): string | undefined {
    return this.#grid.separator;
  }

  /** The first rows of data. */
  get sample(): Row[] {
    return this.#grid.sample.filter((row) => row.line >= this.#firstLine && filledCells(row) > 0);
  }

  find(names: readonly string[]): number | undefined {
    return findColumn(this.columns, names, this.place);
  }

  require(names: readonly string[], flag?: string): number {
    return requireColumn(this.columns, names, this.place, flag);
  }

  /** The rows that are not empty, each as wide as the header. One that stops before a `needed` column is bad. */
  async *batches(needed: readonly number[], bad: BadRecords): AsyncGenerator<Row[]> {
    const leastWidth = Math.max(0, ...needed) + 1;
    for await (const rows of this.#grid.rows(this.columns.length)) {
      yield rows.filter((row) => {
        if (row.line < this.#firstLine || !row.cells.some(isFilled) || this.#repeatsHeader(row)) return false;
        const fault = row.fault ?? this.#widthFault(row, leastWidth);
        if (fault) bad.report(fault, row.line);
        else while (row.cells.length < this.columns.length) row.cells.push("");
        return !fault;
      });
    }
  }

  /** Every row of a small table, with its cells trimmed. */
  async all(needed: readonly number[]): Promise<Row[]> {
    const { file } = this.place;
    const all: Row[] = [];
    for await (const rows of this.batches(needed, new BadRecords(file, {}))) {
      for (const { line, cells } of rows) all.push({ line, cells: cells.map((cell) => cell.trim()) });
      if (all.length > LIMITS.smallTableRows) {
        throw overLimit("The table", LIMITS.smallTableRows, "rows", "Split it into several files.", { file });
      }
    }
    return all;
  }

  /** Files that were joined end to end have the header again at the start of each. */
  #repeatsHeader({ cells }: Row): boolean {
    const { columns } = this;
    return (
      this.hasHeader && columns.length > 1 && columns.every((name, index) => cells[index]?.trim() === name)
    );
  }

  #widthFault({ cells }: Row, leastWidth: number): string | undefined {
    const width = this.columns.length;
    const tooWide = cells.length > width && cells.slice(width).some(isFilled);
    if (!tooWide && cells.length >= leastWidth) return undefined;
    const advice = tooWide
      ? "Put quotation marks around a cell that holds the separator."
      : "Complete the row or remove it.";
    return `The row has ${counted(cells.length, "cell")} but the table has ${counted(width, "column")}. ${advice}`;
  }
}

function isFilled(cell: string): boolean {
  return /\S/.test(cell);
}

export async function openTable(input: Input, options: TableOptions): Promise<Table> {
  const { file } = input;
  const grid = await openGrid(input, options);
  if (grid.columns) return new Table(grid, { file }, grid.columns, true, 1);
  const header = findHeader(grid.sample, options.names);
  if (!header) throw badInput("The file is empty.", { file });
  const { line, cells, fault } = header.row;
  const place = { file, line };
  if (fault) throw badInput(fault, place);
  if (cells.length > LIMITS.tableColumns) {
    throw overLimit("The table", LIMITS.tableColumns, "columns", "Keep only those that are needed.", place);
  }
  const above = grid.sample.filter((row) => row.line < line && filledCells(row) > 0).length;
  if (above > 0)
    options.onWarning?.(
      `${describePlace(place)}: The table starts here; ${counted(above, "row")} above it left out.`,
    );
  if (header.known === 0 && (options.list || options.isData?.(cells))) {
    return new Table(
      grid,
      place,
      cells.map((_, index) => String(index + 1)),
      false,
      line,
    );
  }
  return new Table(
    grid,
    place,
    cells.map((cell) => cell.trim()),
    true,
    line + 1,
  );
}

async function openGrid(input: Input, options: TableOptions): Promise<Grid> {
  if (isZip(input.head)) return (await import("./xlsx.js")).openWorkbook(input, options);
  if (isParquet(input.head)) return (await import("./parquet.js")).openParquet(input, options);
  if (input.head.toString("hex", 0, 4) === "d0cf11e0") {
    const message =
      "This is an old .xls file, or a workbook with a password. Save it as .xlsx or CSV, without one.";
    throw new MedsemError("unsupported", message, { file: input.file });
  }
  return openDelimited(input, options);
}

/** For each field, the column names that it may go by, the best first. */
type ColumnNames<Field extends string> = Record<Field, readonly string[]>;

export interface NamedRow<Required extends string, Optional extends string> {
  place: Place;
  values: Record<Required, string> & Partial<Record<Optional, string>>;
}

/**
 * Reads named columns of a small table, trimmed. An empty cell is "", and an absent optional column is undefined.
 *
 * @example readColumns("verdicts.csv", { required: { id: ["id"] }, optional: { judge: ["judge", "rater"] } })
 */
export function readColumns<Required extends string, Optional extends string = never>(
  source: Source,
  options: ReadOptions & { required: ColumnNames<Required>; optional?: ColumnNames<Optional> },
): Promise<NamedRow<Required, Optional>[]> {
  const required = Object.entries<readonly string[]>(options.required);
  const optional = Object.entries<readonly string[]>(options.optional ?? {});
  return withInput(source, options, async (input) => {
    const table = await openTable(input, {
      ...options,
      names: [...required, ...optional].flatMap(([, names]) => names),
    });
    const found = required.map(([field, names]): [string, number] => [field, table.require(names)]);
    for (const [field, names] of optional) {
      const column = table.find(names);
      if (column !== undefined) found.push([field, column]);
    }
    return (await table.all([])).map(({ line, cells }) => ({
      place: { file: input.file, line },
      values: Object.fromEntries(found.map(([field, column]) => [field, cells[column]])) as NamedRow<
        Required,
        Optional
      >["values"],
    }));
  });
}
