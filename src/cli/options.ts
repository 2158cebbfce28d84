/** Flags that several commands share. Each has the name of the library's option. */

import { type Command, InvalidArgumentError, Option } from "commander";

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

/** For a command that prints a table. Give `print` its rows. */
export function withCsvFlags(command: Command): Command {
  return command
    .addOption(new Option("--csv", "print the table as CSV").conflicts("json"))
    .option("--exact", "write CSV for a program: no apostrophe before a cell that starts with =, +, - or @");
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

export function withThreadsFlag(command: Command): Command {
  return command.option(
    "--threads <n>",
    "threads to use; the result is the same (default: one a core, up to 8)",
    toNumber,
  );
}
