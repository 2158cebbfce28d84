/** The worker tasks of Search, Try and Evaluate. */

import type { List } from "../../lists/entry.js";
import { Matcher, type MatcherOptions } from "../../lists/match/matcher.js";
import { annotate } from "../../queries/annotate.js";
import { type SearchOptions, search } from "../../search/search.js";
import type { ContextOptions } from "../../text/context/context.js";
import type { UploadedSet } from "../experiment.js";
import type { WorkerContext } from "../worker-context.js";

export const TEXT_TASKS = {
  search: async ({ query, ...options }: { query: string } & SearchOptions, worker: WorkerContext) =>
    search(await worker.model(), query, { ...options, onWarning: worker.onWarning }),

  annotate: async ({ text, ...options }: { text: string } & ContextOptions, worker: WorkerContext) => ({
    mentions: annotate(await worker.model(), text, { ...options, onWarning: worker.onWarning }),
  }),

  match: ({ list, text, ...options }: { list: List; text: string } & MatcherOptions) => ({
    matches: new Matcher(list, options).match({ id: "text", text }).result.matches,
  }),

  experiment: async (set: UploadedSet, worker: WorkerContext) =>
    (await import("../experiment.js")).experimentOn(await worker.model(), set, worker.onWarning),
};
