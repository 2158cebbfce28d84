/** The flags of the commands that score terms. */

import { type Command, Option } from "commander";
import { MEASURE_NAMES } from "../measures/registry.js";
import { withEncodingFlag } from "./input-flags.js";
import { commaList, repeated, toNumber } from "./options.js";

/** `several` lets `--measure` take a list. */
export function withMeasureFlags(command: Command, several: boolean = false): Command {
  const names = MEASURE_NAMES.join(", ");
  if (several) command.option("--measure <names>", `between commas, of ${names}`, commaList);
  else command.option("--measure <name>", `one of ${names} (default: adaptive, or te without vectors)`);
  return command
    .option("--gamma <g>", 'from 0, "goes with", to 1, "same kind"; for adaptive and te', toNumber)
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
