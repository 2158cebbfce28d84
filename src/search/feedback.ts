/** The best documents of a first search, read back from the index as terms. */

import type { Model } from "../model/model.js";
import { type SegmentField, TOKEN_FLAG_BITS, UNCOUNTED } from "../model/stored/segment.js";
import { bm25Of, type Ranked } from "./bm25.js";
import { conceptTerm, type SearchTerm, wordTerm } from "./terms.js";
import { Weights } from "./weights.js";

export interface FeedbackDocument extends Ranked {
  /** Its content words in order or, in a corpus of ids, its concepts. */
  sequence: SearchTerm[];
  /** How often it has each content word and each concept. */
  counts: Weights;
}

export function readFeedback(model: Model, ranked: Ranked): FeedbackDocument {
  const { corpus } = bm25Of(model);
  const [number, at] = corpus.locate(ranked.document);
  const segment = corpus.segments[number];
  const wordIds = corpus.globalIds("words", number);
  const termOf = corpus.document(ranked.document).verbatim ? idTerm : wordTerm;
  const sequence: SearchTerm[] = [];
  for (const token of segment.tokens.range(segment.tokenOffsets.at(at), segment.tokenOffsets.at(at + 1))) {
    const word = wordIds[segment.formWords.at(token >>> TOKEN_FLAG_BITS)];
    const term =
      !(token & UNCOUNTED) && model.words.content.at(word) && termOf(model, model.words.keys.at(word));
    if (term) sequence.push(term);
  }
  const counts = new Weights(sequence.map((term) => [term, 1]));
  const { bagOffsets, bagTerms } = segment.concepts;
  const conceptIds = corpus.globalIds("concepts", number);
  for (const concept of bagTerms.range(bagOffsets.at(at), bagOffsets.at(at + 1))) {
    const term = conceptTerm(model, conceptIds[concept]);
    if (counts.of(term) === 0) counts.add(term, countIn(segment.concepts, concept, at));
  }
  return { ...ranked, sequence, counts };
}

function idTerm(model: Model, id: string): SearchTerm | undefined {
  const listed = model.dictionary.byId(id);
  const concept = model.concepts.keys.indexOf(listed < 0 ? id : model.dictionary.ids.at(listed));
  return concept < 0 ? undefined : conceptTerm(model, concept);
}

function countIn({ postings, postingCounts }: SegmentField, term: number, document: number): number {
  return postingCounts.at(postings.offsets.at(term) + postings.of(term).indexOf(document));
}
