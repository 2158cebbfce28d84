import { type Command, Option } from "commander";
import type { Documents } from "../../../documents/inputs.js";
import { LIST_KINDS } from "../../../lists/kinds.js";
import type { ListSource } from "../../../lists/list.js";
import type { DocumentMatches, Matching } from "../../../lists/match/match.js";
import type { Match } from "../../../lists/match/matcher.js";
import type { MatchSummary } from "../../../lists/match/tally.js";
import { mentionRows, patternRows } from "../../../lists/table/rows.js";
import { matchForTable, matchTable, TABLE_ROWS, type TableOptions } from "../../../lists/table/table.js";
import { markExample } from "../../../model/examples.js";
import type { Model } from "../../../model/model.js";
import { withModel } from "../../../open-model.js";
import { isStudyFile } from "../../../storage/output.js";
import { counted, formatCount, shortened } from "../../../wording.js";
import { type ContextFlags, contextOptionsOf } from "../../context-flags.js";
import { defineCommand, repeated, toNumber } from "../../options.js";
import { print, showProgress, table, warn } from "../../output.js";
import {
  checkStreamFlags,
  printLines,
  printParts,
  printRecords,
  type StreamFlags,
  wantsTable,
  withMentionFlags,
  writeTable,
} from "../../record-stream.js";

interface Flags extends Omit<TableOptions, "cues" | "model">, ContextFlags, StreamFlags {
  in?: string;
  model?: string;
  indexDates?: string;
}

/** A row of JSON by document may have a count for each of thousands of categories. */
const WIDE_ROWS = 50;
/** A pattern with many alternatives would push every sentence off the screen. */
const SHOWN_PATTERN = 32;

export function register(parent: Command): void {
  const command = defineCommand(
    parent,
    "match <study> [inputs...]",
    "make the table: apply a study, or a list in a file, to documents",
    "medsem patterns match terms.txt notes.csv",
    "medsem patterns match events.study --in forum.model --by document --out events.xlsx",
    "medsem patterns match hf.study notes.csv --group-by patient --date-column date --by document --out patients.csv",
  )
    .option("--in <model>", "match this model's own documents, in place of files")
    .option(
      "--model <folder>",
      "where a study's model is now, or the model whose dictionary has a list's concepts",
    )
    .addOption(
      new Option(
        "--by <row>",
        "what a row of the result is; pattern shows what each finds that no other does",
      )
        .choices(TABLE_ROWS)
        .default("mention"),
    )
    .option("--all", "also count mentions that are negated, hypothetical or someone else's")
    .option(
      "--count-others <category>",
      "let other people's events count in this category; may be repeated",
      repeated,
    )
    .addOption(
      new Option("--kind <kind>", "how to read a plain list (default: terms, or as its header says)").choices(
        LIST_KINDS,
      ),
    )
    .option("--list-encoding <name>", "the encoding of a list's file (default: UTF-8)")
    .option("--from <date>", "count only notes of this date or later")
    .option("--to <date>", "count only notes of this date or earlier")
    .option("--index-column <name>", "the column of each patient's index date")
    .option("--index-dates <file>", "the same from a table of id and index_date")
    .option(
      "--days-before <n>",
      "count notes from this many days before the index date (default: 0)",
      toNumber,
    )
    .option(
      "--days-after <n>",
      "count notes up to this many days after the index date (default: 0)",
      toNumber,
    );
  withMentionFlags(command).action(async (path: string, inputs: string[], flags: Flags) => {
    if (inputs.length > 0 === (flags.in !== undefined))
      command.error("error: give either files of documents (- is standard input) or --in MODEL");
    checkStreamFlags(flags, [path, inputs, flags.cues ?? [], flags.indexDates ?? []].flat());
    const options = {
      ...flags,
      cues: undefined,
      model: undefined,
      ...(await contextOptionsOf(flags)),
      onWarning: warn,
      onProgress: showProgress,
    };
    const apply = (list: ListSource, model?: Model): Promise<void> => {
      const show = (documents: Documents | Model): Promise<void> =>
        output(list, documents, { ...options, model }, flags);
      return flags.in === undefined ? show(inputs) : withModel(flags.in, show);
    };
    if (isStudyFile(path)) await (await import("../../study.js")).withStudy(path, flags, apply);
    else if (flags.model !== undefined) await withModel(flags.model, (model) => apply(path, model));
    else await apply(path);
  });
}

async function output(
  list: ListSource,
  documents: Documents | Model,
  options: TableOptions,
  flags: Flags,
): Promise<void> {
  const { out, json, by } = flags;
  if (wantsTable(flags)) {
    const made = await matchTable(list, documents, options);
    const rows = await writeTable(flags, made);
    const summary = made.summary();
    if (out !== undefined)
      print({ json }, { out, ...summary }, () =>
        render(summary, flags, ` ${counted(rows, "row")} written to ${out}.`),
      );
  } else if (json) await printJson(await matchForTable(list, documents, options), flags);
  else if (by === "mention") {
    const matching = await matchForTable(list, documents, options);
    const header = [
      "Document",
      "Category",
      "Pattern",
      ...(flags.all ? ["Context"] : []),
      "Status",
      "Sentence",
    ];
    await printLines(mentionRows(matching), header, (found) => mentionLine(found, flags));
    print({}, matching.summary(), (summary) => render(summary, flags));
  } else {
    const made = await matchTable(list, documents, { ...options, keepColumns: options.keepColumns ?? [] });
    await printParts(made);
    print({}, made.summary(), (summary) => render(summary, flags));
  }
}

function printJson(matching: Matching, { by }: Flags): Promise<void> {
  const { summary } = matching;
  if (by === "mention") return printRecords("matches", mentionRows(matching), summary);
  if (by === "pattern")
    return printRecords("patterns", patternRows(matching), () => ({ ...summary(), patterns: undefined }));
  async function* rows(): AsyncGenerator<object[]> {
    for await (const result of matching) yield [documentRecord(result, matching.shape().dated)];
  }
  return printRecords("rows", rows(), summary, WIDE_ROWS);
}

function documentRecord(
  { document, columns, counts, categories, notesInWindow }: DocumentMatches,
  dated: boolean,
): object {
  return { document, columns, counts, ...(dated && { categories }), notesInWindow };
}

function mentionLine(found: Match, { all }: Flags): string[] {
  const context = found.cue === null ? found.context : `${found.context} (${found.cue})`;
  const sentence = markExample(found) + (found.reason ? ` (${found.reason})` : "");
  const pattern = shortened(found.pattern, SHOWN_PATTERN);
  return [found.document, found.category, pattern, ...(all ? [context] : []), found.status, sentence];
}

function render(
  { documents, categories, patterns }: MatchSummary,
  { all }: Flags,
  written: string = "",
): string[] {
  const leftOut = patterns.some(({ negated, hypothetical, other }) => negated + hypothetical + other > 0);
  return [
    ...table(
      ["Category", "Documents", "Matches"],
      categories.map((found) => [found.category, formatCount(found.documents), formatCount(found.matches)]),
    ),
    "",
    `${counted(documents, "document")} read.${written}`,
    ...(leftOut && !all
      ? ["Mentions that are negated, hypothetical or someone else's were left out; --all shows them."]
      : []),
  ];
}
