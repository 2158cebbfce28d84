import { type Command, Option } from "commander";
import { EXTENTS, type Extent } from "../../../studies/rounds.js";
import { counted, quoted } from "../../../wording.js";
import { print } from "../../output.js";
import { defineStudyCommand, type StudyFlags, withStudy } from "../../study.js";

interface Flags extends StudyFlags {
  seed?: string;
  all?: boolean;
  extent: Extent;
}

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "close <study>",
    "end a round, a length or a seed early; the verdicts given so far stand",
    'medsem patterns close events.study --seed "lost job" --extent length',
    "medsem patterns close events.study --all --extent seed",
  )
    .option("--seed <text>", "whose round; in a study of sentences, a category")
    .addOption(new Option("--all", "that of every seed which has something to close").conflicts("seed"))
    .addOption(
      new Option(
        "--extent <extent>",
        "the open round, the rest of its length, or all that is left of the seed",
      )
        .choices(EXTENTS)
        .default("round"),
    );
  command.action((path: string, flags: Flags) => {
    const { seed, all, extent } = flags;
    if (seed === undefined && !all) command.error("error: name a seed with --seed, or use --all");
    return withStudy(path, flags, (study) => {
      const closable = study.status().seeds.filter(({ open, done }) => (extent === "round" ? open : !done));
      const closed = (seed === undefined ? closable.map((one) => one.seed) : [seed]).map((one) =>
        study.closeEarly(one, extent),
      );
      print(flags, { extent, seeds: closed }, () =>
        closed.length === 0
          ? ["There was nothing to close."]
          : closed.map(({ seed, done, roundsLeft }) => {
              const rest = done
                ? "It has no more rounds."
                : `Up to ${counted(roundsLeft, "round")} may follow.`;
              return `Closed the ${extent === "seed" ? "seed" : `${extent} of`} ${quoted(seed)}. ${rest}`;
            }),
      );
    });
  });
}
