/** Limits what counts to the notes of a period: a fixed one, or one around each patient's own index date. */

import { notesOf } from "../../documents/notes.js";
import { MedsemError, type Warn } from "../../errors.js";
import { DateColumn, type DateOrder, parseDate, readDates } from "../../formats/dates.js";
import { badInput } from "../../formats/input/bad-records.js";
import { type Source, withInput } from "../../formats/input/open.js";
import { openTable } from "../../formats/table/read.js";
import type { StoredDocument } from "../../model/counts.js";
import { wholeNumber } from "../../options.js";
import { counted, quoted } from "../../wording.js";

export interface WindowOptions {
  /** Only notes of this date or later count. */
  from?: string;
  /** Only notes of this date or earlier count. */
  to?: string;
  /** The column that holds each patient's index date. */
  indexColumn?: string;
  /** The same from a table of id and index date, or from a map. */
  indexDates?: Source | ReadonlyMap<string, string>;
  /** The window opens this many days before the index date. 0 by default; -1 opens it on the day after. */
  daysBefore?: number;
  /** The window closes this many days after the index date. 0 by default; -1 closes it on the day before. */
  daysAfter?: number;
}

interface Options extends WindowOptions {
  dateOrder?: DateOrder;
  groupBy?: string;
  idColumn?: string;
  onWarning?: Warn;
}

export interface Windowed {
  document: StoredDocument;
  /** How many of its notes lie in the window; null if it has no index date. Only these are left to match. */
  notesInWindow?: number | null;
}

const DAY = 86_400_000;
const MOST_DAYS = 100_000;
/** Documents that may wait for a later row to settle the order of day and month. */
const MOST_HELD_CHARACTERS = 2 ** 27;
const DATE_NAMES = ["index_date", "index", "date", "cohort_start_date"];
const ID_NAMES = ["id", "patient", "patient_id", "person_id", "subject_id", "mrn"];

export function hasWindow({ from, to, indexColumn, indexDates }: WindowOptions): boolean {
  return (from ?? to ?? indexColumn ?? indexDates) !== undefined;
}

export class DateWindow {
  readonly #options: Options;
  /** In days since 1970. */
  readonly #fixed: [first: number, last: number];
  readonly #indexDates: ReadonlyMap<string, string | undefined> | undefined;
  readonly #indexColumn: DateColumn;
  readonly #seen = { dated: 0, undated: 0, indexed: 0, unindexed: 0, example: "" };

