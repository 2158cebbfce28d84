import type { Command } from "commander";
import { MedsemError } from "../../errors.js";
import type { Column, TablePart } from "../../formats/table/parts.js";
import type { Cell } from "../../formats/table/write.js";
import { saveTable, tableFormatOf } from "../../formats/table/write-parts.js";
import { withModel } from "../../open-model.js";
import { type Links, link } from "../../queries/link.js";
import { counted } from "../../wording.js";
import { type DictionaryFlags, dictionaryChoice, withDictionaryFlags } from "../dictionary-flags.js";
import { defineCommand, repeated, toNumber, withCsvFlags } from "../options.js";
import { checkOut, type OutFlags, withOutFlags } from "../out-flags.js";
import { type CsvFlags, decimal, print, showProgress, table, warn } from "../output.js";

interface Flags extends CsvFlags, OutFlags, DictionaryFlags {
  json?: boolean;
  phrase?: string[];
  column?: string;
  encoding?: string;
  top?: number;
}

const COLUMNS: Readonly<Record<string, Column["type"]>> = {
  phrase: "text",
  rank: "integer",
  concept_id: "text",
  concept_name: "text",
  score: "number",
  matched_term: "text",
  reason: "text",
};

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "link <model> [phrases]",
    "rank a dictionary's concepts for each phrase of a list or a spreadsheet's column",
    'medsem link notes.model --phrase "swollen ankles"',
    "medsem link notes.model visits.xlsx --column complaint --top 1 --out coded.xlsx",
  )
    .option("--phrase <text>", "a phrase, in place of a file; may be repeated", repeated)
    .option("--column <name>", "the column that holds the phrases (default: phrase)")
    .option("--encoding <name>", "the encoding of the file of phrases (default: UTF-8)")
    .option("--top <n>", "concepts for each phrase (default: 5)", toNumber);
  withOutFlags(
    withCsvFlags(withDictionaryFlags(command)),
    "write the table to a .csv, .xlsx or .parquet file",
  ).action(run);
}

async function run(folder: string, file: string | undefined, flags: Flags): Promise<void> {
  const phrases = file ?? flags.phrase;
  if (phrases === undefined || (file !== undefined && flags.phrase))
    throw new MedsemError("bad-option", "Give either a file of phrases or --phrase.");
  const inputs = [folder, ...(file ? [file] : []), ...(flags.dictionary ?? [])];
  checkOut(flags, inputs);
  if (flags.out !== undefined) tableFormatOf(flags.out);
  const { top, column, encoding, out } = flags;
  const options = {
    ...dictionaryChoice(flags),
    top,
    column,
    encoding,
    onWarning: warn,
    onProgress: showProgress,
  };
  const links = await withModel(folder, (model) => link(model, phrases, options));
  if (out === undefined) return print(flags, links, render, rowsOf);
  await saveTable(partsOf(links), out, { ...flags, inputs });
  const written = { out, phrases: links.phrases.length };
  print(flags, written, () => [`Wrote the concepts for ${counted(written.phrases, "phrase")} to ${out}.`]);
}

function render({ phrases }: Links): string[] {
  const rows = phrases.flatMap(({ input, candidates }) =>
    candidates.length === 0
      ? [[input, "(none)", "", "", ""]]
      : candidates.map(({ id, name, score, term, reason }, rank) => [
          rank === 0 ? input : "",
          name,
          decimal(score),
          id,
          term === name ? reason : `as "${term}": ${reason}`,
        ]),
  );
  return table(["Phrase", "Concept", "Score", "Id", "Why"], rows);
}

/** A row for each candidate, after the user's own columns. A phrase without any still has its row. */
function rowsOf({ phrases }: Links): Cell[][] {
  const names = Object.keys(COLUMNS);
  const own = Object.keys(phrases[0]?.columns ?? {});
  const rows = phrases.flatMap(({ input, columns = {}, candidates }): Cell[][] => {
    const start = [...own.map((name) => columns[name]), input];
    if (candidates.length === 0) return [[...start, ...names.slice(1).map(() => null)]];
    return candidates.map(({ id, name, score, term, reason }, rank) => [
      ...start,
      rank + 1,
      id,
      name,
      score,
      term,
      reason,
    ]);
  });
  return [[...own, ...names.map((name) => (own.includes(name) ? `link_${name}` : name))], ...rows];
}

async function* partsOf(links: Links): AsyncGenerator<TablePart> {
  const [header, ...rows] = rowsOf(links);
  const types = Object.values(COLUMNS);
  const own = header.length - types.length;
  yield {
    columns: header.map((name, at) => ({ name: String(name), type: types[at - own] ?? "kept" })),
    rows,
  };
}
