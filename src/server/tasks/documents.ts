/** The worker tasks that show documents: the start of an upload, a stored document, and pasted text. */

import { basename } from "node:path";
import { notesOf } from "../../documents/notes.js";
import { previewInput } from "../../documents/preview.js";
import type { Document } from "../../formats/records.js";
import { getDocument } from "../../queries/document.js";
import { conceptMarks, listMarks, type Mark, type MarkOptions, termMarks } from "../marks.js";
import { withoutFolder } from "../refusal.js";
import type { WorkerContext } from "../worker-context.js";

export interface MarkJob extends MarkOptions {
  /** The path of the study whose list is marked. */
  study?: string;
}

export const DOCUMENT_TASKS = {
  async preview({ path, encoding }: { path: string; encoding?: string }, worker: WorkerContext) {
    const { warnings, ...preview } = await previewInput(path, { encoding, rows: 5 });
    for (const warning of warnings) worker.onWarning(withoutFolder(warning));
    // A text file's id is its path.
    const rows = preview.rows.map((row) => row.map((cell) => (cell === path ? basename(path) : cell)));
    return { ...preview, rows, file: basename(path) };
  },

  async document(
    { id, terms = [], ...job }: { id: string; terms?: string[] } & MarkJob,
    worker: WorkerContext,
  ) {
    const model = await worker.model();
    const document = await getDocument(model, id);
    return {
      text: document.text,
      notes: notesOf(document).map(({ text: _, ...note }) => note),
      marks: [...(await studyMarks(document, job, worker)), ...(await termMarks(model, document, terms))],
    };
  },

  async marks({ text, ...job }: { text: string } & MarkJob, worker: WorkerContext) {
    const { subject, language } = job;
    const concepts = conceptMarks(await worker.model(), text, {
      subject,
      language,
      onWarning: worker.onWarning,
    });
    return { marks: [...(await studyMarks({ text }, job, worker)), ...concepts] };
  },
};

async function studyMarks(
  document: Document,
  { study, ...options }: MarkJob,
  worker: WorkerContext,
): Promise<Mark[]> {
  if (study === undefined) return [];
  return listMarks(await (await worker.study(study)).list(), await worker.model(), document, options);
}
