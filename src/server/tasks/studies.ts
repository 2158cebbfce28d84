/** The worker tasks of the Review views. */

import { readCues } from "../../formats/cues.js";
import { readSeeds } from "../../formats/seeds.js";
import type { AdditionOptions } from "../../studies/additions.js";
import type { AuditOptions } from "../../studies/audit-sample.js";
import type { StudyExportFormat } from "../../studies/exports.js";
import { type StartOptions, startStudy } from "../../studies/study.js";
import { sourceOf, type Upload } from "../uploads.js";
import type { WorkerContext } from "../worker-context.js";

/** `path` is the study's, which the server has looked up. */
type InStudy<Job> = Job & { path: string };

export const STUDY_TASKS = {
  seeds: async ({ file }: { file: Upload }, { onWarning }: WorkerContext) => ({
    seeds: await readSeeds(sourceOf(file), { encoding: file.encoding, onWarning }),
  }),

  cues: async ({ file }: { file: Upload }) => ({ cues: await readCues(sourceOf(file)) }),

  async start(
    { path, ...options }: InStudy<Omit<StartOptions, "model">>,
    { folder, onWarning }: WorkerContext,
  ) {
    await (await startStudy(path, { ...options, model: folder, onWarning })).close();
    return {};
  },

  next: async ({ path, seed, judge }: InStudy<{ seed: string; judge?: string }>, worker: WorkerContext) =>
    (await worker.study(path)).next(seed, judge),

  add: async (
    { path, text, ...options }: InStudy<{ text: string } & AdditionOptions>,
    worker: WorkerContext,
  ) => ({
    added: await (await worker.study(path)).add(text, options),
  }),

  async audit({ path, ...options }: InStudy<AuditOptions>, worker: WorkerContext) {
    const study = await worker.study(path);
    await study.drawAudit(options);
    return { audit: study.audit() };
  },

  export: async ({ path, format }: InStudy<{ format: StudyExportFormat }>, worker: WorkerContext) => ({
    text: await (await worker.study(path)).export(format),
  }),
};
