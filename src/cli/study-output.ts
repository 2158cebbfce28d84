/** The files that the commands on a study write. */

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, extname } from "node:path";
import type { Command } from "commander";
import { MedsemError } from "../errors.js";
import { isStudyFile } from "../studies/database.js";
import type { SheetFormat } from "../studies/sheets.js";

export interface OutFlags {
  out?: string;
  force?: boolean;
}

export function withOutFlags(command: Command, description: string): Command {
  return command.option("--out <file>", description).option("--force", "replace that file if it exists");
}

/** Call it before the work. A sheet that is in the way may hold hours of verdicts. */
export function checkOut({ out, force }: OutFlags): void {
  if (out === undefined || !existsSync(out)) return;
  const refuse = (message: string): MedsemError => new MedsemError("already-exists", message, { file: out });
  if (isStudyFile(out)) throw refuse("This is a study, which is never overwritten. Choose another --out.");
  if (!force) throw refuse("This file exists. Choose another --out, or replace it with --force.");
}

export function writeOut(file: string, content: string | Buffer): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

export function sheetFormat(file: string): SheetFormat {
  const format = extname(file).slice(1).toLowerCase();
  if (format === "xlsx" || format === "csv") return format;
  throw new MedsemError("bad-option", "A sheet's name must end in .xlsx or .csv.", { file });
}
