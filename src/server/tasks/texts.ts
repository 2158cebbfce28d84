/** The worker tasks of Search, Try and Evaluate. */

import type { MatcherOptions } from "../../lists/match/matcher.js";
import { annotate } from "../../queries/annotate.js";
import { link } from "../../queries/link.js";
import { type SearchOptions, search } from "../../search/search.js";
import type { ContextOptions } from "../../text/context/context.js";
import type { UploadedSet } from "../experiment.js";
import { matcherFor } from "../marks.js";
import type { WorkerContext } from "../worker-context.js";

export const TEXT_TASKS = {
  search: async ({ query, ...options }: { query: string } & SearchOptions, worker: WorkerContext) =>
    search(await worker.model(), query, { ...options, onWarning: worker.onWarning }),

  async link({ phrase }: { phrase: string }, worker: WorkerContext) {
    const model = await worker.model();
    return {
      candidates: model.dictionary.size === 0 ? [] : (await link(model, [phrase])).phrases[0].candidates,
    };
  },

  annotate: async ({ text, ...options }: { text: string } & ContextOptions, worker: WorkerContext) => ({
    mentions: annotate(await worker.model(), text, { ...options, onWarning: worker.onWarning }),
  }),

  async match(
    { study, text, ...options }: { study: string; text: string } & MatcherOptions,
    worker: WorkerContext,
  ) {
    const matcher = matcherFor(await (await worker.study(study)).list(), await worker.model(), options, [
      text,
    ]);
    return { matches: matcher.find({ id: "text", text }).matches };
  },

  experiment: async (set: UploadedSet, worker: WorkerContext) =>
    (await import("../experiment.js")).experimentOn(await worker.model(), set, worker.onWarning),
};
