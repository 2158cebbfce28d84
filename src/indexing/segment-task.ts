import type { SegmentRef } from "../model/manifest.js";
import { Segment, type SegmentDocument } from "../model/stored/segment.js";
import { type FileRef, withArrayFile, writeArrayFile } from "../storage/array-file.js";
import { Analyser } from "../text/analyser.js";
import { Dictionary, type SharedTerms } from "../text/concepts/dictionary.js";
import { negatedTokens } from "../text/context/negated-tokens.js";
import { Tokeniser } from "../text/tokeniser.js";
import { DocumentBatch, type PackedDocuments } from "./document-batch.js";
import { segmentArrays } from "./segment-builder.js";

/** What all the segments of a model are built with. */
export interface SegmentRecipe {
  folder: string;
  dictionary: FileRef;
  /** The dictionary's term table, which the threads share. */
  terms: SharedTerms;
  skipNegated: boolean;
}

export interface SegmentJob extends SegmentRecipe {
  name: string;
  /** New documents, or those of a stored segment less some of them. */
  source: PackedDocuments | { file: FileRef; dropped: Set<number> };
}

export async function buildSegment({
  folder,
  name,
  source,
  dictionary,
  terms,
  skipNegated,
}: SegmentJob): Promise<SegmentRef> {
  const documents =
    "file" in source
      ? DocumentBatch.of(
          readDocuments(folder, source.file).filter((_, at) => !source.dropped.has(at)),
        ).packed()
      : source;
  const arrays = withArrayFile(folder, dictionary, (file) =>
    segmentArrays(
      new Analyser(new Dictionary(file, terms), threadTokeniser()),
      documents,
      skipNegated ? negatedTokens : undefined,
    ),
  );
  return {
    file: writeArrayFile(folder, name, arrays),
    documents: documents.ids.length,
    tokens: arrays.tokens.length,
    characters: documents.characters,
  };
}

export function readDocuments(folder: string, segment: FileRef): SegmentDocument[] {
  return withArrayFile(folder, segment, (file) => new Segment(file).allDocuments());
}

let tokeniser: Tokeniser | undefined;

/** Kept from one segment to the next, so that a thread normalises each written form once. */
function threadTokeniser(): Tokeniser {
  if (!tokeniser || tokeniser.isFull) tokeniser = new Tokeniser();
  return tokeniser;
}
