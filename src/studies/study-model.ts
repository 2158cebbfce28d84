/** All that a study asks of its model. The heavy parts load when they are first needed. */

import type { List, Proposer } from "../lists/entry.js";
import type { Model } from "../model/model.js";
import { VERSION } from "../package.js";
import type { MatchedDocument } from "./audit-sample.js";
import type { AcceptedPattern } from "./candidates.js";
import type { AcceptedList } from "./exports.js";
import type { ModelDescription } from "./model-link.js";
import type { StudySettings } from "./settings.js";

export interface StudyModel {
  description: ModelDescription;
  proposer(): Promise<Proposer>;
  /** Every document, with the categories in which the accepted list finds something that counts. */
  match(accepted: AcceptedPattern[], countOthers: string[]): AsyncIterable<MatchedDocument>;
  spacyRules(list: AcceptedList): Promise<string>;
  close(): Promise<void>;
}

export type ConnectModel = (folder: string, settings: StudySettings) => Promise<StudyModel>;

export async function connectModel(folder: string, settings: StudySettings): Promise<StudyModel> {
  const model = await (await import("../open-model.js")).openModel(folder);
  let proposer: Promise<Proposer> | undefined;
  return {
    description: describe(model),
    proposer: () => (proposer ??= createProposer(model, settings)),
    match: (accepted, countOthers) => matchCorpus(model, { kind: settings.kind, accepted, countOthers }),
    spacyRules: async (list) => (await import("./spacy.js")).toSpacy(model, list),
    close: () => model.close(),
  };
}

async function createProposer(model: Model, settings: StudySettings): Promise<Proposer> {
  if (settings.kind === "terms")
    return (await import("../lists/propose/terms/proposer.js")).createTermProposer(model);
  return (await import("../lists/propose/create.js")).createPatternProposer(model, settings);
}

async function* matchCorpus(model: Model, list: List): AsyncGenerator<MatchedDocument> {
  const corpus = model.localCorpus("An audit");
  const matcher = new (await import("../lists/match/matcher.js")).Matcher(list);
  for (const segment of corpus.segments) {
    for (const { id, text } of segment.allDocuments())
      yield { id, text, categories: matcher.categoriesOf(text) };
  }
}

function describe({
  manifest: { documents, tokens, inputs, dictionaries },
  fingerprint,
}: Model): ModelDescription {
  const hashes = inputs.map(({ file, sha256 }) => ({ file, sha256 }));
  return { version: VERSION, documents, tokens, inputs: hashes, dictionaries, fingerprint };
}
