/** Builds a model, adds to one and removes from one, whether its documents are local or on a cluster. */

import { join } from "node:path";
import type { ClusterConfig } from "./cluster/config.js";
import { type InputRecord, withoutIds } from "./documents/input-record.js";
import { type Documents, type InputOptions, readDocumentBatches } from "./documents/inputs.js";
import { MedsemError, systemCode } from "./errors.js";
import type { Cue } from "./formats/cues.js";
import { type DictionaryChoice, dictionaryNames, writeDictionary } from "./indexing/dictionary.js";
import { draftLocally } from "./indexing/draft.js";
import { settleContext, withFirstTexts } from "./indexing/language.js";
import { inTurn } from "./indexing/lock.js";
import { planRemoval, type Removal } from "./indexing/removal.js";
import {
  type Base,
  type Changes,
  type Draft,
  type Source,
  type Writing,
  type WritingOptions,
  writing,
} from "./indexing/writing.js";
import { TUNING_FILE } from "./measures/tuning.js";
import { leftovers } from "./model/leftovers.js";
import { fingerprintOf, type Manifest, readManifest } from "./model/manifest.js";
import { withModel } from "./open-model.js";
import { erase } from "./storage/files.js";
import { upgradeModel } from "./upgrade-model.js";
import { counted } from "./wording.js";

export interface WriteOptions extends InputOptions, WritingOptions {
  /** Keeps the documents on ClickHouse: a configuration, or the path of one. For `add`, only where the shards have moved. */
  cluster?: string | ClusterConfig;
}

export interface BuildOptions extends WriteOptions, DictionaryChoice {
  /** False builds the counts alone, which is enough for `ppmi`, `para` and `te`. */
  vectors?: boolean;
  /** Leave negated mentions out of the counts. */
  skipNegated?: boolean;
  /** The language's code, such as `es`. By default it is found from the text. */
  language?: string;
  /** Your own cues and section titles, which the model keeps and uses wherever it reads context. */
  cues?: readonly Cue[];
  /** Replace the model that is in the folder. */
  force?: boolean;
  /** @internal In place of the id that the content gives, for a caller that must tell equal models apart. */
  id?: string;
}

export interface AddOptions extends WriteOptions {
  /** Fit the vectors again, so that the model equals a rebuilt one. */
  refresh?: boolean;
}

/** The size of a model after a write, and what the write changed. */
export interface WriteSummary extends Changes {
  documents: number;
  tokens: number;
  concepts: number;
}

export interface RemovalSummary extends Pick<WriteSummary, "documents" | "tokens" | "concepts" | "removed"> {
  /** Notes taken out of groups that remain. */
  removedNotes: number;
}

/** Below this, counts are mostly chance. */
const FEW_DOCUMENTS = 100;

/**
 * Indexes documents into a new model in `folder`.
 *
 * @example
 * await buildModel("notes.model", ["notes.csv"], { dictionaries: ["terms.csv"], groupBy: "patient" });
 */
export function buildModel(
  folder: string,
  documents: Documents,
  options: BuildOptions = {},
): Promise<WriteSummary> {
  const build = (context: Writing): Promise<WriteSummary> => {
    const { vectors = true, skipNegated = false, dictionaries = [] } = options;
    const inputs: InputRecord[] = [];
    const read = readDocumentBatches(documents, readingOptions(options, options.cluster), inputs);
    return withFirstTexts(read, async (texts, records) => {
      const settings = { skipNegated, vectors, context: settleContext(options, texts) };
      if (dictionaries.length > 0) options.onProgress?.({ stage: "Compiling the dictionary", done: 0 });
      const dictionary = await writeDictionary(options, settings.context.usualLanguage, context.transaction);
      const replaced = options.force ? readableManifest(folder) : undefined;
      const base: Base = {
        id: options.id ?? replaced?.id ?? "",
        removals: replaced ? replaced.removals + 1 : 0,
        settings,
        inputs: [],
        dictionaries: dictionaryNames(options),
        dictionary,
      };
      const summary = await write(base, { records, inputs }, context, options);
      erase(join(folder, TUNING_FILE));
      warnOfSize(summary, options);
      if (dictionaries.length > 0 && summary.concepts === 0)
        options.onWarning?.("No term of the dictionary occurs in the documents.");
      return summary;
    });
  };
  return inTurn(folder, options, () => writing(folder, options.force ? "replace" : "create", options, build));
}

/**
 * Adds documents to the model in `folder`, by the columns that it was built with. An id that the model holds
 * already replaces that document; in a grouped model, the group takes in the new notes.
 *
 * @example
 * await addDocuments("notes.model", [{ id: "n-17", text: "Asthma, well controlled." }]);
 */
