/** Finds terms in a model's corpus from its stored tokens, without reading any text. */

import type { Model } from "../../../model/model.js";
import { type Segment, TOKEN_FLAG_BITS } from "../../../model/stored/segment.js";
import type { Token } from "../../../text/analyser.js";
import { PAUSE, SENTENCE_START } from "../../../text/boundaries.js";
import { isChinese } from "../../../text/context/passage.js";
import { type WordForm, wordForm } from "../../../text/word-form.js";
import { spellingsOf, type TermMatch, TermMatcher } from "../../match/terms.js";

/** A sentence of the corpus that holds some of the terms. Its offsets are not those of the text. */
export interface Sighting {
  document: number;
  /** A pseudo-random number for the document, whatever the order of the corpus. */
  hash: number;
  /** The position of the sentence's first token in its document. */
  firstToken: number;
  tokens: Token[];
  matches: TermMatch[];
}

export function* scan(model: Model, terms: readonly string[]): Generator<Sighting> {
  const corpus = model.localCorpus("A term list");
  const matcher = new TermMatcher(terms);
  const anchors = anchorWords(model, terms);
  for (const [number, segment] of corpus.segments.entries()) {
    const isAnchor = corpus.wordsOfForms(number).map((word) => Number(anchors.has(word)));
    if (!isAnchor.includes(1)) continue;
    const [codes, offsets] = [segment.tokens.read(), segment.tokenOffsets.all()];
    const tokensOf = tokenReader(segment);
    for (let at = 0, document = 0; at < codes.length; at++) {
      if (!isAnchor[codes[at] >>> TOKEN_FLAG_BITS]) continue;
      let first = at;
      while (!(codes[first] & SENTENCE_START)) first--;
      while (at + 1 < codes.length && !(codes[at + 1] & SENTENCE_START)) at++;
      const tokens = tokensOf(codes.subarray(first, at + 1));
      const matches = matcher.find({ tokens, sentences: [] });
      if (matches.length === 0) continue;
      while (offsets[document + 1] <= first) document++;
      const place = { document: corpus.starts[number] + document, firstToken: first - offsets[document] };
      yield { ...place, hash: segment.hashes.at(document), tokens, matches };
    }
  }
}

/** Words of the vocabulary, one of which is in every sentence that holds a term. */
function anchorWords({ words }: Model, terms: readonly string[]): Set<number> {
  const anchors = new Set<number>();
  const characters = new Set<string>();
  for (const tokens of terms.flatMap(spellingsOf)) {
    const ids = tokens.filter((token) => !isChinese(token)).map(({ form }) => words.keys.indexOf(form.word));
    if (ids.length > 0) anchors.add(ids.reduce((a, b) => (rarity(a) <= rarity(b) ? a : b)));
    else if (tokens.length > 0) characters.add(tokens[0].form.word[0]);
  }
  if (characters.size > 0)
    for (const [id, word] of words.keys.all().entries())
      if (word.split("").some((character) => characters.has(character))) anchors.add(id);
  return anchors;

  function rarity(id: number): number {
    return id < 0 ? -1 : words.documents.at(id);
  }
}

function tokenReader(segment: Segment): (codes: Uint32Array) => Token[] {
  const forms = new Map<number, WordForm>();
  return (codes: Uint32Array): Token[] => {
    let end = 0;
    return Array.from(codes, (code) => {
      const id = code >>> TOKEN_FLAG_BITS;
      const form = forms.get(id) ?? wordForm(segment.forms.at(id));
      forms.set(id, form);
      const start = end;
      end += form.text.length;
      return { start, end, form, pause: (code & PAUSE) !== 0 };
    });
  };
}
