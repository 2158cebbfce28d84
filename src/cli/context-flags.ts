/** The flags that say how a mention's context is read. */

import { type Command, Option } from "commander";
import { SUBJECTS } from "../text/context/subject.js";

export function withContextFlags(command: Command): Command {
  return command.addOption(
    new Option(
      "--subject <who>",
      "whom the documents are about (default: each one's wording decides)",
    ).choices(SUBJECTS),
  );
}
