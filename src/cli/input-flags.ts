/** The flags that say how files are read. */

import { type Command, Option } from "commander";
import { CORPUS_FORMATS } from "../formats/corpus/options.js";
import { commaList, repeated } from "./options.js";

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
