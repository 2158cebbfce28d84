/** What the import form says of its files, its command and its failures. */

import type { Columns, Contents } from "../answers.js";
import { flag, type Word } from "../components/command.js";
import { counted, type Flag, fileSize, flagsIn } from "../format.js";

const COLUMN_FLAGS: Flag[] = [
  "--text-column",
  "--id-column",
  "--group-by",
  "--date-column",
  "--order-column",
  "--date-order",
  "--keep-columns",
];
/** Their fields are there for every format. */
const READING_FLAGS: Flag[] = ["--encoding", "--skip-bad", "--language"];

export type Place = Flag | "files" | "dictionary" | "name" | "form";

/** The part of the form that mends a failure. A message names the flag to use, or begins with the file at fault. */
export function placeOf(
  { message }: { message: string },
  files: File[],
  dictionary: File[],
  hasColumns: boolean,
): Place {
  const isAbout = ({ name }: File): boolean => message.startsWith(name);
  if (/model's name|a model named/.test(message)) return "name";
  if (flagsIn(message).includes("--dictionary-encoding")) return "--dictionary-encoding";
  if (!files.some(isAbout) && dictionary.some(isAbout)) return "dictionary";
  const shown = hasColumns ? [...READING_FLAGS, ...COLUMN_FLAGS] : READING_FLAGS;
  return flagsIn(message).find((flag) => shown.includes(flag)) ?? (files.some(isAbout) ? "files" : "form");
}

export function describeFiles(files: readonly File[]): string {
  const size = fileSize(files.reduce((sum, file) => sum + file.size, 0));
  return `${files[0].name}${files.length > 1 ? ` and ${counted(files.length - 1, "other file")}` : ""}, ${size}`;
}

/** A name that begins with a hyphen would be taken for a flag. */
export function pathOf({ name }: File): string {
  return name.startsWith("-") ? `./${name}` : name;
}

/** The file's name without its endings, numbered if a model has it. */
export function nameFor({ name }: File, models: Contents["models"]): string {
  const base =
    name
      .split(".")[0]
      .replace(/[^\p{L}\p{M}\p{N} _-]+/gu, " ")
      .replace(/^[ _-]+/, "")
      .slice(0, 50)
      .trim() || "Documents";
  const isTaken = (wanted: string): boolean =>
    models.some(({ model }) => model.toLowerCase() === wanted.toLowerCase());
  let free = base;
  for (let number = 2; isTaken(free); number++) free = `${base} ${number}`;
  return free;
}

export function columnFlags(chosen: Columns): Word {
  return [
    chosen.textColumn?.map((column) => flag("--text-column", column)),
    flag("--id-column", chosen.idColumn),
    flag("--group-by", chosen.groupBy),
    flag("--date-column", chosen.dateColumn),
    flag("--date-order", chosen.dateOrder),
    flag("--order-column", chosen.orderColumn),
    flag("--keep-columns", chosen.keepColumns?.join(",")),
  ];
}
