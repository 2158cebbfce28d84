/** The worker tasks of the Explore view. */

import { withSuggestions } from "../../model/suggestions.js";
import { resolveTerms } from "../../model/terms.js";
import { type CompareOptions, compare } from "../../queries/compare.js";
import { complete, spellingsOf } from "../../queries/complete.js";
import { info } from "../../queries/info.js";
import { type SimilarOptions, similar } from "../../queries/similar.js";
import type { WorkerContext } from "../worker-context.js";

export const EXPLORE_TASKS = {
  info: async (_: object, worker: WorkerContext) => info(await worker.model()),

  complete: async ({ text, top }: { text: string; top?: number }, worker: WorkerContext) => ({
    completions: await complete(await worker.model(), text, { top }),
  }),

  async term({ term }: { term: string }, worker: WorkerContext) {
    const model = await worker.model();
    return { term: withSuggestions(model, (await resolveTerms(model, [term]))[0].term) };
  },

  spellings: async ({ terms }: { terms: string[] }, worker: WorkerContext) => ({
    spellings: await spellingsOf(await worker.model(), terms),
  }),

  similar: async ({ term, ...options }: { term: string } & SimilarOptions, worker: WorkerContext) =>
    similar(await worker.model(), term, { ...options, onWarning: worker.onWarning }),

  compare: async ({ a, b, ...options }: { a: string; b: string } & CompareOptions, worker: WorkerContext) =>
    compare(await worker.model(), a, b, { ...options, onWarning: worker.onWarning }),
};
