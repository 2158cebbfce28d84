import type { Command } from "commander";
import type { Cell } from "../../../formats/table/write.js";
import { writeOutput } from "../../../storage/output.js";
import { describeRound, PLATEAU_ADVICE } from "../../../studies/figures.js";
import { textOf } from "../../../studies/judged.js";
import { KINDS } from "../../../studies/kinds/all.js";
import type { Candidate, Round } from "../../../studies/rounds.js";
import { listAnswers, roundSheet } from "../../../studies/sheets.js";
import type { Study } from "../../../studies/study.js";
import { counted, formatCount, quoted } from "../../../wording.js";
import { withCsvFlags } from "../../options.js";
import { checkOut, type OutFlags, sheetFormat, withOutFlags } from "../../out-flags.js";
import { exampleLine, print, showProgress, table } from "../../output.js";
import { defineStudyCommand, describeAwaited, type StudyFlags, shellWord, withStudy } from "../../study.js";

interface Flags extends StudyFlags, OutFlags {
  seed?: string;
  judge?: string;
  examples?: boolean;
}

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "next <study>",
    "show the open round, or open the following one once every judge has finished",
    'medsem patterns next events.study --seed "lost job"',
    "medsem patterns next events.study --judge ann --out ann-1.xlsx",
  )
    .option("--seed <text>", "whose round; in a study of sentences, a category (default: all)")
    .option("--judge <name>", "show this judge's own verdicts, and put the name on the sheet")
    .option("--no-examples", "leave the example sentences out of the table");
  withOutFlags(withCsvFlags(command), "write a sheet for a judge to fill in, as .xlsx or .csv").action(
    (path: string, flags: Flags) =>
      withStudy(path, flags, async (study) => {
        checkOut(flags);
        const format = flags.out === undefined ? undefined : sheetFormat(flags.out);
        const rounds = await openRounds(study, flags);
        const open = rounds.filter(({ done }) => !done);
        if (format && flags.out && open.length > 0) {
          await writeOutput(flags.out, await roundSheet(open, { format, judge: flags.judge }), flags);
        }
        print(
          flags,
          flags.seed === undefined ? { rounds } : rounds[0],
          () => render(path, rounds, study.settings.judges, flags),
          () => toRows(open),
        );
      }),
  );
}

async function openRounds(study: Study, { seed, judge }: Flags): Promise<Round[]> {
  const seeds = seed === undefined ? study.seeds.map((one) => one.seed) : [seed];
  const rounds: Round[] = [];
  for (const one of seeds) {
    if (seeds.length > 1) showProgress({ stage: "Proposing", done: rounds.length / seeds.length });
    rounds.push(await study.next(one, judge));
  }
  return rounds;
}

function render(path: string, rounds: Round[], judges: string[], flags: Flags): string[] {
  const open = rounds.filter(({ done }) => !done);
  if (open.length === 0) {
    const whose = KINDS[rounds[0].kind].roundsOf;
    return [
      `${rounds.length === 1 ? `The ${whose} ${quoted(rounds[0].seed)} has no` : `No ${whose} has`} more rounds${flags.out ? ", so no sheet was written" : ""}.`,
      `Next: medsem patterns status ${shellWord(path)}`,
    ];
  }
  const { verdicts, roundsOf } = KINDS[open[0].kind];
  const answers = listAnswers(verdicts);
  const plateaus = open.filter(({ plateau }) => plateau).map((round) => `${title(round)}: ${PLATEAU_ADVICE}`);
  const named =
    judges.length > 1 && !(flags.out && flags.judge) ? ` --judge ${shellWord(flags.judge ?? "NAME")}` : "";
  const record = `medsem patterns judge ${shellWord(path)} ${shellWord(flags.out ?? "VERDICTS")}${named}`;
  if (flags.out) {
    const size = counted(open.flatMap(({ candidates }) => candidates).length, "candidate");
    const source =
      open.length === 1
        ? title(open[0])
        : counted(open.length, roundsOf, roundsOf === "seed" ? "seeds" : "categories");
    return [
      `Wrote ${flags.out}: ${size} for ${source}.`,
      ...plateaus,
      `Write ${answers} in its verdict column, then run: ${record}`,
    ];
  }
  return [
    ...open.flatMap((round) => [
      `${title(round)}. Waiting for ${describeAwaited(round.awaited, judges)}.`,
      round.question,
      "",
      ...candidateLines(round, flags),
      "",
    ]),
    ...plateaus,
    `Answer ${answers} in a table of id and verdict (--out round.xlsx writes one), then run:`,
    `  ${record}`,
  ];
}

function title(round: Round): string {
  return `${quoted(round.seed)}${round.category === round.seed ? "" : ` (${round.category})`}, ${describeRound(round)}`;
}

type Column = [name: string, cell: (candidate: Candidate) => string | undefined];

/** The columns that say something about these candidates. */
function columnsOf({ kind, candidates }: Round): Column[] {
  const { noun } = KINDS[kind];
  const count = (value?: number): string | undefined =>
    value === undefined ? undefined : formatCount(value);
  const columns: Column[] = [
    ["Id", ({ id }) => id],
    [noun[0].toUpperCase() + noun.slice(1), ({ words }) => words.join(" ")],
    ["Sentences", (one) => count(one.sentence === undefined ? one.count : undefined)],
    [
      "New documents",
      ({ newDocuments, estimated }) => (estimated ? `about ${count(newDocuments)}` : count(newDocuments)),
    ],
    ["Proposed as", ({ relation }) => relation],
    ["Verdict", ({ verdict }) => verdict],
    ["Sentence", ({ sentence, examples }) => sentence && exampleLine(examples[0])],
  ];
  return columns.filter(([, cell]) => candidates.some(cell));
}

function candidateLines(round: Round, flags: Flags): string[] {
  const { candidates } = round;
  const columns = columnsOf(round);
  const [header, ...lines] = table(
    columns.map(([name]) => name),
    candidates.map((candidate) => columns.map(([, cell]) => cell(candidate) ?? "")),
  );
  const examples = ({ sentence, examples }: Candidate): string[] =>
    flags.examples && sentence === undefined ? examples.map((example) => `    ${exampleLine(example)}`) : [];
  return [header, ...lines.flatMap((line, at) => [line, ...examples(candidates[at])])];
}

function toRows(rounds: Round[]): Cell[][] {
  const rows = rounds.flatMap(({ category, seed, length, round, candidates }) =>
    candidates.map((one) => {
      const found = [one.document, one.count, one.newDocuments, one.score, one.relation];
      return [one.id, category, seed, length, round, textOf(one), ...found, one.verdict];
    }),
  );
  const header =
    "id category seed length round candidate document count new_documents score relation verdict";
  return [header.split(" "), ...rows];
}