export function addDocuments(
  folder: string,
  documents: Documents,
  options: AddOptions = {},
): Promise<WriteSummary> {
  return changing(folder, options, async (stored, context) => {
    const { unknownIds, ...settings } = stored.settings;
    const isStillUnknown = unknownIds && options.idColumn === undefined && options.groupBy === undefined;
    const base: Base = {
      ...stored,
      settings: isStillUnknown ? stored.settings : settings,
      vectors: options.refresh ? undefined : stored.vectors,
    };
    // Until the user has said how the ids were made, no input's columns stand for the model's.
    const earlier = unknownIds ? stored.inputs.map(({ columns, ...input }) => input) : stored.inputs;
    const inputs: InputRecord[] = [];
    const records = readDocumentBatches(
      documents,
      { ...readingOptions(options, stored.cluster), earlier },
      inputs,
    );
    const summary = await write(base, { records, inputs }, context, { cluster: options.cluster });
    warnOfSize(summary, options);
    return summary;
  });
}

/**
 * Takes documents, or single notes of a group, out of the model in `folder`. No trace of their text stays in it.
 * If an id or a value selects nothing, nothing is removed.
 *
 * @example
 * await removeDocuments("notes.model", { ids: ["n-17"], where: { patient: "p204" } });
 */
export function removeDocuments(
  folder: string,
  removal: Removal,
  options: WritingOptions = {},
): Promise<RemovalSummary> {
  return changing(folder, options, async (stored, context) => {
    const plan = await withModel(folder, (model) => planRemoval(model, removal));
    const base = { ...stored, inputs: withoutIds(stored.inputs, plan.ids) };
    const draft = stored.cluster
      ? await (await import("./cluster/write.js")).removeOnCluster(base, plan, context)
      : await draftLocally(base, { records: [plan.records], inputs: [] }, context);
    const { documents, tokens, concepts, removed } = commit(draft, context);
    return { documents, tokens, concepts, removed, removedNotes: plan.notes };
  });
}

/** Returns the names of the files that it erased. It leaves a model alone that is being written to, or cannot be. */
export async function eraseKilledWrites(folder: string): Promise<string[]> {
  const names = leftovers(folder);
  if (names.length === 0) return [];
  try {
    // Every change to a model begins by erasing them.
    return await changing(folder, {}, async () => names);
  } catch (error) {
    if (["busy", "EACCES", "EPERM", "EROFS", "SQLITE_READONLY"].includes(systemCode(error) ?? "")) return [];
    throw error;
  }
}

/** Runs `job` as the only writer of a stored model, once that is up to date. */
function changing<T>(
  folder: string,
  options: WritingOptions,
  job: (stored: Manifest, context: Writing) => Promise<T>,
): Promise<T> {
  return inTurn(folder, options, async () => {
    await upgradeModel(folder, options);
    return writing(folder, "change", options, (context) => job(readManifest(folder), context));
  });
}

async function write(
  base: Base,
  source: Source,
  context: Writing,
  target: Pick<BuildOptions, "cluster" | "force">,
): Promise<WriteSummary> {
  const draft =
    base.cluster || target.cluster !== undefined
      ? await (await import("./cluster/write.js")).draftOnCluster(base, source, context, target)
      : await draftLocally(base, source, context);
  return commit(draft, context);
}

function commit({ manifest, concepts, changes }: Draft, context: Writing): WriteSummary {
  context.options.signal?.throwIfAborted();
  context.transaction.commit({ ...manifest, id: manifest.id || fingerprintOf(manifest) });
  return { documents: manifest.documents, tokens: manifest.tokens, concepts, ...changes };
}

function readingOptions(options: WriteOptions, cluster: unknown): InputOptions {
  if (cluster === undefined) return { ...options, review: true };
  if (options.groupBy === undefined) return { ...options, review: true, recentIdsOnly: true };
  throw new MedsemError(
    "unsupported",
    "--group-by is not available on a cluster's model. Join the rows first.",
  );
}

/** `force` also replaces a model that is damaged. */
function readableManifest(folder: string): Manifest | undefined {
  try {
    return readManifest(folder);
  } catch {
    return undefined;
  }
}

function warnOfSize({ documents, tokens }: WriteSummary, { onWarning }: WriteOptions): void {
  if (tokens === 0) onWarning?.("Every document is empty. Check --text-column.");
  else if (documents < FEW_DOCUMENTS)
    onWarning?.(
      `The model has only ${counted(documents, "document")}. Scores need some thousands to mean much.`,
    );
}
