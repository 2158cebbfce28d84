import type { Command } from "commander";
import type { Cell } from "../../../formats/table/write.js";
import {
  describeRound,
  formatAgreement,
  formatPrecisions,
  PLATEAU_ADVICE,
} from "../../../studies/figures.js";
import { type JudgedCandidate, textOf } from "../../../studies/judged.js";
import { KINDS } from "../../../studies/kinds/all.js";
import type { SeedStatus, StudyStatus } from "../../../studies/status.js";
import { counted, formatCount, listed } from "../../../wording.js";
import { withCsvFlags } from "../../options.js";
import { facts, print, table } from "../../output.js";
import { defineStudyCommand, describeAwaited, type StudyFlags, shellWord, withStudy } from "../../study.js";

interface Flags extends StudyFlags {
  disagreements?: boolean;
}

const MOST_TIES_SHOWN = 20;

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "status <study>",
    "show the work left, precision by round, the judges' agreement and the ties",
    "medsem patterns status events.study",
  );
  withCsvFlags(command)
    .option("--disagreements", "list every candidate on which the judges differed, decided or not")
    .action((path: string, flags: Flags) =>
      withStudy(path, flags, (study) =>
        print(
          flags,
          study.status(),
          (status) => [...overview(status), ...disputes(path, status, flags)],
          (status) => toRows(status, flags),
        ),
      ),
    );
}

function toRows({ settings, seeds, disagreements }: StudyStatus, flags: Flags): Cell[][] {
  if (flags.disagreements) return disputeRows(settings, disagreements);
  const rows = seeds.flatMap(({ category, seed, rounds }) =>
    rounds.map((one) => [
      category,
      seed,
      one.length,
      one.round,
      one.state,
      one.asked,
      one.answered,
      one.accepted,
      one.precision,
    ]),
  );
  return [
    ["category", "seed", "length", "round", "state", "asked", "answered", "accepted", "precision"],
    ...rows,
  ];
}

function overview({ settings: { judges, kind }, seeds, awaited, agreement }: StudyStatus): string[] {
  const ofSeeds = KINDS[kind].roundsOf === "seed";
  const plateaus = seeds.filter(({ plateau }) => plateau).map(({ category }) => category);
  const rows = seeds.map((seed) => [
    seed.category,
    ...(ofSeeds ? [seed.seed] : []),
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
    ...table(
      ["Category", ...(ofSeeds ? ["Seed"] : []), "Now", "Rounds left", "Accepted", "Precision by round"],
      rows,
    ),
    "",
    ...facts({
      Accepted: `${formatCount(total("accepted"))}${ofSeeds ? ", with the seeds" : ""}`,
      "Work left": left.join("; ") || "none",
      Agreement: agreement ? formatAgreement(agreement) : undefined,
    }),
    ...(plateaus.length > 0 ? ["", `${listed(plateaus, "and")}: ${PLATEAU_ADVICE}`] : []),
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
  const [header, ...rows] = disputeRows(settings, shown);
  const more = shown.length < ties.length ? " --disagreements lists them all." : "";
  const advice = [
    `${counted(ties.length, "candidate is", "candidates are")} undecided, and not in the list.${more} To decide one:`,
    `  medsem patterns settle ${shellWord(path)} ID ${KINDS[settings.kind].entries.hasRelations ? "same|narrower|suggests" : "yes"}|no`,
  ];
  return ["", ...table(header, rows), ...(ties.length > 0 ? ["", ...advice] : [])];
}

function disputeRows({ kind, judges }: StudyStatus["settings"], disputed: JudgedCandidate[]): string[][] {
  const { noun } = KINDS[kind];
  const rows = disputed.map((one) => [
    one.id,
    one.category,
    textOf(one),
    ...judges.map((name) => one.verdicts.find(({ judge }) => judge === name)?.verdict ?? ""),
    describeDecision(one),
  ]);
  return [["Id", "Category", noun[0].toUpperCase() + noun.slice(1), ...judges, "Decision"], ...rows];
}

function describeDecision({ decision, relation, ruling }: JudgedCandidate): string {
  return `${relation ?? decision}${ruling ? ", settled" : ""}`;
}
