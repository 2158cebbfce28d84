import { type Command, Option } from "commander";
import { LIST_KINDS } from "../../../lists/kinds.js";
import { type Matching, type MatchOptions, match } from "../../../lists/match/match.js";
import type { DocumentMatches, Match } from "../../../lists/match/matcher.js";
import type { MatchSummary, PatternYield } from "../../../lists/match/tally.js";
import { markExample } from "../../../model/examples.js";
import { isStudyFile } from "../../../storage/output.js";
import { counted, formatCount } from "../../../wording.js";
import { repeated } from "../../options.js";
import { print, showProgress, table, warn } from "../../output.js";
import { type Layout, type StreamFlags, withMentionFlags, writeRecords } from "../../record-stream.js";
import { defineStudyCommand, type StudyFlags, withStudy } from "../../study.js";

interface Flags extends MatchOptions, StreamFlags, StudyFlags {
  by: "mention" | "document" | "pattern";
}

type MentionRow = Match & { columns?: Record<string, string> };
type PatternRow = PatternYield & { columns?: undefined };
type DocumentRow = Omit<DocumentMatches, "matches">;

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "match <study> <inputs...>",
    "apply a study's accepted list, or a file of one term a line, to documents",
    "medsem patterns match terms.txt notes.csv",
    "medsem patterns match events.study posts.xlsx --by document --out events.csv",
  )
    .addOption(
      new Option(
        "--by <row>",
        "what a row of the result is; pattern shows what each finds that no other does",
      )
        .choices(["mention", "document", "pattern"])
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
    );
  withMentionFlags(command).action(async (list: string, inputs: string[], flags: Flags) => {
    const options = {
      ...flags,
      keepAllColumns: flags.by === "document",
      onWarning: warn,
      onProgress: showProgress,
    };
    const matching = isStudyFile(list)
      ? await withStudy(list, flags, (study) => match(study, inputs, options))
      : await match(list, inputs, options);
    const rows = await write(flags, matching);
    const summary = matching.summary();
    if (!flags.json && !flags.csv) print({}, summary, () => render(summary, rows, flags));
  });
}

function write(flags: Flags, matching: Matching): Promise<number> {
  const { summary } = matching;
  if (flags.by === "mention")
    return writeRecords(flags, mentionRows(matching), mentionLayout(flags), summary);
  if (flags.by === "document")
    return writeRecords(flags, documentRows(matching), documentLayout(flags, summary()), summary);
  return writeRecords(flags, patternRows(matching), PATTERN_LAYOUT, () => ({
    ...summary(),
    patterns: undefined,
  }));
}

async function* mentionRows(matching: Matching): AsyncGenerator<MentionRow> {
  for await (const { matches, columns } of matching)
    for (const found of matches) yield Object.keys(columns).length > 0 ? { ...found, columns } : found;
}

async function* documentRows(matching: Matching): AsyncGenerator<DocumentRow> {
  for await (const { document, columns, counts } of matching) yield { document, columns, counts };
}

async function* patternRows(matching: Matching): AsyncGenerator<PatternRow> {
  for await (const _ of matching);
  yield* matching.summary().patterns;
}

function mentionLayout({ all }: Flags): Layout<MentionRow> {
  const fields = [
    "document",
    "category",
    "pattern",
    "relation",
    "start",
    "end",
    "text",
    "context",
    "cue",
    "section",
    "sentence",
  ] as const;
  return {
    field: "matches",
    before: fields,
    cells: (found) => fields.map((field) => found[field]),
    header: ["Document", "Category", "Pattern", ...(all ? ["Context"] : []), "Sentence"],
    line: (found) => {
      const context = found.cue === null ? found.context : `${found.context} (${found.cue})`;
      return [found.document, found.category, found.pattern, ...(all ? [context] : []), markExample(found)];
    },
  };
}

/** The first column has the name of the user's own, so that the table joins to theirs. */
function documentLayout({ groupBy, idColumn }: Flags, summary: MatchSummary): Layout<DocumentRow> {
  const categories = summary.categories.map(({ category }) => category);
  return {
    field: "rows",
    before: [groupBy ?? idColumn ?? "id"],
    after: categories,
    cells: ({ document, counts }) => [document, ...categories.map((category) => counts[category])],
    header: ["Document", ...categories],
    line: ({ document, counts }) => [document, ...categories.map((category) => String(counts[category]))],
  };
}

function yieldNumbers({
  documents,
  onlyDocuments,
  matches,
  negated,
  hypothetical,
  other,
}: PatternYield): number[] {
  return [documents, onlyDocuments, matches, negated, hypothetical, other];
}

const PATTERN_LAYOUT: Layout<PatternRow> = {
  field: "patterns",
  before: [
    "category",
    "pattern",
    "documents",
    "only_documents",
    "matches",
    "negated",
    "hypothetical",
    "other",
  ],
  cells: (found) => [found.category, found.pattern, ...yieldNumbers(found)],
  header: [
    "Category",
    "Pattern",
    "Documents",
    "By it alone",
    "Matches",
    "Negated",
    "Hypothetical",
    "Other's",
  ],
  line: (found) => [found.category, found.pattern, ...yieldNumbers(found).map(formatCount)],
};

function render(
  { documents, categories, patterns }: MatchSummary,
  rows: number,
  { out, all }: Flags,
): string[] {
  const leftOut = patterns.some(({ negated, hypothetical, other }) => negated + hypothetical + other > 0);
  return [
    ...table(
      ["Category", "Documents", "Matches"],
      categories.map((found) => [found.category, formatCount(found.documents), formatCount(found.matches)]),
    ),
    "",
    `${counted(documents, "document")} read.${out === undefined ? "" : ` ${counted(rows, "row")} written to ${out}.`}`,
    ...(leftOut && !all
      ? ["Mentions that are negated, hypothetical or someone else's were left out; --all shows them."]
      : []),
  ];
}
