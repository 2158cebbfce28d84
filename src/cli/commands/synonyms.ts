import { type Command, Option } from "commander";
import { MedsemError } from "../../errors.js";
import type { ReadOptions } from "../../formats/input/bad-records.js";
import { readSeeds } from "../../formats/seeds.js";
import type { Cell } from "../../formats/table/write.js";
import { saveTable, tableFormatOf } from "../../formats/table/write-parts.js";
import type { Model } from "../../model/model.js";
import { withModel } from "../../open-model.js";
import { dictionaryRows, dictionaryTable, readReview, reviewSheet } from "../../synonyms/review.js";
import {
  LEAST_LIKELY,
  type SynonymOptions,
  type Synonyms,
  synonyms,
  type TermSynonyms,
} from "../../synonyms/synonyms.js";
import { counted, formatCount } from "../../wording.js";
import { withEncodingFlag } from "../input-flags.js";
import { defineCommand, toNumber, withCsvFlags } from "../options.js";
import { checkOut, type OutFlags, withOutFlags } from "../out-flags.js";
import {
  type CsvFlags,
  decimal,
  exampleLine,
  type JsonFlag,
  print,
  showProgress,
  table,
  warn,
} from "../output.js";

interface Flags extends SynonymOptions, ReadOptions, JsonFlag, CsvFlags, OutFlags {
  terms?: string;
  reviewed?: string;
  examples?: boolean;
}

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "synonyms <model> [term...]",
    "list what else the corpus calls a term, with the evidence",
    'medsem synonyms notes.model "heart attack" acetaminophen',
    "medsem synonyms notes.model --terms terms.txt --new-only --out review.xlsx",
    "medsem synonyms notes.model --reviewed review.xlsx --out new-terms.csv",
  )
    .option("--terms <file>", "the terms, one a line or in a column named term")
    .option("--top <n>", "how many for each term (default: 10)", toNumber)
    .option("--new-only", "leave out the names that the dictionary has already")
    .option("--examples", "show a sentence for each")
    .addOption(
      new Option(
        "--reviewed <file>",
        "turn the accepted rows of a sheet from --out into dictionary rows",
      ).conflicts(["terms", "top", "newOnly", "examples"]),
    );
  withOutFlags(command, "write a sheet to review, or the dictionary rows, as .csv or .xlsx");
  withEncodingFlag(withCsvFlags(command)).action((folder: string, terms: string[], flags: Flags) => {
    if ([terms[0], flags.terms, flags.reviewed].filter((given) => given !== undefined).length !== 1)
      throw new MedsemError("bad-option", "Give terms, or --terms, or --reviewed: one of the three.");
    if (flags.out !== undefined) tableFormatOf(flags.out);
    checkOut(flags, inputsOf(flags));
    return withModel(folder, (model) =>
      flags.reviewed === undefined ? list(model, terms, flags) : addRows(model, flags.reviewed, flags),
    );
  });
}

async function list(model: Model, typed: readonly string[], flags: Flags): Promise<void> {
  const { top, newOnly, encoding } = flags;
  const terms =
    flags.terms === undefined
      ? typed
      : (await readSeeds(flags.terms, { encoding, onWarning: warn })).map(({ seed }) => seed);
  const found = await synonyms(model, terms, { top, newOnly, onProgress: showProgress, onWarning: warn });
  if (flags.out === undefined) return print(flags, found, (result) => render(result, flags), reviewSheet);
  const rows = await save(reviewSheet(found), flags.out, flags);
  print(flags, { file: flags.out, rows }, ({ file }) => [
    `Wrote ${counted(rows, "candidate")} to ${file}. Write yes in the verdict column beside each true synonym, then give the file to --reviewed.`,
  ]);
}

async function addRows(model: Model, sheet: string, flags: Flags): Promise<void> {
  const accepted = await readReview(sheet, { encoding: flags.encoding, onWarning: warn });
  const rows = await dictionaryRows(model, accepted, { onWarning: warn });
  const cells = dictionaryTable(rows);
  if (flags.out === undefined)
    return print(
      flags,
      { rows },
      () => table(["Id", "Term", "Type"], cells.slice(1)),
      () => cells,
    );
  // A dictionary is read by a program, which would take a guarding apostrophe for part of a term or an id.
  await save(cells, flags.out, { ...flags, exact: true });
  print(flags, { file: flags.out, rows: rows.length }, ({ file }) => [
    `Wrote ${counted(rows.length, "row")} to ${file}. Give it to \`medsem index\` as one more --dictionary.`,
  ]);
}

/** Returns the number of rows below the header. */
async function save([header, ...rows]: Cell[][], file: string, flags: Flags): Promise<number> {
  async function* parts() {
    yield { columns: header.map((name) => ({ name: String(name), type: "text" as const })), rows };
  }
  await saveTable(parts(), file, { force: flags.force, exact: flags.exact, inputs: inputsOf(flags) });
  return rows.length;
}

function inputsOf({ terms, reviewed }: Flags): string[] {
  return [terms, reviewed].filter((file) => file !== undefined);
}

function render({ terms }: Synonyms, flags: Flags): string[] {
  return terms.flatMap((one, at) => [...(at > 0 ? [""] : []), ...renderTerm(one, flags)]);
}

function renderTerm({ term, synonyms: all }: TermSynonyms, { examples, top }: Flags): string[] {
  const synonyms = all.filter(({ score }) => top !== undefined || score >= LEAST_LIKELY);
  const hidden = synonyms.length < all.length ? ["--top 10 shows the unlikely candidates too."] : [];
  const title = `${term.name}${term.match === "concept" ? ` (${term.id})` : ""}, in ${counted(term.documents, "document")}`;
  if (synonyms.length === 0) return [title, "No other name is likely.", ...hidden];
  const [header, ...lines] = table(
    ["Candidate", "Score", "Documents", "Caution", "Evidence"],
    synonyms.map(({ text, score, documents, caution, evidence }) => [
      text,
      decimal(score, 2),
      formatCount(documents),
      caution ?? "",
      evidence
        .slice(0, 2)
        .map((reason) => reason.text)
        .join("; "),
    ]),
  );
  const withExample = (line: string, at: number): string[] => {
    const { example } = synonyms[at];
    return examples && example ? [line, `  ${exampleLine(example)}`] : [line];
  };
  return [title, "", header, ...lines.flatMap(withExample), ...hidden];
}
