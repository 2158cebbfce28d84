/** Chooses the contexts that vectors are made from, and puts every document's contexts where the kernels can sum them. */

import { contextArray } from "../../measures/vectors/projector.js";
import { stemContextKey } from "../../measures/vectors/stems.js";
import { documentWeight, FIELDS, type Field, unitKey } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import type { Corpus } from "../../model/stored/corpus.js";
import { topPositions } from "../../numeric/order.js";
import type { Workspace } from "../../numeric/workspace.js";

const MOST_CONTEXTS = 16_000;
/** Past this many contexts in all documents, the fit takes a sample of the documents. */
const MOST_CELLS = 200_000_000;

export interface Contexts {
  keys: string[];
  names: string[];
  /** For each term of the vocabulary, its context's number, or -1. */
  numbers: Record<Field, Int32Array>;
}

export interface Bags {
  offsets: Uint32Array;
  contexts: Uint16Array;
  weights: Float32Array;
  /** Each context's share of all the weighted counts. */
  shares: Float32Array;
}

/** The commonest stems, and the concepts that one word cannot stand for. */
export function chooseContexts(model: Model, leastDocuments: number): Contexts {
  const { words, concepts } = model;
  const candidates = new Map<string, { field: Field; ids: number[]; documents: number }>();
  const [wordDocuments, content, conceptDocuments] = [
    words.documents.all(),
    words.content.all(),
    concepts.documents.all(),
  ];
  for (const [id, word] of words.keys.all().entries()) {
    if (!content[id]) continue;
    const key = stemContextKey(word);
    const candidate = candidates.get(key) ?? { field: "words", ids: [], documents: 0 };
    candidate.ids.push(id);
    candidate.documents += wordDocuments[id];
    candidates.set(key, candidate);
  }
  for (const [id, name] of concepts.names.all().entries()) {
    if (name.includes(" "))
      candidates.set(unitKey("concepts", [concepts.keys.at(id)]), {
        field: "concepts",
        ids: [id],
        documents: conceptDocuments[id],
      });
  }
  const entries = [...candidates];
  const chosen = topPositions(
    entries.map(([, { documents }]) => documents),
    MOST_CONTEXTS,
    leastDocuments - 1,
  ).map((at) => entries[at]);
  const numbers = {
    words: new Int32Array(words.size).fill(-1),
    concepts: new Int32Array(concepts.size).fill(-1),
  };
  for (const [number, [, { field, ids }]] of chosen.entries())
    for (const id of ids) numbers[field][id] = number;
  const commonestWord = (ids: readonly number[]): number =>
    ids.reduce((best, id) => (wordDocuments[id] > wordDocuments[best] ? id : best));
  return {
    keys: chosen.map(([key]) => key),
    names: chosen.map(([, { field, ids }]) =>
      field === "words" ? words.names.at(commonestWord(ids)) : concepts.names.at(ids[0]),
    ),
    numbers,
  };
}

/** The share of the documents that the fit has room for. */
export function fittedShare(corpus: Corpus): number {
  return Math.min(1, MOST_CELLS / countCells(corpus));
}

/** A document's text hash decides whether it is in a sample, so samples do not depend on the order of input. */
export function hashLimit(share: number): number {
  return share * 2 ** 32;
}

export function fillBags(corpus: Corpus, { keys, numbers }: Contexts, space: Workspace): Bags {
  const limit = hashLimit(fittedShare(corpus));
  const offsets = space.array(Uint32Array, corpus.size + 1);
  const weights = space.array(Float32Array, corpus.size);
  const contexts = space.array(Uint16Array, Math.min(countCells(corpus), 1.5 * MOST_CELLS));
  const totals = new Float64Array(keys.length);
  let end = 0;
  for (const [number, segment] of corpus.segments.entries()) {
    const hashes = segment.hashes.all();
    const fields = FIELDS.map((field) => ({
      starts: segment[field].bagOffsets.all(),
      terms: segment[field].bagTerms.read(),
      contextOf: Int32Array.from(corpus.globalIds(field, number), (id) => numbers[field][id]),
    }));
    for (let at = 0; at < segment.size; at++) {
      const weight = documentWeight(fields[0].starts[at + 1] - fields[0].starts[at]);
      for (const { starts, terms, contextOf } of hashes[at] < limit ? fields : []) {
        for (let cell = starts[at]; cell < starts[at + 1] && end < contexts.length; cell++) {
          const context = contextOf[terms[cell]];
          if (context < 0) continue;
          contexts[end++] = context;
          totals[context] += weight;
        }
      }
      weights[corpus.starts[number] + at] = weight;
      offsets[corpus.starts[number] + at + 1] = end;
    }
  }
  const shares = contextArray(space, keys.length);
  const total = totals.reduce((sum, count) => sum + count, 0);
  shares.set(totals.map((count) => count / total));
  return { offsets, contexts, weights, shares };
}

function countCells(corpus: Corpus): number {
  return corpus.segments.reduce(
    (sum, { words, concepts }) => sum + words.bagTerms.length + concepts.bagTerms.length,
    0,
  );
}
