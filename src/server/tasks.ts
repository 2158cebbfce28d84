/** What a worker thread can be asked to do. Each answer carries the warnings that arose on the way. */

import type { Warn } from "../errors.js";
import { readManifest } from "../model/manifest.js";
import type { Model } from "../model/model.js";
import { withSuggestions } from "../model/suggestions.js";
import { resolveTerms } from "../model/terms.js";
import { openModel } from "../open-model.js";
import { type CompareOptions, compare } from "../queries/compare.js";
import { complete } from "../queries/complete.js";
import { info } from "../queries/info.js";
import { type SimilarOptions, similar } from "../queries/similar.js";

interface Tools {
  model: Model;
  onWarning: Warn;
}

const TASKS = {
  info: (_: object, { model }: Tools) => info(model),
  complete: ({ text, top }: { text: string; top?: number }, { model }: Tools) => ({
    completions: complete(model, text, { top }),
  }),
  term: async ({ term }: { term: string }, { model }: Tools) => ({
    term: withSuggestions(model, (await resolveTerms(model, [term]))[0].term),
  }),
  similar: ({ term, ...options }: { term: string } & SimilarOptions, { model, onWarning }: Tools) =>
    similar(model, term, { ...options, onWarning }),
  compare: ({ a, b, ...options }: { a: string; b: string } & CompareOptions, { model, onWarning }: Tools) =>
    compare(model, a, b, { ...options, onWarning }),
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

export async function perform({ folder, task, job }: Order): Promise<object> {
  const warnings = new Set<string>();
  const model = await latestModel(folder);
  const result = await TASKS[task](job, { model, onWarning: (message) => warnings.add(message) });
  return { ...result, warnings: [...warnings] };
}

let opened: Model | undefined;

/** Follows `medsem add`, so that threads which started at different times give the same answers. */
async function latestModel(folder: string): Promise<Model> {
  if (opened && JSON.stringify(opened.manifest) === JSON.stringify(readManifest(folder))) return opened;
  const stale = opened;
  opened = await openModel(folder);
  await stale?.close();
  return opened;
}
