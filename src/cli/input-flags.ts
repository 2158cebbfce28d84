/** The flags that say how files are read. */

import { type Command, Option } from "commander";
import { CORPUS_FORMATS } from "../formats/corpus/options.js";
import { DATE_ORDERS } from "../formats/dates.js";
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
    .option("--id-column <name>", "the column of ids; with --group-by, of each note's id (default: id)")
    .option(
      "--group-by <column>",
      "make one document of the notes that share this column's value, such as a patient's",
    )
    .option(
      "--order-column <name>",
      "for notes split over rows: the column of line numbers, in whose order they are joined",
    )
    .option("--date-column <name>", "the column of each note's date")
    .addOption(
      new Option(
        "--date-order <order>",
        "the order of day, month and year, where dates such as 01/02/2024 leave it open",
      ).choices(DATE_ORDERS),
    )
    .option("--keep-columns <names>", "columns to carry through, between commas", commaList)
    .option("--skip-bad", "count records that cannot be read, and go on");
}
