import { existsSync, realpathSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { MedsemError } from "../../errors.js";
import { readManifest } from "../../model/manifest.js";
import type { Study } from "../../studies/study.js";
import { counted, listed } from "../../wording.js";
import { removeDocuments } from "../../write-model.js";
import { defineCommand, repeated, withThreadsFlag } from "../options.js";
import { type JsonFlag, print, showProgress, warn } from "../output.js";
import { sizeLine } from "../write-summary.js";

interface Flags extends JsonFlag {
  id?: string[];
  note?: string[];
  of?: string;
  where?: Record<string, string[]>;
  study?: string[];
  threads?: number;
}

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "remove <model>",
    "take documents out of a model, leaving no trace of their text",
    "medsem remove notes.model --id 1042",
    "medsem remove notes.model --where patient=p204",
  )
    .option("--id <id>", "a document or, in a grouped model, a whole group; may be repeated", repeated)
    .option("--note <id>", "one note of a group; may be repeated", repeated)
    .option("--of <id>", "the group that the notes belong to, where several use the same ids")
    .option("--where <column=value>", "what has this value in a kept column; may be repeated", condition)
    .option(
      "--study <file>",
      "a study of this model, which drops its quotes of the text; may be repeated",
      repeated,
    );
  withThreadsFlag(command).action(async (folder: string, flags: Flags) => {
    if (flags.of !== undefined && !flags.note)
      command.error("error: --of needs --note. For a whole group, use --id");
    const studies = flags.study ?? [];
    for (const path of studies) await withStudy(path, folder, async () => {});
    const summary = await removeDocuments(
      folder,
      { ids: flags.id, notes: flags.note?.map((id) => ({ id, document: flags.of })), where: flags.where },
      { threads: flags.threads, onWarning: warn, onProgress: showProgress },
    );
    const dropped: { study: string; droppedQuotes: number }[] = [];
    for (const study of studies)
      dropped.push({
        study,
        droppedQuotes: await withStudy(study, folder, (open) => open.dropRemovedText()),
      });
    const gone = [
      ...(summary.removed > 0 ? [counted(summary.removed, "document")] : []),
      ...(summary.removedNotes > 0 ? [counted(summary.removedNotes, "single note")] : []),
    ];
    print(flags, { ...summary, studies: dropped }, () => [
      `Removed ${listed(gone, "and")}.`,
      ...dropped.map(({ study, droppedQuotes }) => `${study} dropped ${counted(droppedQuotes, "quote")}.`),
      sizeLine(folder, summary),
    ]);
  });
}

/** Refuses a study of another model, and follows this one if it has moved. */
async function withStudy<T>(path: string, folder: string, job: (study: Study) => Promise<T>): Promise<T> {
  const { id } = readManifest(folder);
  await using study = (await import("../../studies/study.js")).openStudy(path, { onWarning: warn });
  const isLinked = existsSync(study.modelPath) && realpathSync(study.modelPath) === realpathSync(folder);
  if (!isLinked && study.modelId !== id)
    throw new MedsemError(
      "bad-option",
      `this is a study of ${study.modelPath}, not of ${folder}. Nothing was removed.`,
      { file: path },
    );
  if (!isLinked) await study.useModel(folder);
  return await job(study);
}

function condition(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, column, value] = /^([^=]+)=(.+)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (!value) throw new InvalidArgumentError("Write it as COLUMN=VALUE, such as patient=p204.");
  return { ...earlier, [column]: [...(Object.hasOwn(earlier, column) ? earlier[column] : []), value] };
}
