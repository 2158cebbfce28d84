import { SAMPLED_DOCUMENTS } from "../../measures/vectors/projector.js";
import type { Corpus } from "../../model/stored/corpus.js";
import type { Postings } from "../../model/stored/segment.js";
import { accumulate } from "../../numeric/sparse.js";
import type { Workspace } from "../../numeric/workspace.js";
import { fittedShare, hashLimit } from "./contexts.js";

/** For each of a list of terms, the documents that its vector is made from. */
export interface Samples {
  offsets: Uint32Array;
  documents: Uint32Array;
}

/** A segment's postings, and for each of their terms its place in the list, or -1. */
export type PostingSource = (segment: number) => { postings: Postings; entries: ArrayLike<number> };

/** `counts` are the terms' documents in the whole corpus. */
export function sampleDocuments(
  corpus: Corpus,
  counts: Uint32Array,
  source: PostingSource,
  space: Workspace,
): Samples {
  const share = fittedShare(corpus);
  const limits = Float64Array.from(counts, (count) => hashLimit(Math.min(share, SAMPLED_DOCUMENTS / count)));
  const offsets = space.array(Uint32Array, counts.length + 1);
  const countSampled = (): void => visitSampled(corpus, source, limits, offsets.fill(0).subarray(1));
  countSampled();
  // Copies of one text are in a sample together or not at all, which can leave a term with nothing.
  const starved = [...counts.keys()].filter(
    (entry) => offsets[entry + 1] === 0 && limits[entry] < hashLimit(share),
  );
  for (const entry of starved) limits[entry] = hashLimit(share);
  if (starved.length > 0) countSampled();
  const documents = space.array(Uint32Array, accumulate(offsets)[counts.length]);
  visitSampled(corpus, source, limits, offsets.slice(), documents);
  return { offsets, documents };
}

/** Advances each entry's cursor for each of its sampled documents and, given a target, writes the document there. */
function visitSampled(
  corpus: Corpus,
  source: PostingSource,
  limits: Float64Array,
  cursors: Uint32Array,
  target?: Uint32Array,
): void {
  for (const [number, segment] of corpus.segments.entries()) {
    const { postings, entries } = source(number);
    const [starts, documents, hashes] = [
      postings.offsets.read(),
      postings.documents.read(),
      segment.hashes.all(),
    ];
    const first = corpus.starts[number];
    for (let term = 0; term < entries.length; term++) {
      const entry = entries[term];
      if (entry < 0) continue;
      const limit = limits[entry];
      let cursor = cursors[entry];
      for (let at = starts[term]; at < starts[term + 1]; at++) {
        if (hashes[documents[at]] >= limit) continue;
        if (target) target[cursor] = first + documents[at];
        cursor++;
      }
      cursors[entry] = cursor;
    }
  }
}
