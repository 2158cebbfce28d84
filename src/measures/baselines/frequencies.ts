/** How often documents hold terms, where the other measures ask only whether they do. */

import type { Unit } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import type { Corpus } from "../../model/stored/corpus.js";
import { TOKEN_FLAG_BITS, UNCOUNTED } from "../../model/stored/segment.js";
import type { SparseMatrix } from "../../numeric/product.js";
import { accumulate } from "../../numeric/sparse.js";
import { PAUSE, SENTENCE_START } from "../../text/boundaries.js";

/** One document's tokens, as a segment keeps them. */
export interface DocumentTokens {
  tokens: Uint32Array;
  /** The vocabulary's word for a token. */
  wordAt(token: number): number;
}

/** Calls `visit` with each document that holds the unit, rising, and the number of times that it does. */
export function forEachFrequency(
  model: Model,
  corpus: Corpus,
  unit: Unit,
  visit: (document: number, count: number) => void,
): void {
  if (unit.ids.length > 1) {
    for (const document of corpus.holding(unit))
      visit(document, startsOf(tokensOf(model, corpus, document), unit).length);
    return;
  }
  for (const { segment, term } of corpus.places(unit.field, unit.ids[0])) {
    const { postings, postingCounts } = corpus.segments[segment][unit.field];
    const documents = postings.of(term);
    const counts = postingCounts.range(postings.offsets.at(term), postings.offsets.at(term + 1));
    for (let at = 0; at < documents.length; at++) visit(corpus.starts[segment] + documents[at], counts[at]);
  }
}

export function tokensOf(model: Model, corpus: Corpus, document: number): DocumentTokens {
  const [number, at] = corpus.locate(document);
  const { tokens: all, tokenOffsets } = corpus.segments[number];
  const known = model.memo(wordsBySegment);
  known[number] ??= corpus.wordsOfForms(number);
  const words = known[number];
  const tokens = all.range(tokenOffsets.at(at), tokenOffsets.at(at + 1));
  return { tokens, wordAt: (token) => words[tokens[token] >>> TOKEN_FLAG_BITS] };
}

function wordsBySegment(): Uint32Array[] {
  return [];
}

/** The first token of each place where a word or phrase occurs. */
export function startsOf({ tokens, wordAt }: DocumentTokens, { ids, punctuated }: Unit): number[] {
  const barrier = punctuated ? SENTENCE_START : PAUSE;
  const starts: number[] = [];
  for (let start = 0; start + ids.length <= tokens.length; start++) {
    if (wordAt(start) !== ids[0] || tokens[start] & UNCOUNTED) continue;
    if (ids.every((id, at) => at === 0 || (wordAt(start + at) === id && !(tokens[start + at] & barrier))))
      starts.push(start);
  }
  return starts;
}

/** For each document, how often it holds each of the model's contexts, by rising id. Use it through `model.memo`. */
export function documentRows(model: Model): SparseMatrix {
  const corpus = model.localCorpus("A baseline");
  const { field, size, content } = model.contexts;
  const offsets = new Uint32Array(corpus.size + 1);
  for (const [number, segment] of corpus.segments.entries()) {
    const bags = segment[field].bagOffsets.all();
    for (let at = 1; at < bags.length; at++) offsets[corpus.starts[number] + at] = bags[at] - bags[at - 1];
  }
  const next = accumulate(offsets).slice();
  const [ids, values] = [new Uint32Array(offsets[corpus.size]), new Float32Array(offsets[corpus.size])];
  for (let id = 0; id < size; id++) {
    if (!content.at(id)) continue;
    forEachFrequency(model, corpus, { key: "", field, ids: [id] }, (document, count) => {
      ids[next[document]] = id;
      values[next[document]++] = count;
    });
  }
  return { columns: size, offsets, ids, values };
}
