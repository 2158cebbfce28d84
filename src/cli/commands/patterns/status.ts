import type { Command } from "commander";
import { describeRound, formatAgreement, formatPrecisions } from "../../../studies/figures.js";
import type { Disagreement, SeedStatus, StudyStatus } from "../../../studies/status.js";
import { counted, formatCount } from "../../../wording.js";
import { facts, print, table } from "../../output.js";
import { defineStudyCommand, describeAwaited, type StudyFlags, shellWord, withStudy } from "../../study.js";

interface Flags extends StudyFlags {
  disagreements?: boolean;
}

const MOST_TIES_SHOWN = 20;

export function register(parent: Command): void {
  defineStudyCommand(
    parent,
    "status <study>",
    "show the work left, precision by round, the judges' agreement and the ties",
    "medsem patterns status events.study",
  )
    .option("--disagreements", "list every candidate on which the judges differed, decided or not")
    .action((path: string, flags: Flags) =>
      withStudy(path, flags, (study) =>
        print(flags, study.status(), (status) => [...overview(status), ...disputes(path, status, flags)]),
      ),
    );
}

function overview({ settings: { judges }, seeds, awaited, agreement }: StudyStatus): string[] {
  const rows = seeds.map((seed) => [
    seed.category,
    seed.seed,
    describeState(seed),
    String(seed.roundsLeft),
    formatCount(seed.accepted),
    formatPrecisions(seed.rounds),
  ]);
  const total = (field: "accepted" | "roundsLeft"): number =>
    seeds.reduce((sum, seed) => sum + seed[field], 0);
  const left = [
    ...(awaited.length > 0 ? [`${describeAwaited(awaited, judges)} in open rounds`] : []),
    ...(total("roundsLeft") > 0 ? [`up to ${counted(total("roundsLeft"), "round")} yet to be opened`] : []),
  ];
  return [
    ...table(["Category", "Seed", "Now", "Rounds left", "Accepted", "Precision by round"], rows),
    "",
    ...facts({
      Accepted: `${formatCount(total("accepted"))}, with the seeds`,
      "Work left": left.join("; ") || "none",
      Agreement: agreement ? formatAgreement(agreement) : undefined,
    }),
  ];
}

function describeState({ done, open, rounds }: SeedStatus): string {
  if (open) return describeRound(open);
  return done ? "done" : rounds.length === 0 ? "not begun" : "between rounds";
}

function disputes(path: string, { settings, disagreements }: StudyStatus, flags: Flags): string[] {
  const ties = disagreements.filter(({ decision }) => decision === "undecided");
  const shown = flags.disagreements ? disagreements : ties.slice(0, MOST_TIES_SHOWN);
  if (shown.length === 0) return [];
  const rows = shown.map((one) => [
    one.id,
    one.category,
    one.words.join(" "),
    ...settings.judges.map((name) => one.verdicts.find(({ judge }) => judge === name)?.verdict ?? ""),
    describeDecision(one),
  ]);
  const more = shown.length < ties.length ? " --disagreements lists them all." : "";
  const advice = [
    `${counted(ties.length, "candidate is", "candidates are")} undecided, and not in the list.${more} To decide one:`,
    `  medsem patterns settle ${shellWord(path)} ID ${settings.kind === "terms" ? "same|narrower|suggests" : "yes"}|no`,
  ];
  const header = [
    "Id",
    "Category",
    settings.kind === "terms" ? "Term" : "Pattern",
    ...settings.judges,
    "Decision",
  ];
  return ["", ...table(header, rows), ...(ties.length > 0 ? ["", ...advice] : [])];
}

function describeDecision({ decision, relation, ruling }: Disagreement): string {
  return `${relation ?? decision}${ruling ? ", settled" : ""}`;
}
