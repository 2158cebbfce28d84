/** What a job does to a model. It runs in a process of its own, so that a cancel or a lack of memory ends only that. */

import { randomUUID } from "node:crypto";
import type { InputOptions } from "../documents/inputs.js";
import type { ColumnOptions } from "../formats/corpus/options.js";
import type { Removal } from "../indexing/removal.js";
import { counted, formatCount, listed } from "../wording.js";
import { addDocuments, type BuildOptions, buildModel, removeDocuments } from "../write-model.js";

/** How uploaded documents are read. */
export interface Reading extends ColumnOptions, Pick<InputOptions, "encoding" | "skipBad"> {}

export interface Building extends Reading, Pick<BuildOptions, "language" | "dictionaryEncoding"> {}

export type Work = {
  /** The model's. */
  folder: string;
  /** The folder to work in. A text file's id is its path as given, which must not tell where the upload lay. */
  from?: string;
} & (
  | { kind: "build"; files: string[]; dictionaries: string[]; options: Building }
  | { kind: "add"; files: string[]; options: Reading }
  | { kind: "remove"; removal: Removal }
);

type Controls = Required<Pick<InputOptions, "signal" | "onProgress" | "onWarning">>;

/** Returns a sentence that says what was done. */
export async function doWork(work: Work, controls: Controls): Promise<string> {
  if (work.kind === "build") {
    const { folder, files, dictionaries, options } = work;
    // Two models of the same file must not be taken for one another.
    const built = await buildModel(folder, files, {
      ...options,
      dictionaries,
      id: randomUUID(),
      ...controls,
    });
    const concepts = built.concepts > 0 ? `, and found ${counted(built.concepts, "concept")}` : "";
    return `The model is ready. It read ${counted(built.tokens, "word")}${concepts}.`;
  }
  if (work.kind === "add") {
    const changes = await addDocuments(work.folder, work.files, { ...work.options, ...controls });
    const others = (["replaced", "extended", "removed"] as const).filter((kind) => changes[kind] > 0);
    const counts = (["added", ...others] as const).map((kind) => `${formatCount(changes[kind])} ${kind}`);
    return `Documents: ${listed(counts, "and")}.`;
  }
  const { removed, removedNotes } = await removeDocuments(work.folder, work.removal, controls);
  const gone = [
    removed > 0 && counted(removed, "document"),
    removedNotes > 0 && counted(removedNotes, "single note"),
  ];
  return `Removed ${listed(
    gone.filter((part) => part !== false),
    "and",
  )}.`;
}
