/** Pairs of terms, rated or not, in the layouts of the published sets. */

import { MedsemError } from "../errors.js";
import { counted, quoted } from "../wording.js";
import { badInput, type ReadOptions } from "./input/bad-records.js";
import { type Source, withInput } from "./input/open.js";
import type { Pair, PairTerm } from "./records.js";
import { columnKey, describeColumns } from "./table/columns.js";
import type { Row } from "./table/grid.js";
import { isMissing, isNumber, readNumbers } from "./table/numbers.js";
import { openTable, type Table } from "./table/read.js";

export interface PairOptions extends ReadOptions {
  /** The column of ratings. In a file with no header, its number from 1. */
  scoreColumn?: string;
  /** Read the ratings too, and leave out pairs that have none. Implied by `scoreColumn`. */
  rated?: boolean;
  /** Gives each pair the cells of every column but those of its terms. */
  keepColumns?: boolean;
}

export interface PairFile {
  pairs: Pair[];
  ratingColumn?: string;
}

type Sides = [number, number];
type Layout = { terms?: Sides; ids?: Sides };

const TERM_STEMS = ["term", "word", "label", "name", "phrase", "text", "concept"];
const ID_STEMS = ["cui", "id", "conceptid", "code"];
const ENDINGS = [
  ["1", "2"],
  ["a", "b"],
];
const RATING_NAMES = [
  "score",
  "rating",
  "mean",
  "mean rating",
  "mean score",
  "average",
  "similarity",
  "relatedness",
  "distance",
];
const NOT_A_RATING = /^(|id|no|n|row|index|pair|pairid|number|unnamed\d+|sd|std|stdev|stddev|variance)$/;
const CONCEPT_ID = /^([A-Z]{1,2}\d{6,9}|[A-Za-z_]+:[A-Z]?\d+|\d{6,18})$/;

export function readPairs(source: Source, options: PairOptions = {}): Promise<PairFile> {
  const { scoreColumn, rated = scoreColumn !== undefined } = options;
  const names = [...TERM_STEMS, ...ID_STEMS, ""].flatMap((stem) =>
    ENDINGS.flat().map((ending) => stem + ending),
  );
  return withInput(source, options, async (input) => {
    const { file } = input;
    const table = await openTable(input, {
      ...options,
      names: [
        ...names.filter((name) => name.length > 1),
        ...RATING_NAMES,
        ...(scoreColumn && !isNumber(scoreColumn) ? [scoreColumn] : []),
      ],
      allColumns: options.keepColumns,
      isData: (cells) => !namedLayout(cells.map(columnKey)),
    });
    const rows = await table.all([]);
    if (rows.length === 0) throw badInput("The file holds no pair. Write one in each row.", { file });
    const layout = namedLayout(table.columns.map(columnKey)) ?? guessLayout(table, rows, options);
    const others = options.keepColumns ? otherColumns(table, rows, layout) : undefined;
    const pairs: Pair[] = rows.map((row) => ({
      a: side(row, layout, 0, file),
      b: side(row, layout, 1, file),
      ...(others && {
        columns: Object.fromEntries(others.map(([name, column]) => [name, row.cells[column]])),
      }),
    }));
    if (!rated) return { pairs };
    const column = scoreColumn
      ? table.require([scoreColumn], "--score-column")
      : findRatings(table, rows, layout);
    const ratingColumn = table.columns[column];
    const ratings = readNumbers(rows, column, file);
    const kept = pairs
      .map((pair, index) => ({ ...pair, rating: ratings[index] }))
      .filter((pair) => pair.rating !== undefined);
    if (kept.length === 0) throw badInput(`The column ${quoted(ratingColumn)} holds no rating.`, { file });
    if (kept.length < pairs.length) {
      const { line } = rows[ratings.indexOf(undefined)];
      options.onWarning?.(
        `${file}: Left out ${counted(pairs.length - kept.length, "pair")} with no rating, the first on line ${line}.`,
      );
    }
    return { pairs: kept, ratingColumn };
  });
}

/** A column without a name of its own is called by its number, as in "column 3". */
function otherColumns(
  { columns, hasHeader }: Table,
  rows: readonly Row[],
  { terms }: Layout,
): [string, number][] {
  return columns.flatMap((name, column): [string, number][] => {
    const isNamed = hasHeader && name !== "" && columns.indexOf(name) === column;
    if (terms?.includes(column) || !(isNamed || rows.some(({ cells }) => cells[column]))) return [];
    return [[isNamed ? name : `column ${column + 1}`, column]];
  });
}

