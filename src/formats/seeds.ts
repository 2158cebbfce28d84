import type { Place } from "../errors.js";
import { badInput, type ReadOptions } from "./input/bad-records.js";
import { type Source, withInput } from "./input/open.js";
import type { Seed } from "./records.js";
import { openTable } from "./table/read.js";

const SEED_NAMES = ["seed", "term", "pattern", "seeds", "terms", "patterns"];
const CATEGORY_NAMES = ["category", "categories"];

/** Reads seeds or any list of terms: one a line, or a table with `seed`, `term` or `pattern`, and `category`. */
export async function readSeeds(source: Source, options: ReadOptions = {}): Promise<Seed[]> {
  return (await readSeedList(source, options)).seeds;
}

/** The same, with the name of the column that they came from, if the file has a header. */
export function readSeedList(
  source: Source,
  options: ReadOptions = {},
): Promise<{ seeds: Seed[]; column?: string }> {
  return withInput(source, options, async (input) => {
    const { file } = input;
    const table = await openTable(input, {
      ...options,
      names: [...SEED_NAMES, ...CATEGORY_NAMES],
      list: true,
    });
    if (table.hasHeader && table.find(["verdict"]) !== undefined) {
      const advice = "Record them with `medsem patterns judge`, and then use the study or its export.";
      throw badInput(`This is a sheet of verdicts, not a list. ${advice}`, table.place);
    }
    const seedColumn = table.hasHeader || table.columns.length > 1 ? table.require(SEED_NAMES) : 0;
    const categoryColumn = table.find(CATEGORY_NAMES);
    const seeds: Seed[] = [];
    for (const { line, cells } of await table.all([seedColumn])) {
      const seed = cells[seedColumn];
      if (!seed) throw badInput("The row has no seed or term. Fill it in or remove the row.", { file, line });
      if (!table.hasHeader && seed.includes("\t")) {
        throw badInput('The line has several columns. Name them in a first row, as "seed" and "category".', {
          file,
          line,
        });
      }
      if (!table.hasHeader && /^#(\s|$)/.test(seed)) continue;
      const category = categoryColumn === undefined ? "" : cells[categoryColumn];
      seeds.push(category ? { seed, category } : { seed });
    }
    if (seeds.length === 0)
      throw badInput("The file holds no seed or term. Write one on each line.", { file });
    if (!table.hasHeader) refuseUnnamedColumns(seeds, table.place);
    return { seeds, column: table.hasHeader ? table.columns[seedColumn] : undefined };
  });
}

/** One term may have a comma, as "Heart Failure, Congestive" does. A separator on every line is likelier to part columns. */
function refuseUnnamedColumns(seeds: readonly Seed[], place: Place): void {
  const isOnEveryLine = (separator: RegExp): boolean => seeds.every(({ seed }) => separator.test(seed));
  const name = isOnEveryLine(/;/)
    ? "semicolon"
    : seeds.length > 1 && isOnEveryLine(/,\S/)
      ? "comma"
      : undefined;
  if (!name) return;
  const advice =
    'Name the columns in a first row, as "seed" and "category". If each line is one term, put "term" above them.';
  throw badInput(`Every line has a ${name}, but no column is named "seed" or "term". ${advice}`, place);
}
