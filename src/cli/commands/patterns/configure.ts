import type { Command } from "commander";
import { readCues } from "../../../formats/cues.js";
import { describeSettings } from "../../../studies/figures.js";
import type { SettingChanges } from "../../../studies/resolve-settings.js";
import type { Status } from "../../../text/context/options.js";
import { type ContextFlags, withContextFlags, withStatusFlag } from "../../context-flags.js";
import { repeated, toNumber } from "../../options.js";
import { facts, print } from "../../output.js";
import { defineStudyCommand, type StudyFlags, withStudy } from "../../study.js";

/** A flag that starts with `--no-` gives false. */
type Resettable<Flags> = { [Name in keyof Flags]: Flags[Name] | false };
type Flags = StudyFlags &
  Resettable<ContextFlags & { countOthers?: string[]; status?: Status[] }> & { rounds?: number };

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "configure <study>",
    "show a study's settings, and change those that may change",
    'medsem patterns configure events.study --count-others "Family Issues"',
    "medsem patterns configure hf.study --status current,past --cues our-cues.csv",
    "medsem patterns configure events.study --rounds 8 --model /data/forum.model",
  )
    .option("--rounds <n>", "judged rounds for each seed and length", toNumber)
    .option(
      "--count-others <category>",
      "all the categories in which other people's events count; repeat it for each",
      repeated,
    );
  withStatusFlag(withContextFlags(command))
    .option("--no-count-others", "count only the subject's own events, in every category")
    .option("--no-subject", "let each document's wording decide whom it is about")
    .option("--no-language", "find the language from the text")
    .option("--no-cues", "drop your own cues")
    .option("--no-status", "count every status")
    .action((path: string, flags: Flags) =>
      withStudy(path, flags, async (study) => {
        const changes = await changesOf(flags);
        if (Object.values(changes).some((value) => value !== undefined)) study.configure(changes);
        print(flags, { model: study.modelPath, settings: study.settings }, ({ model, settings }) =>
          facts({ Model: model, ...describeSettings(settings) }),
        );
      }),
    );
}

async function changesOf({
  rounds,
  countOthers,
  subject,
  language,
  cues,
  status,
}: Flags): Promise<SettingChanges> {
  const orNull = <T>(value: T | false): T | null => (value === false ? null : value);
  return {
    rounds,
    countOthers: orNull(countOthers),
    subject: orNull(subject),
    language: orNull(language),
    status: orNull(status),
    cues: typeof cues === "string" ? await readCues(cues) : orNull(cues),
  };
}
