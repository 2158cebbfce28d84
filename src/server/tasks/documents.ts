/** The worker tasks that read a model's documents. */

import type { List } from "../../lists/entry.js";
import { Matcher } from "../../lists/match/matcher.js";
import { getDocument } from "../../queries/document.js";
import type { WorkerContext } from "../worker-context.js";

export const DOCUMENT_TASKS = {
  async document({ id, list }: { id: string; terms?: string[]; list?: List }, worker: WorkerContext) {
    const document = await getDocument(await worker.model(), id);
    const matches = list ? new Matcher(list, { all: true }).match(document).result.matches : [];
    const marks = matches.map(({ start, end, context, cue, category }) => ({
      start,
      end,
      context,
      cue,
      name: category,
    }));
    return { text: document.text, columns: document.columns ?? {}, marks };
  },
};
