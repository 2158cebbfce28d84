import { MedsemError, type Place } from "../../errors.js";
import { listed, quoted } from "../../wording.js";

/** Column names are the same whatever their letter case, spaces and punctuation. */
export function columnKey(name: string): string {
  return (
    name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, "") || name.trim()
  );
}

/** The place of the first of `names` that is a column. Two columns of that name are an error. */
export function findColumn(
  columns: readonly string[],
  names: readonly string[],
  place: Place,
): number | undefined {
  const keys = columns.map(columnKey);
  for (const name of names) {
    const key = columnKey(name);
    const alike = [...keys.keys()].filter((index) => keys[index] === key);
    const exact = alike.filter((index) => columns[index] === name);
    const found = exact.length > 0 ? exact : alike;
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      const choices = listed(found.map((index) => `${quoted(columns[index])} (column ${index + 1})`));
      throw new MedsemError("bad-input", `${quoted(name)} could be ${choices}. Rename one of them.`, place);
    }
  }
  return undefined;
}

/** As `findColumn`, but a missing column is an error that lists the choices and names the `flag` to choose with. */
export function requireColumn(
  columns: readonly string[],
  names: readonly string[],
  place: Place,
  flag?: string,
): number {
  const found = findColumn(columns, names, place);
  if (found !== undefined) return found;
  const advice = flag ? `Choose one with ${flag}.` : "Name the columns in the first row.";
  const message = `There is no column ${listed(names.map(quoted))}. Found ${describeColumns(columns)}. ${advice}`;
  throw new MedsemError("bad-input", message, place);
}

const MOST_LISTED = 30;

export function describeColumns(columns: readonly string[]): string {
  const names = columns.filter(Boolean);
  const shown = names.slice(0, MOST_LISTED).map(quoted);
  if (names.length > MOST_LISTED) shown.push(`${names.length - MOST_LISTED} more`);
  return listed(shown, "and") || "none";
}
