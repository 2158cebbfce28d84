import type { Command } from "commander";
import { describeSettings } from "../../../studies/figures.js";
import { repeated, toNumber } from "../../options.js";
import { facts, print } from "../../output.js";
import { defineStudyCommand, type StudyFlags, withStudy } from "../../study.js";

interface Flags extends StudyFlags {
  countOthers?: string[] | false;
  rounds?: number;
}

export function register(parent: Command): void {
  defineStudyCommand(
    parent,
    "configure <study>",
    "show a study's settings, and change those that may change",
    'medsem patterns configure events.study --count-others "Family Issues"',
    "medsem patterns configure events.study --rounds 8 --model /data/forum.model",
  )
    .option(
      "--count-others <category>",
      "all the categories in which other people's events count; repeat it for each",
      repeated,
    )
    .option("--no-count-others", "count only the subject's own events, in every category")
    .option("--rounds <n>", "judged rounds for each seed and length", toNumber)
    .action((path: string, flags: Flags) =>
      withStudy(path, flags, (study) => {
        const { countOthers, rounds } = flags;
        if (countOthers !== undefined || rounds !== undefined)
          study.configure({ countOthers: countOthers === false ? [] : countOthers, rounds });
        print(flags, { model: study.modelPath, settings: study.settings }, ({ model, settings }) =>
          facts({ Model: model, ...describeSettings(settings) }),
        );
      }),
    );
}
