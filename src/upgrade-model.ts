/** Analyses a model's own text and terms again, so that no model mixes two sets of rules and no old rules are kept. */

import { accessSync, constants, existsSync } from "node:fs";
import { join } from "node:path";
import { MedsemError, systemCode } from "./errors.js";
import type { CorpusRecord } from "./formats/records.js";
import { recompileDictionary } from "./indexing/dictionary.js";
import { draftLocally } from "./indexing/draft.js";
import { settleContext, withFirstTexts } from "./indexing/language.js";
import { LOCK_FILE } from "./indexing/lock.js";
import { readDocuments } from "./indexing/segment-task.js";
import {
  type Base,
  type Draft,
  type Source,
  type Writing,
  type WritingOptions,
  writing,
} from "./indexing/writing.js";
import { isCurrent, type Manifest, readManifest } from "./model/manifest.js";
import { defaultUpgradeReporter, type UpgradeReporter } from "./model/upgrade-reporter.js";
import { withArrayFile, writeArrayFile } from "./storage/array-file.js";

type KeptDocument = ReturnType<typeof readDocuments>[number];

/** The formats whose rows could be grouped, which format 1 does not record. */
const TABLES = ["jsonl", "json", "csv", "tsv", "xlsx", "parquet"];

/** Does nothing to a model that is current. Of several processes that call it at once, one does the work and the rest wait. */
export async function upgradeModel(folder: string, given: WritingOptions & UpgradeReporter): Promise<void> {
  if (isCurrent(readManifest(folder))) return;
  checkWritable(folder);
  const { onProgress = defaultUpgradeReporter.onProgress, onNotice = defaultUpgradeReporter.onNotice } =
    given;
  onNotice?.(`${folder} was built by an earlier version of medsem. Its text is being analysed again, once.`);
  const onWait = (): void => onProgress?.({ stage: "Waiting for another process", done: 0 });
  await writing(folder, "change", { ...given, onProgress, onWait }, async (context) => {
    const old = readManifest(folder);
    if (isCurrent(old)) return;
    const { manifest } = old.corpus
      ? await redraftLocally(old, context)
      : await redraftOnCluster(old, context);
    given.signal?.throwIfAborted();
    context.transaction.commit(manifest);
  });
}

function checkWritable(folder: string): void {
  try {
    for (const path of [folder, join(folder, LOCK_FILE)].filter(existsSync)) accessSync(path, constants.W_OK);
  } catch (error) {
    if (!systemCode(error)) throw error;
    const message =
      "an earlier version of medsem built this model, so its text must be analysed again, and the folder cannot be written to. Have its owner run `medsem info` on it once, or use a copy that you can write to.";
    throw new MedsemError("out-of-date", message, { file: folder });
  }
}

function redraftLocally(old: Manifest, context: Writing): Promise<Draft> {
  async function* stored(): AsyncGenerator<KeptDocument[]> {
    for (const { file } of old.corpus?.segments ?? []) yield readDocuments(context.transaction.folder, file);
  }
  return redraft(old, stored(), context, (base, source) => draftLocally(base, source, context));
}

async function redraftOnCluster(old: Manifest, context: Writing): Promise<Draft> {
  const { reloadCluster } = await import("./cluster/write.js");
  return reloadCluster(old, context, (documents, load) => redraft(old, documents, context, load));
}

function redraft(
  old: Manifest,
  documents: AsyncIterable<KeptDocument[]>,
  { transaction, options }: Writing,
  draft: (base: Base, source: Source) => Promise<Draft>,
): Promise<Draft> {
  const { folder } = transaction;
  const report = (count: number): void =>
    options.onProgress?.({ stage: "Analysing again", done: Math.min(1, count / old.documents) });
  return withFirstTexts(asRecords(documents, folder, report), (texts, records) => {
    const context = old.format === 1 ? settleContext({}, texts) : old.settings.context;
    const mayBeGrouped =
      old.format === 1 && old.corpus && old.inputs.some(({ format }) => TABLES.includes(format));
    const terms = withArrayFile(folder, old.dictionary, (file) =>
      recompileDictionary(file, context.usualLanguage),
    );
    const base: Base = {
      ...old,
      settings: { ...old.settings, context, ...(mayBeGrouped && { unknownIds: true }) },
      dictionary: writeArrayFile(folder, transaction.newName("dictionary"), terms),
      corpus: undefined,
      vectors: undefined,
    };
    return draft(base, { records, inputs: [] });
  });
}

/** In format 1, documents without ids of their own may share a label. Each gets one that is free. */
async function* asRecords(
  batches: AsyncIterable<KeptDocument[]>,
  folder: string,
  report: (documents: number) => void,
): AsyncGenerator<CorpusRecord[]> {
  const uses = new Map<string, number>();
  let count = 0;
  for await (const documents of batches) {
    report(count);
    count += documents.length;
    yield documents.map((document) => {
      const use = (uses.get(document.id) ?? 0) + 1;
      // Only a label, which has a line's number, can be repeated.
      if (document.anonymous || /:\d+$/.test(document.id)) uses.set(document.id, use);
      return {
        ...document,
        id: use === 1 ? document.id : `${document.id} (${use})`,
        place: { file: folder },
      };
    });
  }
}
