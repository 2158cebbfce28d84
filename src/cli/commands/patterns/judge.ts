import { type Command, Option } from "commander";
import type { MedsemError } from "../../../errors.js";
import { describeRound } from "../../../studies/figures.js";
import { parseVerdict, readVerdictRows } from "../../../studies/sheets.js";
import type { Answer, Receipt } from "../../../studies/verdicts.js";
import { counted, fold, formatCount, listed, quoted } from "../../../wording.js";
import { withEncodingFlag } from "../../input-flags.js";
import { commaList } from "../../options.js";
import { print, warn } from "../../output.js";
import { defineStudyCommand, describeAwaited, type StudyFlags, shellWord, withStudy } from "../../study.js";

interface Flags extends StudyFlags {
  judge?: string;
  id?: string[];
  verdict?: string;
  encoding?: string;
  force?: boolean;
  keepNewer?: boolean;
}

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "judge <study> [verdicts...]",
    "record or change verdicts, from filled-in sheets or tables of id and verdict; all or none",
    "medsem patterns judge events.study ann-1.xlsx bo-1.xlsx",
    "medsem patterns judge events.study --judge ann --id c3f9a61b07d52 --verdict no",
  )
    .option("--judge <name>", "whose verdicts, where the study has several judges and the file names none")
    .option("--id <ids>", "candidates to answer without a file, between commas", commaList)
    .option(
      "--verdict <verdict>",
      "for --id: yes, no, unsure or withdraw; for a term also same, narrower or suggests",
    )
    .option(
      "--keep-newer",
      "where a file is older than a stored verdict, keep that verdict and record the rest",
    )
    .addOption(new Option("--force", "let the file replace newer verdicts too").conflicts("keepNewer"));
  withEncodingFlag(command).action((path: string, files: string[], flags: Flags) => {
    if (!flags.id !== !flags.verdict || !flags.id === (files.length === 0))
      command.error("error: name a file of verdicts, or else give both --id and --verdict");
    return withStudy(path, flags, async (study) => {
      const { judges } = study.settings;
      const { answers, faults } = await gatherAnswers(files, flags);
      const onConflict = flags.force ? "replace" : flags.keepNewer ? "keep" : "refuse";
      const receipts = study.judge(answers, { onConflict, faults });
      warnOfNoEffect(receipts);
      // A sheet that was passed on to a colleague still names its first judge, which the user should see.
      const named = new Set(answers.map(({ judge }) => fold(judge ?? "")));
      const whose = `Verdicts of ${listed(
        judges.filter((judge) => named.has(fold(judge))),
        "and",
      )}:`;
      print(flags, { receipts }, () => [
        ...(judges.length > 1 ? [whose] : []),
        ...render(path, receipts, judges),
      ]);
    });
  });
}

async function gatherAnswers(
  files: string[],
  { id, verdict, judge, encoding }: Flags,
): Promise<{ answers: Answer[]; faults: MedsemError[] }> {
  if (id && verdict)
    return { answers: id.map((one) => ({ id: one, verdict: parseVerdict(verdict), judge })), faults: [] };
  const read = [];
  for (const file of files) read.push(await readVerdictRows(file, { judge, encoding, onWarning: warn }));
  return { answers: read.flatMap(({ answers }) => answers), faults: read.flatMap(({ faults }) => faults) };
}

function warnOfNoEffect(receipts: Receipt[]): void {
  for (const { id, given, stored } of receipts.flatMap(({ conflicts }) => conflicts))
    warn(
      `${id} keeps its newer verdict (${stored ?? "withdrawn"}), and not the file's (${given ?? "withdraw"}).`,
    );
  const overruled = receipts.flatMap((receipt) => receipt.overruled);
  if (overruled.length > 0)
    warn(
      `A ruling decides ${listed(overruled, "and")}, whatever the verdicts. \`patterns settle\` can withdraw it.`,
    );
}

function render(path: string, receipts: Receipt[], judges: string[]): string[] {
  const lines = receipts.map((receipt) =>
    `${describeChanges(receipt)} ${describeState(receipt, judges)}`.trim(),
  );
  const hints = [
    receipts.some(({ decisions }) => decisions?.undecided) &&
      `To see what is undecided: medsem patterns status ${shellWord(path)}`,
    receipts.some(({ decisions, late }) => decisions && !late) &&
      `What was accepted and what was rejected both steer the next round: medsem patterns next ${shellWord(path)}`,
    receipts.some(({ seed, awaited }) => seed === null && awaited.length === 0) &&
      `To see the results: medsem patterns audit ${shellWord(path)}`,
  ];
  return [...lines, ...hints.filter((hint) => typeof hint === "string")];
}

function describeChanges(receipt: Receipt): string {
  const name =
    receipt.seed === null ? `Audit ${receipt.round}` : `${quoted(receipt.seed)}, ${describeRound(receipt)}`;
  const changes = (["recorded", "changed", "withdrawn", "unchanged"] as const)
    .filter((kind) => receipt[kind] > 0)
    .map(
      (kind, at) => `${at === 0 ? counted(receipt[kind], "verdict") : formatCount(receipt[kind])} ${kind}`,
    );
  if (changes.length === 0) changes.push("nothing recorded");
  return `${name}${receipt.late ? ` (a past ${receipt.seed === null ? "audit" : "round"})` : ""}: ${listed(changes, "and")}.`;
}

function describeState({ awaited, decisions, late }: Receipt, judges: string[]): string {
  if (awaited.length > 0) return `Waiting for ${describeAwaited(awaited, judges)}.`;
  if (!decisions) return "";
  const { accepted, rejected, undecided } = decisions;
  return `${late ? "It now has" : "It closes with"} ${accepted} accepted, ${rejected} rejected${undecided > 0 ? `, ${undecided} undecided` : ""}.`;
}
