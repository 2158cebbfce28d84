/** The terms whose vectors are stored, and their documents. */

import { type Field, unitKey } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import type { Corpus } from "../../model/stored/corpus.js";
import type { Postings } from "../../model/stored/segment.js";
import type { Workspace } from "../../numeric/workspace.js";
import type { Phrase } from "./phrases.js";
import { type Samples, sampleDocuments } from "./samples.js";

/** The entries of one kind, in the order of their keys. */
export interface Entries {
  keys: string[];
  names: string[];
  documents: Uint32Array;
  samples: Samples;
}

export interface FieldEntries extends Entries {
  ids: number[];
  /** For each term of the vocabulary, its place among these entries, or -1. */
  places: Int32Array;
}

export function fieldEntries(
  model: Model,
  corpus: Corpus,
  field: Field,
  leastDocuments: number,
  space: Workspace,
): FieldEntries {
  const vocabulary = model[field];
  const [keys, names, counts, content] = [
    vocabulary.keys.all(),
    vocabulary.names.all(),
    vocabulary.documents.all(),
    vocabulary.content.all(),
  ];
  const ids = [...counts.keys()].filter((id) => content[id] && counts[id] >= leastDocuments);
  const places = new Int32Array(vocabulary.size).fill(-1);
  for (const [place, id] of ids.entries()) places[id] = place;
  const documents = Uint32Array.from(ids, (id) => counts[id]);
  const samples = sampleDocuments(
    corpus,
    documents,
    (segment) => ({
      postings: corpus.segments[segment][field].postings,
      entries: new Int32Array(corpus.globalIds(field, segment)).map((id) => places[id]),
    }),
    space,
  );
  return {
    ids,
    places,
    keys: ids.map((id) => unitKey(field, [keys[id]])),
    names: ids.map((id) => names[id]),
    documents,
    samples,
  };
}

/** `postings` has the phrases' postings in each segment. */
export function phraseEntries(
  corpus: Corpus,
  phrases: readonly Phrase[],
  postings: readonly Postings[],
  space: Workspace,
): Entries {
  const documents = new Uint32Array(phrases.length);
  for (const { offsets } of postings) {
    const starts = offsets.read();
    for (let phrase = 0; phrase < phrases.length; phrase++)
      documents[phrase] += starts[phrase + 1] - starts[phrase];
  }
  const entries = Int32Array.from(phrases.keys());
  return {
    keys: phrases.map(({ key }) => key),
    names: phrases.map(({ name }) => name),
    documents,
    samples: sampleDocuments(
      corpus,
      documents,
      (segment) => ({ postings: postings[segment], entries }),
      space,
    ),
  };
}
