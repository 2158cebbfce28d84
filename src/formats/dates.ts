/** Dates as people and their programs save them. Each is read as YYYY-MM-DD, and any time of day is dropped. */

import { describePlace, type MedsemError, type Place } from "../errors.js";
import { listed, quoted } from "../wording.js";
import { badInput } from "./input/bad-records.js";
import { detached } from "./input/detached.js";
import { isMissing } from "./table/numbers.js";

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;

/** The order of day, month and year in a date such as 01/02/2024. */
export type DateOrder = (typeof DATE_ORDERS)[number];

/** One date, or one for each order in which the text is a date. */
type Readings = string | Partial<Record<DateOrder, string>>;

const TIME =
  /(?:T|[\s,:_]+(?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,:]\d+)?)?(?: ?[ap]\.? ?m\.?)?(?: ?(?!\d)[A-Z]{1,4})?(?: ?[+-]\d\d:?(?:\d\d)?)?(?= \d{4}$|$)/i;
/** As Oracle and Db2 write it. */
const DOTTED_TIME = /(?<=\d\d)[ -]\d\d\.\d\d\.\d\d(\.\d+)?( [AP]M)?$/;
const YEAR_FIRST = /^(\d{4}) ?[-/.年 ] ?(\d\d?) ?[-/.月 ] ?(\d\d?)[日.]?(?:Z|[+-]\d\d:\d\d)?$/;
/** As in HL7 messages, where the time may follow. */
const COMPACT = /^((?:19|2[0-2])\d\d)(\d\d)(\d\d)(?:T?\d{4}(?:\d\d(?:\.\d+)?)?(?:Z|[+-]\d{4})?|\.0+)?$/;
const YEAR_LAST = /^(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)$/;
const DAY_MILLISECONDS = 86_400_000;
/** The number that spreadsheets give to 1970-01-01. */
const SPREADSHEET_1970 = 25_569;
/** As in POSIX, a year of two digits lies between 1969 and 2068. */
const FIRST_SHORT_YEAR = 69;

function calendarDate(yearText: string, month: number | string, day: string): string | undefined {
  const short = Number(yearText);
  const year = yearText.length > 2 ? short : short + (short < FIRST_SHORT_YEAR ? 2000 : 1900);
  const date = new Date(Date.UTC(year, Number(month) - 1, Number(day)));
  if (date.getUTCFullYear() !== year || date.getUTCMonth() !== Number(month) - 1) return undefined;
  return `${year}-${String(month).padStart(2, "0")}-${day.padStart(2, "0")}`;
}

/** Seconds or milliseconds since 1970, or a spreadsheet's count of days. Other numbers are no dates. */
function countedDate(count: number): string | undefined {
  const at = (milliseconds: number) => new Date(milliseconds).toISOString().slice(0, 10);
  // R, SAS and Stata count days from other years. Their recent dates all lie below this range.
  if (count >= 29_221 && count < 73_051) return at((Math.floor(count) - SPREADSHEET_1970) * DAY_MILLISECONDS);
  if (count >= 3e8 && count < 4.2e9) return at(count * 1000);
  return count >= 3e11 && count < 4.2e12 ? at(count) : undefined;
}

const plainLetters = (word: string): string => word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

let monthNames: [name: string, month: number][] | undefined;

/** The month whose name starts with this word, in English or another language of western Europe. */
function monthOf(word: string): number | undefined {
  monthNames ??= ["en", "es", "de", "fr", "pt", "it", "nl"].flatMap((language) => {
    const { format } = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
    return Array.from({ length: 12 }, (_, index): [string, number] => [
      plainLetters(format(Date.UTC(2000, index))),
      index + 1,
    ]);
  });
  const start = plainLetters(word);
  const months = new Set(monthNames.filter(([name]) => name.startsWith(start)).map(([, month]) => month));
  return start.length >= 3 && months.size === 1 ? [...months][0] : undefined;
}

/** Such as "Monday, 3rd June 2024", "03JUN24" or "3 de junio de 2024". */
function namedMonthDate(text: string): string | undefined {
  const numbers = text.match(/\d+/g);
  if (numbers?.length !== 2) return undefined;
  // The last, since the Spanish and French for Tuesday are shortened to "mar".
  const month = text
    .match(/\p{L}{3,}/gu)
    ?.map(monthOf)
    .findLast((found) => found !== undefined);
  const [day, year] = numbers[0].length === 4 ? [numbers[1], numbers[0]] : numbers;
  return month && day.length <= 2 && /^(\d\d){1,2}$/.test(year) ? calendarDate(year, month, day) : undefined;
}

function readingsOf(written: string): Readings | undefined {
  const text = written
    .normalize("NFKC")
    .trim()
    .replace(/\s+/g, " ")
    .replace(TIME, "")
    .replace(DOTTED_TIME, "");
  const ordered = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (ordered) return calendarDate(ordered[1], ordered[2], ordered[3]);
  if (/^\d+([.,]\d+)?$/.test(text)) return countedDate(Number(text.replace(",", ".")));
  const [, first, separator, second, last] = YEAR_LAST.exec(text) ?? [];
  if (last === undefined) return namedMonthDate(text);
  const readings = { dmy: calendarDate(last, second, first), mdy: calendarDate(last, first, second) };
  if (first.length + last.length !== 4) return readings;
  // With other separators than hyphens, a short year comes first only if the user says so.
  return { ...readings, ymd: calendarDate(first, second, last), ...(separator !== "-" && { rare: true }) };
}

