import { Argument, type Command } from "commander";
import { RELATIONS, type Ruling } from "../../../studies/decisions.js";
import { print } from "../../output.js";
import { defineStudyCommand, type StudyFlags, withStudy } from "../../study.js";

export function register(parent: Command): void {
  defineStudyCommand(
    parent,
    "settle <study> <id>",
    "decide a tie, overrule the judges, or strike out a seed or an addition",
    "medsem patterns settle events.study c3f9a61b07d52 yes",
  )
    .addArgument(
      new Argument("<ruling>", "withdraw gives the decision back to the judges").choices([
        "yes",
        "no",
        ...RELATIONS,
        "withdraw",
      ]),
    )
    .action((path: string, id: string, ruling: Ruling | "withdraw", flags: StudyFlags) =>
      withStudy(path, flags, (study) =>
        print(
          flags,
          study.settle(id, ruling === "withdraw" ? null : ruling),
          ({ words, category, decision, relation }) => [
            `${words?.length ? `"${words.join(" ")}"` : words ? "The sentence" : "The audited document"} is now ${decision}${relation ? ` as ${relation}` : ""} in ${category}.`,
          ],
        ),
      ),
    );
}
