/** The flags of a command that writes a file. */

import { extname } from "node:path";
import type { Command } from "commander";
import { MedsemError } from "../errors.js";
import { checkOutput } from "../storage/output.js";
import type { SheetFormat } from "../studies/sheets.js";

export interface OutFlags {
  out?: string;
  force?: boolean;
}

export function withOutFlags(command: Command, description: string): Command {
  return command.option("--out <file>", description).option("--force", "replace that file if it exists");
}

/** Call it before the work, with the files that the command reads. */
export function checkOut({ out, force }: OutFlags, inputs: readonly string[] = []): void {
  if (out !== undefined) checkOutput(out, { force, inputs });
}

export function sheetFormat(file: string): SheetFormat {
  const format = extname(file).slice(1).toLowerCase();
  if (format === "xlsx" || format === "csv") return format;
  throw new MedsemError("bad-option", "A sheet's name must end in .xlsx or .csv.", { file });
}
