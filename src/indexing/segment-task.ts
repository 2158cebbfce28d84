import type { Manifest, SegmentRef, Settings } from "../model/manifest.js";
import { Segment, type SegmentDocument } from "../model/stored/segment.js";
import { type FileRef, withArrayFile, writeArrayFile } from "../storage/array-file.js";
import { Analyser } from "../text/analyser.js";
import { Dictionary, type SharedTerms } from "../text/concepts/dictionary.js";
import { negatedTokens } from "../text/context/negated-tokens.js";
import { Tokeniser } from "../text/tokeniser.js";
import { DocumentBatch, type PackedDocuments, unpackDocument } from "./document-batch.js";
import { segmentArrays } from "./segment-builder.js";

/** What all the segments of a model are built with. */
export interface SegmentRecipe {
  folder: string;
  dictionary: FileRef;
  /** The dictionary's term table, which the threads share. */
  terms: SharedTerms;
  settings: Settings;
}

export interface SegmentJob extends SegmentRecipe {
  name: string;
  /** New documents, or a stored segment. */
  source: PackedDocuments | FileRef;
  /** The positions in `source` of documents to leave out. */
  dropped?: Set<number>;
}

export function segmentRecipe(
  { dictionary, settings }: Pick<Manifest, "dictionary" | "settings">,
  folder: string,
): SegmentRecipe {
  const terms = withArrayFile(folder, dictionary, (file) => new Dictionary(file).share());
  return { folder, dictionary, terms, settings };
}

export async function buildSegment(job: SegmentJob): Promise<SegmentRef> {
  const { folder, name, dictionary, terms } = job;
  const { skipNegated, context } = job.settings;
  const documents = keptDocuments(job);
  const arrays = withArrayFile(folder, dictionary, (file) =>
    segmentArrays(
      threadAnalyser(job, new Dictionary(file).using(terms)),
      documents,
      skipNegated ? (text, tokens) => negatedTokens(text, tokens, context) : undefined,
    ),
  );
  return {
    file: writeArrayFile(folder, name, arrays),
    documents: documents.ids.length,
    tokens: arrays.tokens.length,
    characters: documents.characters,
  };
}

function keptDocuments({ folder, source, dropped }: SegmentJob): PackedDocuments {
  if ("ids" in source && !dropped) return source;
  const documents =
    "ids" in source ? source.ids.map((_, at) => unpackDocument(source, at)) : readDocuments(folder, source);
  return DocumentBatch.of(documents.filter((_, at) => !dropped?.has(at))).packed();
}

export function readDocuments(folder: string, segment: FileRef): SegmentDocument[] {
  return withArrayFile(folder, segment, (file) => new Segment(file).allDocuments());
}

let kept: { recipe: string; analyser: Analyser } | undefined;

/** Kept from one segment to the next, so that a thread normalises each written form, and looks it up, only once. */
function threadAnalyser(
  { folder, dictionary: file, settings }: SegmentRecipe,
  dictionary: Dictionary,
): Analyser {
  const language = settings.context.usualLanguage;
  const recipe = JSON.stringify([folder, file, language]);
  if (kept?.recipe !== recipe || kept.analyser.tokens.isFull)
    kept = { recipe, analyser: new Analyser(dictionary, new Tokeniser(language)) };
  return kept.analyser.reopen(dictionary);
}