function namedLayout(keys: readonly string[]): Layout | undefined {
  const terms =
    findSides(keys, TERM_STEMS) ??
    (keys.includes("a") && keys.includes("b") ? [keys.indexOf("a"), keys.indexOf("b")] : undefined);
  const ids = findSides(keys, ID_STEMS);
  return terms || ids ? { terms, ids } : undefined;
}

/** Two columns that differ only in their ending, such as snomed_label_1 and snomed_label_2. */
function findSides(keys: readonly string[], stems: readonly string[]): Sides | undefined {
  for (const stem of stems) {
    for (const [first, second] of ENDINGS) {
      for (const [index, key] of keys.entries()) {
        const other = key.endsWith(stem + first) ? keys.indexOf(key.slice(0, -1) + second) : -1;
        if (other >= 0) return [index, other];
      }
    }
  }
  return undefined;
}

/** Tells the columns of a table with no header by what they hold. */
function guessLayout(table: Table, rows: readonly Row[], { onWarning }: PairOptions): Layout {
  const columns = [...table.columns.keys()].filter((column) => rows.some(({ cells }) => cells[column]));
  const ids = columns.filter((column) =>
    rows.every(({ cells }) => !cells[column] || CONCEPT_ID.test(cells[column])),
  );
  const terms = columns.filter((column) => !ids.includes(column) && !holdsNumbers(rows, column));
  const numbers = columns.filter((column) => holdsNumbers(rows, column));
  const [first] = rows;
  const startsWithData = numbers.every(
    (column) => isNumber(first.cells[column]) || isMissing(first.cells[column]),
  );
  if (
    table.hasHeader ||
    !startsWithData ||
    !(terms.length === 2 || (terms.length === 0 && ids.length === 2))
  ) {
    const found = describeColumns(table.hasHeader ? table.columns : first.cells);
    throw badInput(
      `There are no columns "term1" and "term2". Found ${found}. Name them so in the first row.`,
      table.place,
    );
  }
  if (numbers.length === 0 && ids.length === 0) {
    onWarning?.(
      `${table.place.file}: There is no header "term1", "term2", so the first row is read as a pair.`,
    );
  }
  const asSides = (found: number[]) => (found.length === 2 ? (found as Sides) : undefined);
  return { terms: asSides(terms), ids: asSides(ids) };
}

/** Most of them, so that one mistyped number is reported as that. */
function holdsNumbers(rows: readonly Row[], column: number): boolean {
  const values = rows.map(({ cells }) => cells[column]).filter((cell) => !isMissing(cell));
  return values.length > 0 && values.filter(isNumber).length >= values.length / 2;
}

function side({ line, cells }: Row, { terms, ids }: Layout, which: 0 | 1, file: string): PairTerm {
  const term = terms && cells[terms[which]];
  const id = ids && cells[ids[which]];
  if (term) return id ? { term, id } : { term };
  if (id) return { id };
  throw badInput(`The pair has no ${which === 0 ? "first" : "second"} term. Fill it in or remove the row.`, {
    file,
    line,
  });
}

function findRatings(table: Table, rows: readonly Row[], { terms, ids }: Layout): number {
  const plain = table.find(["score"]);
  if (plain !== undefined) return plain;
  const keys = table.columns.map(columnKey);
  const taken = [...(terms ?? []), ...(ids ?? [])];
  const others = [...keys.keys()].filter(
    (column) => !taken.includes(column) && !NOT_A_RATING.test(keys[column]),
  );
  const named = others.filter((column) => RATING_NAMES.map(columnKey).includes(keys[column]));
  const choices = named.length > 0 ? named : others.filter((column) => holdsNumbers(rows, column));
  if (choices.length === 0) {
    throw badInput(
      `There is no column of ratings among ${describeColumns(table.columns)}. Add one named "score".`,
      table.place,
    );
  }
  const same = (a: string, b: string): boolean => a === b || Number(a) === Number(b);
  if (rows.every(({ cells }) => choices.every((column) => same(cells[column], cells[choices[0]]))))
    return choices[0];
  const names = describeColumns(choices.map((column) => table.columns[column]));
  throw new MedsemError(
    "bad-option",
    `The columns ${names} all hold ratings. Choose one with --score-column.`,
    table.place,
  );
}
