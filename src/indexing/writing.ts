/** What every write to a model shares, whether its documents are local or on a cluster. */

import type { InputRecord } from "../documents/input-record.js";
import type { Progress } from "../documents/inputs.js";
import type { Warn } from "../errors.js";
import type { CorpusRecord } from "../formats/records.js";
import { type Manifest, MODEL_FORMAT } from "../model/manifest.js";
import { ANALYSER_VERSION } from "../text/word-form.js";
import { Pool } from "./pool.js";
import { type Intent, Transaction, type Waiting } from "./transaction.js";

export interface WritingOptions {
  /** By default one for each core, up to eight. The model is the same for any number. */
  threads?: number;
  /** Stops the write, which then leaves the folder as it was. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onWarning?: Warn;
  /** @internal Small segments let a test cross their bounds. */
  segmentCharacters?: number;
  /** @internal A small sample lets a test fit a cluster's vectors on a part of its corpus. */
  sampledDocuments?: number;
}

/** A write in progress. */
export interface Writing {
  transaction: Transaction;
  pool: Pool;
  options: WritingOptions;
}

/** What a write starts from: a stored model, or the bare settings of a new one. Without `vectors`, they are fitted. */
export type Base = Pick<
  Manifest,
  "id" | "removals" | "settings" | "inputs" | "dictionaries" | "dictionary" | "corpus" | "vectors" | "cluster"
>;

/** What a write takes in. */
export interface Source {
  records: AsyncIterable<CorpusRecord[]> | Iterable<CorpusRecord[]>;
  /** The files that the records come from. It is complete once they have all been read. */
  inputs: InputRecord[];
}

/** What a write did to a model's documents. */
export interface Changes {
  added: number;
  /** Documents whose id the model held already. */
  replaced: number;
  /** Groups that took in more rows. */
  extended: number;
  /** Documents that were deleted. */
  removed: number;
}

/** A model that is written but not yet committed. */
export interface Draft {
  manifest: Manifest;
  concepts: number;
  changes: Changes;
}

/** Runs `job` as the folder's only writer. Whatever it does not commit is undone. */
export async function writing<T>(
  folder: string,
  intent: Intent,
  options: WritingOptions & Waiting,
  job: (context: Writing) => Promise<T>,
): Promise<T> {
  const pool = new Pool(options.threads, options.signal);
  const transaction = await Transaction.begin(folder, intent, options);
  try {
    return await job({ transaction, pool, options });
  } finally {
    await pool.close();
    transaction.end();
  }
}

/** The manifest of fresh counts, before their scales and vectors are known. */
export function countsManifest(
  { id, removals, settings, dictionaries, dictionary }: Base,
  { generation }: Transaction,
  counts: Pick<Manifest, "documents" | "tokens" | "inputs" | "vocabulary" | "corpus" | "cluster">,
): Manifest {
  const versions = { format: MODEL_FORMAT, analyser: ANALYSER_VERSION };
  const scales = { para: 1, ppmi: 1 };
  return { ...versions, id, generation, removals, settings, dictionaries, dictionary, ...counts, scales };
}