/** Whether the text is a date in any order. */
export function isDate(text: string): boolean {
  const readings = text.length > LONGEST_DATE ? undefined : readingsOf(text);
  return typeof readings === "object" ? DATE_ORDERS.some((order) => readings[order]) : readings !== undefined;
}

const LONGEST_DATE = 60;
const MOST_REMEMBERED = 20_000;

/**
 * Reads the dates of one column, which share one order of day and month: any row may settle it for all.
 *
 * @example
 * const column = new DateColumn();
 * column.see("01/02/2024", place); // false: 1 February or 2 January
 * column.see("13/02/2024", place); // true
 * column.read("01/02/2024", place); // "2024-02-01"
 */
export class DateColumn {
  #orders: readonly DateOrder[];
  readonly #given: boolean;
  /** The date that last ruled out an order. */
  #evidence?: { text: string; place?: Place };
  readonly #remembered = new Map<string, Readings | undefined>();
  readonly #flag: string;

  /** Messages name `flag` as the way to give the order. */
  constructor(order?: DateOrder, flag: string = "--date-order") {
    this.#orders = order ? [order] : DATE_ORDERS;
    this.#given = order !== undefined;
    this.#flag = flag;
  }

  /** Undefined until the dates seen have settled it. */
  get order(): DateOrder | undefined {
    return this.#orders.length === 1 ? this.#orders[0] : undefined;
  }

  /** Takes this order, unless a date has ruled it out. */
  assume(order: DateOrder): void {
    if (this.#orders.includes(order)) this.#orders = [order];
  }

  /** Learns from a cell, and tells whether it can be read yet. Throws if it is no date. */
  see(text: string, place?: Place): boolean {
    return this.#candidates(text, place).length <= 1;
  }

  /** Undefined for an empty cell. Throws if the cells seen so far leave the date open. */
  read(text: string, place?: Place): string | undefined {
    const dates = this.#candidates(text, place);
    if (dates.length <= 1) return dates[0];
    const flags = listed(this.#orders.map((order) => `${this.#flag} ${order}`));
    throw badInput(
      `The date ${quoted(text)} could be ${listed(dates)}, and no other date settles it. Use ${flags}.`,
      place,
    );
  }

  #candidates(text: string, place: Place | undefined): string[] {
    const readings = this.#readings(text);
    if (typeof readings === "string") return [readings];
    if (readings === undefined && (isMissing(text) || /^(NaT|\\N|0000-00-00.*)$/.test(text))) return [];
    const possible = DATE_ORDERS.filter(
      (order) => readings?.[order] && (order !== "ymd" || this.#given || !("rare" in readings)),
    );
    if (!readings || possible.length === 0) {
      throw badInput(`${quoted(text)} is not a date. Write one such as 2020-11-30.`, place);
    }
    const orders = this.#orders.filter((order) => possible.includes(order));
    if (orders.length === 0) throw this.#conflict(text, place);
    if (orders.length < this.#orders.length) this.#evidence = { text, place };
    this.#orders = orders;
    return [...new Set(orders.map((order) => readings[order] as string))];
  }

  #readings(text: string): Readings | undefined {
    if (text.length > LONGEST_DATE) return undefined;
    // The commonest form needs no more than a look at its day.
    const day = /^\d{4}-\d\d-\d\d[T ]\d/.test(text) ? text.slice(0, 10) : text;
    if (!this.#remembered.has(day)) {
      if (this.#remembered.size === MOST_REMEMBERED) this.#remembered.clear();
      this.#remembered.set(detached(day), readingsOf(day));
    }
    return this.#remembered.get(day);
  }

  #conflict(text: string, place: Place | undefined): MedsemError {
    const evidence = this.#evidence;
    const where = evidence?.place ? ` (${describePlace(evidence.place)})` : "";
    const message = evidence
      ? `The date ${quoted(text)} has its day and month in another order than ${quoted(evidence.text)}${where}. Write them all one way, such as 2020-11-30.`
      : `The date ${quoted(text)} is not in the order ${this.#orders[0]}. Correct it, or change ${this.#flag}.`;
    return badInput(message, place);
  }
}

/**
 * One date as YYYY-MM-DD, or undefined for an empty text. Throws if it is no date, or could be two.
 *
 * @example parseDate("30 Nov 2020") // "2020-11-30"
 */
export function parseDate(text: string, order?: DateOrder, place?: Place): string | undefined {
  return new DateColumn(order).read(text, place);
}

/** The dates of a column that is held in memory. */
export function readDates(
  cells: readonly { text: string; place: Place }[],
  order?: DateOrder,
): (string | undefined)[] {
  const column = new DateColumn(order);
  for (const { text, place } of cells) column.see(text, place);
  return cells.map(({ text, place }) => column.read(text, place));
}
