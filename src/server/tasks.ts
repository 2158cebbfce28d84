/** What a worker thread can be asked to do. Each answer carries the warnings that arose on the way. */

import { readSeeds } from "../formats/seeds.js";
import type { List } from "../lists/entry.js";
import { Matcher, type MatcherOptions } from "../lists/match/matcher.js";
import { withSuggestions } from "../model/suggestions.js";
import { resolveTerms } from "../model/terms.js";
import { annotate } from "../queries/annotate.js";
import { type CompareOptions, compare } from "../queries/compare.js";
import { complete, spellingsOf } from "../queries/complete.js";
import { info } from "../queries/info.js";
import { type SimilarOptions, similar } from "../queries/similar.js";
import { type SearchOptions, search } from "../search/search.js";
import type { AdditionOptions } from "../studies/additions.js";
import type { AuditOptions } from "../studies/audit-sample.js";
import type { StudyExportFormat } from "../studies/exports.js";
import { type StartOptions, startStudy } from "../studies/study.js";
import type { ContextOptions } from "../text/context/context.js";
import type { UploadedSet } from "./experiment.js";
import { sourceOf, type Upload } from "./uploads.js";
import { Workbench } from "./workbench.js";

/** `path` is the study's, which the server has looked up. */
type InStudy<Job> = Job & { path: string };

const TASKS = {
  info: async (_: object, bench: Workbench) => info(await bench.model()),

  complete: async ({ text, top }: { text: string; top?: number }, bench: Workbench) => ({
    completions: await complete(await bench.model(), text, { top }),
  }),

  async term({ term }: { term: string }, bench: Workbench) {
    const model = await bench.model();
    return { term: withSuggestions(model, (await resolveTerms(model, [term]))[0].term) };
  },

  spellings: async ({ terms }: { terms: string[] }, bench: Workbench) => ({
    spellings: await spellingsOf(await bench.model(), terms),
  }),

  similar: async ({ term, ...options }: { term: string } & SimilarOptions, bench: Workbench) =>
    similar(await bench.model(), term, { ...options, onWarning: bench.onWarning }),

  compare: async ({ a, b, ...options }: { a: string; b: string } & CompareOptions, bench: Workbench) =>
    compare(await bench.model(), a, b, { ...options, onWarning: bench.onWarning }),

  search: async ({ query, ...options }: { query: string } & SearchOptions, bench: Workbench) =>
    search(await bench.model(), query, { ...options, onWarning: bench.onWarning }),

  annotate: async ({ text, ...options }: { text: string } & ContextOptions, bench: Workbench) => ({
    mentions: annotate(await bench.model(), text, { ...options, onWarning: bench.onWarning }),
  }),

  match: ({ list, text, ...options }: { list: List; text: string } & MatcherOptions) => ({
    matches: new Matcher(list, options).match({ id: "text", text }).result.matches,
  }),

  experiment: async (set: UploadedSet, bench: Workbench) =>
    (await import("./experiment.js")).experimentOn(await bench.model(), set, bench.onWarning),

  seeds: async ({ file }: { file: Upload }, { onWarning }: Workbench) => ({
    seeds: await readSeeds(sourceOf(file), { encoding: file.encoding, onWarning }),
  }),

  async start({ path, ...options }: InStudy<Omit<StartOptions, "model">>, { folder, onWarning }: Workbench) {
    await (await startStudy(path, { ...options, model: folder, onWarning })).close();
    return {};
  },

  next: async ({ path, seed, judge }: InStudy<{ seed: string; judge?: string }>, bench: Workbench) =>
    (await bench.study(path)).next(seed, judge),

  add: async ({ path, text, ...options }: InStudy<{ text: string } & AdditionOptions>, bench: Workbench) => ({
    added: await (await bench.study(path)).add(text, options),
  }),

  async audit({ path, ...options }: InStudy<AuditOptions>, bench: Workbench) {
    const study = await bench.study(path);
    await study.drawAudit(options);
    return { audit: study.audit() };
  },

  export: async ({ path, format }: InStudy<{ format: StudyExportFormat }>, bench: Workbench) => ({
    text: await (await bench.study(path)).export(format, { blind: true }),
  }),
};

export type TaskName = keyof typeof TASKS;
export type Job<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type Result<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>> & {
  warnings: string[];
};

export interface Order {
  folder: string;
  task: TaskName;
  job: never;
}

let bench: Workbench | undefined;

export async function perform({ folder, task, job }: Order): Promise<object> {
  bench ??= new Workbench(folder);
  // A job that failed has left its warnings behind.
  bench.takeWarnings();
  return { ...(await TASKS[task](job, bench)), warnings: bench.takeWarnings() };
}