  private constructor(options: Options, indexDates: ReadonlyMap<string, string | undefined> | undefined) {
    const [from, to] = (["from", "to"] as const).map((name) =>
      parseDate(options[name] ?? "", options.dateOrder, { file: `--${name}` }),
    );
    this.#options = options;
    this.#fixed = [from ? dayOf(from) : -Infinity, to ? dayOf(to) : Infinity];
    this.#indexDates = indexDates;
    this.#indexColumn = new DateColumn(options.dateOrder);
    if (this.#fixed[0] > this.#fixed[1])
      throw new MedsemError("bad-option", `--from ${from} is later than --to ${to}. Swap them.`);
  }

  /** Undefined if the options set no window. */
  static async open(options: Options): Promise<DateWindow | undefined> {
    checkDays(options);
    if (!hasWindow(options)) return undefined;
    return new DateWindow(
      options,
      options.indexDates === undefined ? undefined : await readIndexDates(options.indexDates, options),
    );
  }

  async *apply(batches: AsyncIterable<StoredDocument[]>): AsyncGenerator<Windowed[]> {
    const held: StoredDocument[][] = [];
    let characters = 0;
    let unsettled: string | undefined;
    for await (const batch of batches) {
      held.push(batch);
      for (const document of batch) {
        characters += document.text.length;
        for (const cell of this.#indexCells(document))
          if (!this.#indexColumn.see(cell, this.#placeOf(document))) unsettled = cell;
      }
      if (unsettled && !this.#indexColumn.see(unsettled) && characters < MOST_HELD_CHARACTERS) continue;
      [characters, unsettled] = [0, undefined];
      for (const ready of held.splice(0)) yield ready.map((document) => this.#narrow(document));
    }
    for (const ready of held) yield ready.map((document) => this.#narrow(document));
    this.#reportGaps();
  }

  #narrow(document: StoredDocument): Windowed {
    const period = this.#periodOf(document);
    const inside = ({ date }: { date?: string }): boolean => {
      this.#seen[date ? "dated" : "undated"]++;
      return (
        period !== undefined && date !== undefined && dayOf(date) >= period[0] && dayOf(date) <= period[1]
      );
    };
    const notes = document.notes?.filter(inside);
    const count = notes?.length ?? Number(inside(document));
    return {
      document: { ...document, notes, text: count > 0 ? document.text : "" },
      notesInWindow: period ? count : null,
    };
  }

  #periodOf(document: StoredDocument): [first: number, last: number] | undefined {
    const { indexColumn, daysBefore = 0, daysAfter = 0 } = this.#options;
    if (indexColumn === undefined && !this.#indexDates) return this.#fixed;
    const date = this.#indexDates ? this.#indexDates.get(document.id) : this.#indexDateOf(document);
    this.#seen[date ? "indexed" : "unindexed"]++;
    if (date)
      return [
        Math.max(this.#fixed[0], dayOf(date) - daysBefore),
        Math.min(this.#fixed[1], dayOf(date) + daysAfter),
      ];
    this.#seen.example ||= document.id;
    return undefined;
  }

  #indexDateOf(document: StoredDocument): string | undefined {
    const place = this.#placeOf(document);
    const dates = [
      ...new Set(this.#indexCells(document).flatMap((cell) => this.#indexColumn.read(cell, place) ?? [])),
    ];
    if (dates.length > 1)
      throw badInput(
        `There are two index dates, ${dates[0]} and ${dates[1]}. Give every row of a patient the same one.`,
        place,
      );
    return dates[0];
  }

  #indexCells(document: StoredDocument): string[] {
    const name = this.#options.indexColumn?.toLowerCase();
    if (name === undefined) return [];
    return notesOf(document).flatMap(({ columns = {} }) =>
      Object.entries(columns).flatMap(([column, cell]) => (column.toLowerCase() === name ? cell : [])),
    );
  }

  #placeOf({ id }: StoredDocument): { file: string } {
    return { file: `The column ${quoted(this.#options.indexColumn ?? "")} of ${quoted(id)}` };
  }

  #reportGaps(): void {
    const { dated, undated, indexed, unindexed, example } = this.#seen;
    if (dated === 0 && undated > 0) throw noDates();
    if (indexed === 0 && unindexed > 0) {
      const advice = this.#indexDates
        ? "The ids of --index-dates must be those of --group-by."
        : "Check --index-column.";
      throw new MedsemError(
        "bad-input",
        `No document has an index date, ${quoted(example)} among them. ${advice}`,
      );
    }
    const { onWarning } = this.#options;
    if (undated > 0)
      onWarning?.(`Left out ${counted(undated, "note")} with no date, which no window can hold.`);
    if (unindexed > 0)
      onWarning?.(
        `There is no index date for ${counted(unindexed, "document")}, such as ${quoted(example)}. Their cells are left empty.`,
      );
  }
}

export function noDates(): MedsemError {
  return new MedsemError(
    "bad-option",
    "A window needs each note's date. Name its column with --date-column.",
  );
}

function checkDays({ indexColumn, indexDates, daysBefore, daysAfter }: WindowOptions): void {
  const refuse = (message: string): MedsemError => new MedsemError("bad-option", message);
  const [hasIndex, hasDays] = [
    (indexColumn ?? indexDates) !== undefined,
    (daysBefore ?? daysAfter) !== undefined,
  ];
  if (indexColumn !== undefined && indexDates !== undefined)
    throw refuse("Give either --index-column or --index-dates.");
  if (hasIndex && !hasDays) throw refuse("An index date needs --days-before, --days-after or both.");
  if (hasDays && !hasIndex)
    throw refuse("--days-before and --days-after need --index-column or --index-dates.");
  const before = wholeNumber("daysBefore", daysBefore ?? 0, -MOST_DAYS, MOST_DAYS);
  if (before + wholeNumber("daysAfter", daysAfter ?? 0, -MOST_DAYS, MOST_DAYS) < 0)
    throw refuse("The window closes before it opens. The year before an index date is --days-before 365.");
}

async function readIndexDates(
  source: NonNullable<WindowOptions["indexDates"]>,
  { groupBy, idColumn, dateOrder, onWarning }: Options,
): Promise<Map<string, string | undefined>> {
  const own = groupBy ?? idColumn;
  const idNames = own === undefined ? ID_NAMES : [own, ...ID_NAMES];
  const cells =
    source instanceof Map
      ? [...source].map(([id, text]) => ({ id, text, place: { file: "indexDates" } }))
      : await withInput(source as Source, { encodingFlag: false }, async (input) => {
          const table = await openTable(input, { onWarning, names: [...idNames, ...DATE_NAMES] });
          const [id, date] = [table.require(idNames), table.require(DATE_NAMES)];
          const rows = await table.all([id]);
          return rows.map(({ line, cells }) => ({
            id: cells[id],
            text: cells[date],
            place: { file: input.file, line },
          }));
        });
  const dates = new Map<string, string | undefined>();
  for (const [at, date] of readDates(cells, dateOrder).entries()) {
    const { id, place } = cells[at];
    if (date && (dates.get(id) ?? date) !== date)
      throw badInput(`${quoted(id)} has two index dates. Keep one row for each patient.`, place);
    dates.set(id, date ?? dates.get(id));
  }
  return dates;
}

function dayOf(date: string): number {
  return Date.parse(date) / DAY;
}
