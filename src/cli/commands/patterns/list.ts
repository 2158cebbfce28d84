import { type Command, Option } from "commander";
import { DECISIONS, type Decision } from "../../../studies/decisions.js";
import { type JudgedCandidate, textOf } from "../../../studies/judged.js";
import { fold } from "../../../wording.js";
import { withCsvFlags } from "../../options.js";
import { print, table } from "../../output.js";
import { defineStudyCommand, type StudyFlags, shellWord, withStudy } from "../../study.js";

interface Flags extends StudyFlags {
  judge?: string;
  only?: Decision;
}

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "list <study>",
    "list all that has been judged, ruled on or given, rejected and removed entries too",
    "medsem patterns list events.study --only rejected",
  )
    .addOption(new Option("--only <decision>", "those with this decision").choices(DECISIONS))
    .option("--judge <name>", "also show this judge's own verdicts in open rounds");
  withCsvFlags(command).action((path: string, flags: Flags) =>
    withStudy(path, flags, (study) => {
      const judged = study
        .judged(flags.judge)
        .filter(({ decision }) => decision === (flags.only ?? decision));
      const { judges } = study.settings;
      const rows = judged.map((one) => toRow(one, judges, flags.judge));
      const header = [
        "Id",
        "Category",
        "Origin",
        "Decision",
        ...(judges.length > 1 ? judges : ["Verdict"]),
        "Ruling",
        "Text",
      ];
      const advice = `To change one: medsem patterns judge ${shellWord(path)} --id ID --verdict VERDICT, or medsem patterns settle`;
      print(
        flags,
        { judged },
        () => (rows.length === 0 ? ["There is nothing to list."] : [...table(header, rows), "", advice]),
        () => [header.map((name) => (judges.includes(name) ? name : name.toLowerCase())), ...rows],
      );
    }),
  );
}

function toRow(one: JudgedCandidate, judges: string[], viewer?: string): string[] {
  const verdictOf = (name: string): string =>
    one.verdicts.find(({ judge }) => judge === name)?.verdict ??
    ((fold(name) === fold(viewer ?? "") && one.verdict) || "");
  return [
    one.id,
    one.category,
    one.origin,
    one.relation ?? one.decision,
    ...judges.map(verdictOf),
    one.ruling ?? "",
    textOf(one),
  ];
}
