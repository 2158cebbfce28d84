/** Writes the files of a local model. */

import { MedsemError } from "../errors.js";
import { measureScales } from "../measures/scales.js";
import type { Manifest } from "../model/manifest.js";
import { Model } from "../model/model.js";
import { writeArrayFile } from "../storage/array-file.js";
import { Catalog } from "./catalog.js";
import { SegmentWriter } from "./segment-writer.js";
import { type Base, countsManifest, type Draft, type Source, type Writing } from "./writing.js";

/** A cluster's model takes its vectors from such a draft of a sample of its documents. */
export async function draftLocally(base: Base, source: Source, context: Writing): Promise<Draft> {
  const { transaction, options } = context;
  const { folder } = transaction;
  const catalog = new Catalog(folder);
  const writer = new SegmentWriter(base, context, (segment) => catalog.add(segment));
  for await (const records of source.records) {
    options.signal?.throwIfAborted();
    await writer.write(records);
  }
  const segments = await writer.finish();
  if (segments.length === 0) throw noDocumentLeft(folder, base.corpus !== undefined);
  options.onProgress?.({ stage: "Merging", done: 0 });
  const { vocabulary, links } = catalog.finish(segments);
  const { changes, erasesText } = writer;
  const counts = countsManifest({ ...base, removals: base.removals + Number(erasesText) }, transaction, {
    documents: segments.reduce((sum, { documents }) => sum + documents, 0),
    tokens: segments.reduce((sum, { tokens }) => sum + tokens, 0),
    inputs: [...base.inputs, ...source.inputs],
    vocabulary: writeArrayFile(folder, transaction.newName("vocabulary"), vocabulary),
    corpus: { links: writeArrayFile(folder, transaction.newName("links"), links), segments },
  });
  // Vectors hold the words and phrases of the text that they were fitted on.
  const vectors =
    base.vectors && !erasesText
      ? {
          ...base.vectors,
          changedDocuments: Object.values(changes).reduce((sum, n) => sum + n, base.vectors.changedDocuments),
        }
      : undefined;
  await using model = new Model(folder, counts);
  model.dictionary.using(writer.recipe.terms);
  const scales = await measureScales(model);
  const fitted = base.settings.vectors && !vectors ? await withFreshVectors(model, context) : { vectors };
  return { manifest: { ...counts, ...fitted, scales }, concepts: model.concepts.size, changes };
}

export function noDocumentLeft(folder: string, hadSome: boolean): MedsemError {
  const message = hadSome
    ? "No document is left, and a model needs one. It was not changed. To erase it all, delete the folder."
    : "No document is left to index.";
  return new MedsemError("bad-input", message, { file: folder });
}

async function withFreshVectors(
  model: Model,
  context: Writing,
): Promise<Pick<Manifest, "vectors" | "corpus">> {
  const { fitVectors } = await import("./vectors/fit.js");
  const { vectors, segments } = await fitVectors(
    model,
    context.transaction,
    context.pool,
    context.options.onProgress,
  );
  const { corpus } = model.manifest;
  return { vectors, corpus: corpus && { ...corpus, segments } };
}
