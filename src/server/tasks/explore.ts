/** The worker tasks of the Explore view. */

import { measuresOf } from "../../measures/registry.js";
import { descendantsOf } from "../../model/hierarchy.js";
import type { Model } from "../../model/model.js";
import { namesOf } from "../../model/names.js";
import { withSuggestions } from "../../model/suggestions.js";
import { type ResolvedTerm, resolveTerms } from "../../model/terms.js";
import { type CompareOptions, compare } from "../../queries/compare.js";
import { complete, spellingsOf } from "../../queries/complete.js";
import { info } from "../../queries/info.js";
import { type SimilarOptions, similar } from "../../queries/similar.js";
import { dictionaryRows, dictionaryTable } from "../../synonyms/review.js";
import { synonyms } from "../../synonyms/synonyms.js";
import type { WorkerContext } from "../worker-context.js";

function idsUnder(model: Model, { term }: ResolvedTerm): string[] {
  return term.match === "concept" ? descendantsOf(model, term.id) : [];
}

export const EXPLORE_TASKS = {
  async info(_: object, worker: WorkerContext) {
    const model = await worker.model();
    return { ...info(model), measures: measuresOf(model) };
  },

  complete: async ({ text, top }: { text: string; top?: number }, worker: WorkerContext) => ({
    completions: await complete(await worker.model(), text, { top }),
  }),

  async term({ term }: { term: string }, worker: WorkerContext) {
    const model = await worker.model();
    const [resolved] = await resolveTerms(model, [term]);
    const narrower = idsUnder(model, resolved).filter((id) => model.concepts.keys.indexOf(id) >= 0).length;
    return { term: withSuggestions(model, resolved.term), narrower };
  },

  async spellings({ terms, under }: { terms: string[]; under: string[] }, worker: WorkerContext) {
    const model = await worker.model();
    const below = (await resolveTerms(model, under)).flatMap((term) => idsUnder(model, term));
    return {
      spellings: [
        ...(await spellingsOf(model, [...terms, ...under])),
        ...below.flatMap((id) => namesOf(model, id)),
      ],
    };
  },

  async synonyms({ term, top }: { term: string; top?: number }, worker: WorkerContext) {
    const [found] = (await synonyms(await worker.model(), term, { top, onWarning: worker.onWarning })).terms;
    return { term: found.term, synonyms: found.synonyms };
  },

  async dictionaryRows({ term, synonyms }: { term: string; synonyms: string[] }, worker: WorkerContext) {
    const accepted = synonyms.map((synonym) => ({ term, synonym }));
    return { rows: dictionaryTable(await dictionaryRows(await worker.model(), accepted)) };
  },

  similar: async ({ term, ...options }: { term: string } & SimilarOptions, worker: WorkerContext) =>
    similar(await worker.model(), term, { ...options, onWarning: worker.onWarning }),

  compare: async ({ a, b, ...options }: { a: string; b: string } & CompareOptions, worker: WorkerContext) =>
    compare(await worker.model(), a, b, { ...options, onWarning: worker.onWarning }),
};
