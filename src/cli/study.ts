/** What the commands on a study share. */

import type { Command } from "commander";
import type { AwaitedJudge } from "../studies/judges.js";
import { openStudy, type Study } from "../studies/study.js";
import { formatCount, listed } from "../wording.js";
import { defineCommand } from "./options.js";
import { type CsvFlags, type JsonFlag, showProgress, warn } from "./output.js";

export interface StudyFlags extends JsonFlag, CsvFlags {
  model?: string;
}

export function withModelFlag(command: Command): Command {
  return command.option("--model <folder>", "where the study's model is now, if it has moved; remembered");
}

export function defineStudyCommand(...definition: Parameters<typeof defineCommand>): Command {
  return withModelFlag(defineCommand(...definition));
}

/** Opens a study for the length of one job. */
export async function withStudy<T>(
  path: string,
  { model }: StudyFlags,
  job: (study: Study) => T | Promise<T>,
): Promise<T> {
  const study = openStudy(path, { onWarning: warn, onProgress: showProgress });
  try {
    if (model !== undefined) await study.useModel(model);
    // If this fails, the study has warned of it, and refuses whatever would show a quote. Verdicts can still be given.
    await study.dropRemovedText().catch(() => {});
    return await job(study);
  } finally {
    await study.close();
  }
}

/** "30 verdicts from ann and 12 from bo", or without names where the study has one judge. */
export function describeAwaited(awaited: readonly AwaitedJudge[], judges: readonly string[]): string {
  const parts = awaited.map(({ judge, left }, at) => {
    const unit = at > 0 ? "" : left === 1 ? " verdict" : " verdicts";
    return `${formatCount(left)}${unit}${judges.length > 1 ? ` from ${judge}` : ""}`;
  });
  return listed(parts, "and");
}

/** A word of a command that we suggest, quoted so that a shell takes it as it stands. */
export function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_./:=@+-]+$/u.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
