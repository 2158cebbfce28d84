/** Flags of the commands that induce patterns. */

import { type Command, InvalidArgumentError, Option } from "commander";
import { METHODS } from "../lists/propose/settings.js";
import { toNumber } from "./options.js";

export function withMethodFlags(command: Command): Command {
  return command
    .addOption(new Option("--method <name>", "how patterns are proposed (default: default)").choices(METHODS))
    .option("--window <n>", "the width of the HAL window, in words (default: 5)", toNumber)
    .option("--beam <n>", "how many patterns of one length grow into the next", toNumber)
    .option("--min-count <n>", "sentences that a candidate must match; 0 allows unattested ones", toNumber);
}

export function withCascadeFlags(command: Command): Command {
  return command
    .option("--rounds <n>", "judged rounds for each seed and length, or each category (default: 5)", toNumber)
    .option("--lengths <range>", "words in a pattern, such as 2 or 2-3 (default: 1-3; paper: 2-4)", toLengths)
    .option(
      "--pseudo-rounds <n>",
      "with --method paper: unjudged rounds after the judged ones of each length (default: 0)",
      toNumber,
    );
}

export function withLabelsFlag(command: Command): Command {
  return command.requiredOption(
    "--labels <file>",
    "a table of labelled sentences, with the columns sentence and category",
  );
}

/** "2", "2-4" or "2,4". */
function toLengths(text: string): number[] {
  return text.split(",").flatMap((part) => {
    const [, first, last = first] = /^\s*(\d)(?:\s*[-–]\s*(\d))?\s*$/.exec(part) ?? [];
    if (first === undefined || last < first)
      throw new InvalidArgumentError("Write a length or a range, such as 2 or 2-4.");
    return Array.from({ length: Number(last) - Number(first) + 1 }, (_, at) => Number(first) + at);
  });
}
