/** Flags that several commands share. Each has the name of the library's option. */

import { type Command, InvalidArgumentError, Option } from "commander";
import { CORPUS_FORMATS } from "../formats/corpus/options.js";
import { MEASURE_NAMES } from "../measures/registry.js";

/** Adds a command that has `--json`, and examples in its help. */
export function defineCommand(
  parent: Command,
  usage: string,
  description: string,
  ...examples: [string, ...string[]]
): Command {
  return parent
    .command(usage)
    .description(description)
    .option("--json", "print one JSON value")
    .addHelpText("after", `\nExample:\n${examples.map((example) => `  ${example}`).join("\n")}`);
}

export function toNumber(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError("It must be a number, such as 2 or 0.5.");
  return Number(text);
}

/** For a flag that may be repeated. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** For a flag that takes a list between commas, and may be repeated. */
export function commaList(value: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...value
      .split(",")
      .map((item) => item.trim())
      .filter(Boolean),
  ];
}

export function withEncodingFlag(command: Command): Command {
  return command.option("--encoding <name>", "the input's encoding, such as windows-1252 (default: UTF-8)");
}

/** How documents are read. */
export function withInputFlags(command: Command): Command {
  return withEncodingFlag(command)
    .addOption(
      new Option("--format <name>", "overrule the format that each file shows").choices(CORPUS_FORMATS),
    )
    .option("--text-column <name>", "the column of text; repeat it to join several (default: text)", repeated)
    .option("--id-column <name>", "the column of ids (default: id)")
    .option("--group-by <column>", "join the rows that share this column's value into one document")
    .option("--keep-columns <names>", "columns to carry through, between commas", commaList)
    .option("--skip-bad", "count records that cannot be read, and go on");
}

export function withThreadsFlag(command: Command): Command {
  return command.option(
    "--threads <n>",
    "threads to use; the result is the same (default: one a core, up to 8)",
    toNumber,
  );
}

/** `several` lets `--measure` take a list. */
export function withMeasureFlags(command: Command, several: boolean = false): Command {
  const names = MEASURE_NAMES.join(", ");
  if (several) command.option("--measure <names>", `between commas, of ${names}`, commaList);
  else command.option("--measure <name>", `one of ${names} (default: adaptive, or te without vectors)`);
  return command
    .option("--gamma <g>", 'from 0, "goes with", to 1, "can stand in for"; for adaptive and te', toNumber)
    .addOption(
      new Option(
        "--scale <kind>",
        "whether the sides of te are divided by their means (default: mean)",
      ).choices(["mean", "none"]),
    )
    .option(
      "--dimensions <n>",
      "for random-indexing (default: 500), lsa (150) and lda (100 topics)",
      toNumber,
    )
    .option("--vectors <file>", "score by these vectors, in word2vec's text or binary format");
}

/** How rated pairs are read and counted. */
export function withRatingFlags(command: Command): Command {
  return withEncodingFlag(command)
    .option("--score-column <name>", "the column of ratings, where there are several")
    .option("--distance", "the ratings are distances: smaller means more alike")
    .addOption(
      new Option("--missing <rule>", "what a pair without a score gets (default: median)").choices([
        "median",
        "zero",
        "drop",
      ]),
    );
}

export interface NeighbourFlags {
  type?: string[];
}

export function withNeighbourFlags(command: Command): Command {
  return command
    .option("--top <n>", "how many neighbours (default: 10)", toNumber)
    .option("--type <type>", "only concepts of this type; may be repeated", repeated)
    .option(
      "--min-documents <n>",
      "only terms in this many documents (default: 1 to 5, by the corpus's size)",
      toNumber,
    );
}
