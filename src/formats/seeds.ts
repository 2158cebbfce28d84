/** Reads a list of seeds, patterns or terms. */

import type { Place } from "../errors.js";
import { fold, quoted } from "../wording.js";
import { badInput, type ReadOptions } from "./input/bad-records.js";
import { type Input, type Source, withInput } from "./input/open.js";
import { openTable, type Table } from "./table/read.js";

/** One row of a list. */
export interface Seed {
  seed: string;
  category?: string;
  /** Whose events count in its category: only the writer's or patient's `own`, which is the default, or `anyone`'s. */
  whose?: "own" | "anyone";
  /** The id of a dictionary's concept. */
  concept?: string;
  /** Everything under the concept counts too. */
  narrower?: boolean;
}

const SEED_NAMES = ["seed", "term", "pattern", "seeds", "terms", "patterns"];
const OTHER_NAMES = {
  category: ["category", "categories"],
  whose: ["whose"],
  concept: ["concept", "concept_id"],
  narrower: ["narrower"],
};

/**
 * Reads one entry a line, or a table with the column `seed`, `term` or `pattern`, and optionally `category`, `whose`,
 * `concept` and `narrower`.
 *
 * @example const seeds = await readSeeds("seeds.tsv"); // [{ seed: "lost job", category: "Work" }, …]
 */
export async function readSeeds(source: Source, options: ReadOptions = {}): Promise<Seed[]> {
  return (await readSeedList(source, options)).seeds;
}

/** The same, with the name of the column that they came from, if the file has a header. */
export function readSeedList(
  source: Source,
  options: ReadOptions = {},
): Promise<{ seeds: Seed[]; column?: string }> {
  return withInput(source, options, async (input) => {
    refuseJson(input);
    const names = [...SEED_NAMES, ...Object.values(OTHER_NAMES).flat()];
    const table = await openTable(input, { ...options, names, list: true });
    const column = table.hasHeader || table.columns.length > 1 ? seedColumnOf(table) : 0;
    const seeds = await (table.hasHeader ? readRows(table, column) : readLines(table));
    if (seeds.length === 0)
      throw badInput("The file holds no seed or term. Write one on each line.", { file: input.file });
    return { seeds, column: table.hasHeader ? table.columns[column] : undefined };
  });
}

/** The categories in which a list says that anyone's events count. */
export function categoriesOfAnyone(seeds: readonly (Seed | string)[]): string[] {
  const names = seeds.flatMap((given) =>
    typeof given !== "string" && given.whose === "anyone" ? [given.category || given.seed] : [],
  );
  return [...new Set(names)];
}

function refuseJson({ head, file }: Input): void {
  const start = head.toString("utf8", 0, 2000);
  if (!/^\uFEFF?\s*(?:\[\s*)?\{\s*"|^\uFEFF?\s*\[\s*"/.test(start)) return;
  const what = /"pattern"\s*:/.test(start) ? "a file of spaCy's patterns" : "JSON";
  const advice =
    'Write one term a line, or a table with the columns "category" and "term" or "pattern". A study gives one with `medsem patterns export STUDY --format csv`.';
  throw badInput(`This is ${what}, which cannot be read as a list. ${advice}`, { file });
}

function seedColumnOf(table: Table): number {
  if (table.hasHeader && table.find(["verdict"]) !== undefined) {
    const advice = "Record them with `medsem patterns judge`, and then use the study or its export.";
    throw badInput(`This is a sheet of verdicts, not a list. ${advice}`, table.place);
  }
  return table.require(SEED_NAMES);
}

async function readRows(table: Table, seedColumn: number): Promise<Seed[]> {
  const columns = Object.values(OTHER_NAMES).map((names) => table.find(names) ?? -1);
  const firstWhose = new Map<string, { whose: Seed["whose"]; line: number }>();
  return (await table.all([seedColumn])).map(({ line, cells }) => {
    const place = { file: table.place.file, line };
    const [category, whose, concept, narrower] = columns.map((column) => cells[column] ?? "");
    const seed: Seed = { seed: cells[seedColumn] };
    if (!seed.seed) throw badInput("The row has no seed or term. Fill it in or remove the row.", place);
    if (category) seed.category = category;
    if (concept) seed.concept = concept;
    if (narrower && readYesOrNo(narrower, place)) seed.narrower = true;
    if (!whose) return seed;
    seed.whose = readWhose(whose, place);
    const name = category || seed.seed;
    const first = firstWhose.get(fold(name)) ?? { whose: seed.whose, line };
    firstWhose.set(fold(name), first);
    if (first.whose === seed.whose) return seed;
    throw badInput(
      `The column "whose" says ${quoted(whose)} for ${quoted(name)}, but line ${first.line} says otherwise. Give a category one value.`,
      place,
    );
  });
}

function readWhose(text: string, place: Place): Seed["whose"] {
  if (/^(?:own|self|writer|patient)$/i.test(text)) return "own";
  if (/^(?:anyone|anybody)$/i.test(text)) return "anyone";
  throw badInput(`${quoted(text)} does not say whose events count. Write "own" or "anyone".`, place);
}

function readYesOrNo(text: string, place: Place): boolean {
  if (/^(?:1(?:[.,]0+)?|y|yes|true|x)$/i.test(text)) return true;
  if (/^(?:0(?:[.,]0+)?|n|no|false)$/i.test(text)) return false;
  throw badInput(`${quoted(text)} does not say whether narrower terms count. Write "yes" or "no".`, place);
}

const NAME_THE_COLUMNS = 'Name the columns in a first row, as "seed" and "category".';

async function readLines(table: Table): Promise<Seed[]> {
  const rows = (await table.all([0])).filter(({ cells: [text] }) => !/^#(\s|$)/.test(text));
  const tabbed = rows.find(({ cells: [text] }) => text.includes("\t"));
  if (tabbed)
    throw badInput(`The line has several columns. ${NAME_THE_COLUMNS}`, {
      ...table.place,
      line: tabbed.line,
    });
  const lines = rows.map(({ cells: [text] }) => text);
  const separator = separatorOf(lines);
  if (!separator) return lines.map((seed) => ({ seed }));
  throw badInput(
    `Every line has a ${separator}, but no column is named "seed" or "term". ${NAME_THE_COLUMNS} If each line is one term, put "term" above them.`,
    table.place,
  );
}

/** One term may have a comma, as "Heart Failure, Congestive" does. A separator on every line more likely divides columns. */
function separatorOf(lines: readonly string[]): string | undefined {
  const isOnEveryLine = (separator: RegExp): boolean => lines.every((line) => separator.test(line));
  if (lines.length > 0 && isOnEveryLine(/;/)) return "semicolon";
  return lines.length > 1 && isOnEveryLine(/,\S/) ? "comma" : undefined;
}
