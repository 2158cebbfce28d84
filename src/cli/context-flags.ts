/** The flags that say how a mention's context is read. */

import { type Command, Option } from "commander";
import { readCues } from "../formats/cues.js";
import { type ContextOptions, checkStatuses, STATUSES, type Status } from "../text/context/options.js";
import { SUBJECTS, type Subject } from "../text/context/subject.js";

export interface ContextFlags {
  subject?: Subject;
  language?: string;
  /** A file's path. */
  cues?: string;
}

/** `--language` and `--cues`, for a command that stores them. */
export function withCueFlags(command: Command): Command {
  return command
    .option(
      "--language <code>",
      "en, es, zh, another code with --cues, or none for no context (default: found from the text)",
      (code: string) => code.toLowerCase().split(/[-_]/)[0],
    )
    .option("--cues <file>", "a table of your own cues and section titles: cue, effect, scope");
}

/** `--subject`, `--language` and `--cues`. */
export function withContextFlags(command: Command): Command {
  return withCueFlags(command).addOption(
    new Option(
      "--subject <who>",
      "whom the documents are about (default: each one's wording decides)",
    ).choices(SUBJECTS),
  );
}

/** `--status a,b`, which gives a `Status[]`. */
export function withStatusFlag(command: Command): Command {
  return command.option(
    "--status <list>",
    `only mentions of these statuses: ${STATUSES.join(", ")} (default: all)`,
    (list: string, earlier: Status[] = []) => [
      ...earlier,
      ...checkStatuses(list.split(",").map((status) => status.trim().toLowerCase())),
    ],
  );
}

/** The options that the flags give, with the table of cues read. A flag that was not given leaves no key. */
export async function contextOptionsOf({ subject, language, cues }: ContextFlags): Promise<ContextOptions> {
  return {
    ...(subject && { subject }),
    ...(language !== undefined && { language }),
    ...(cues !== undefined && { cues: await readCues(cues) }),
  };
}
