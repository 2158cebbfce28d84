import type { Command } from "commander";
import { writeOutput } from "../../../storage/output.js";
import { describeRound } from "../../../studies/figures.js";
import type { Candidate, Round } from "../../../studies/rounds.js";
import type { Study } from "../../../studies/study.js";
import { counted, formatCount, quoted } from "../../../wording.js";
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
    .option("--seed <text>", "whose round (default: every seed's)")
    .option("--judge <name>", "show this judge's own verdicts, and put the name on the sheet")
    .option("--no-examples", "leave the example sentences out of the table");
  withOutFlags(command, "write a sheet for a judge to fill in, as .xlsx or .csv").action(
    (path: string, flags: Flags) =>
      withStudy(path, flags, async (study) => {
        checkOut(flags);
        const format = flags.out === undefined ? undefined : sheetFormat(flags.out);
        const rounds = await openRounds(study, flags);
        const open = rounds.filter(({ done }) => !done);
        if (format && flags.out && open.length > 0) {
          const { roundSheet } = await import("../../../studies/sheets.js");
          await writeOutput(flags.out, await roundSheet(open, { format, judge: flags.judge }), flags);
        }
        print(flags, flags.seed === undefined ? { rounds } : rounds[0], () =>
          render(path, rounds, study.settings.judges, flags),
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
    return [
      `${rounds.length === 1 ? `The seed ${quoted(rounds[0].seed)} has no` : "No seed has"} more rounds${flags.out ? ", so no sheet was written" : ""}.`,
      `Next: medsem patterns status ${shellWord(path)}`,
    ];
  }
  const answers = open[0].length === null ? "same, narrower, suggests, no or unsure" : "yes, no or unsure";
  const named =
    judges.length > 1 && !(flags.out && flags.judge) ? ` --judge ${shellWord(flags.judge ?? "NAME")}` : "";
  const record = `medsem patterns judge ${shellWord(path)} ${shellWord(flags.out ?? "VERDICTS")}${named}`;
  if (flags.out) {
    const size = counted(open.flatMap(({ candidates }) => candidates).length, "candidate");
    const source = open.length === 1 ? title(open[0]) : counted(open.length, "seed");
    return [
      `Wrote ${flags.out}: ${size} for ${source}.`,
      `Write ${answers} in its verdict column, then run: ${record}`,
    ];
  }
  return [
    ...open.flatMap((round) => [
      `${title(round)}. Waiting for ${describeAwaited(round.awaited, judges)}.`,
      "",
      ...candidateLines(round, flags),
      "",
    ]),
    `Answer ${answers} in a table of id and verdict (--out round.xlsx writes one), then run:`,
    `  ${record}`,
  ];
}

function title(round: Round): string {
  return `${quoted(round.seed)}${round.category === round.seed ? "" : ` (${round.category})`}, ${describeRound(round)}`;
}

function candidateLines({ length, candidates }: Round, flags: Flags): string[] {
  const columns: [name: string, cell: (candidate: Candidate) => string][] = [
    ["Id", ({ id }) => id],
    [length === null ? "Term" : "Pattern", ({ words }) => words.join(" ")],
    ["Sentences", ({ count }) => formatCount(count)],
  ];
  if (length === null) columns.push(["Proposed as", ({ relation }) => relation ?? ""]);
  if (candidates.some(({ verdict }) => verdict)) columns.push(["Verdict", ({ verdict }) => verdict ?? ""]);
  const [header, ...lines] = table(
    columns.map(([name]) => name),
    candidates.map((candidate) => columns.map(([, cell]) => cell(candidate))),
  );
  const examples = (at: number): string[] =>
    flags.examples ? candidates[at].examples.map((example) => `    ${exampleLine(example)}`) : [];
  return [header, ...lines.flatMap((line, at) => [line, ...examples(at)])];
}
