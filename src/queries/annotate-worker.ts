import { workerData } from "node:worker_threads";
import type { StoredDocument } from "../model/counts.js";
import { openModel } from "../open-model.js";
import type { SharedTerms } from "../text/concepts/dictionary.js";
import { type Outcome, outcomeOf } from "../thread-outcome.js";
import { type Annotation, type AnnotatorOptions, annotateDocument } from "./annotator.js";

export interface AnnotateSetup {
  folder: string;
  fingerprint: string;
  terms: SharedTerms;
  options: AnnotatorOptions;
}

// Tinypool puts its own data first.
const { folder, fingerprint, terms, options }: AnnotateSetup = workerData[1];
const model = await openModel(folder).catch(() => undefined);
model?.dictionary.using(terms);

/** If the folder has changed since the caller opened it, the caller's own copy of the model must answer. */
export default function work(documents: StoredDocument[]): Promise<Outcome<Annotation[][] | undefined>> {
  return outcomeOf(() =>
    model?.fingerprint === fingerprint
      ? documents.map((document) => annotateDocument(model.analyser, document, options))
      : undefined,
  );
}
