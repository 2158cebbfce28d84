import { type Command, Option } from "commander";
import type { AdditionOptions } from "../../../studies/additions.js";
import { RELATIONS } from "../../../studies/decisions.js";
import { counted, quoted } from "../../../wording.js";
import { print, warn } from "../../output.js";
import { defineStudyCommand, type StudyFlags, withStudy } from "../../study.js";

export function register(parent: Command): void {
  defineStudyCommand(
    parent,
    "add <study> <text>",
    "accept a pattern or term of your own, without asking the judges",
    'medsem patterns add events.study "got fired" --category Work',
    "medsem patterns add hf.study HFrEF --relation narrower",
    "medsem patterns add hf.study cardiomyopathy --relation suggests --narrower",
  )
    .option("--category <name>", "where it belongs, if the study has several categories")
    .option("--seed <text>", "the seed that it goes with, if a term list has several")
    .addOption(new Option("--relation <relation>", "how a term stands to its seed").choices(RELATIONS))
    .option("--narrower", "everything under the term in the model's dictionary counts too")
    .option("--no-narrower", "take that back from a term of the list")
    .option("--one-term", 'its comma is part of it, as in "Heart Failure, Congestive"')
    .action((path: string, text: string, flags: StudyFlags & AdditionOptions) =>
      withStudy(path, flags, async (study) => {
        const { category, seed, relation, narrower, oneTerm } = flags;
        const added = await study.add(text, { category, seed, relation, narrower, oneTerm });
        if (added.count === 0) warn(`${quoted(text)} matches no sentence of the model. Check its spelling.`);
        print(flags, added, ({ id, words, category, relation, narrower, count }) => [
          `${quoted(words.join(" "))} (${id}) is accepted${relation ? ` as ${relation}` : ""} in ${category}${narrower ? ", with everything under it" : ""}. It matches ${counted(count, "sentence")}.`,
        ]);
      }),
    );
}
