/** The worker tasks that read a model's documents. */

import { MedsemError } from "../../errors.js";
import type { List } from "../../lists/entry.js";
import { Matcher } from "../../lists/match/matcher.js";
import { quoted } from "../../wording.js";
import type { WorkerContext } from "../worker-context.js";

export const DOCUMENT_TASKS = {
  async document({ id, list }: { id: string; terms?: string[]; list?: List }, worker: WorkerContext) {
    for (const segment of (await worker.model()).localCorpus("Opening a document").segments) {
      for (const document of segment.allDocuments()) {
        if (document.id !== id) continue;
        const matches = list ? new Matcher(list, { all: true }).match(document).result.matches : [];
        const marks = matches.map(({ start, end, context, cue, category }) => ({
          start,
          end,
          context,
          cue,
          name: category,
        }));
        return { text: document.text, columns: document.columns ?? {}, marks };
      }
    }
    throw new MedsemError("not-found", `The model has no document ${quoted(id)}.`);
  },
};
