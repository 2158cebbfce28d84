/** A pattern's matches in the corpus, and a sample of them. */

import { type Example, exampleOf } from "../../model/examples.js";
import { hashText, mix32 } from "../../numeric/random.js";
import type { TokenRange } from "../../text/analyser.js";
import { SENTENCE_START } from "../../text/boundaries.js";
import { lastFrom } from "../../text/context/passage.js";
import type { Pattern } from "../entry.js";
import { PatternMatcher } from "../match/patterns.js";
import type { CodedCorpus } from "./coded-corpus.js";
import { CODE_FLAG_BITS } from "./nearby.js";

export interface CorpusMatch {
  document: number;
  /** Positions in the document. */
  tokens: number[];
}

export function sentencesOf(codes: Uint32Array): TokenRange[] {
  const sentences: TokenRange[] = [];
  for (let firstToken = 0, endToken = 1; firstToken < codes.length; firstToken = endToken++) {
    while (endToken < codes.length && !(codes[endToken] & SENTENCE_START)) endToken++;
    sentences.push({ firstToken, endToken });
  }
  return sentences;
}

/** The documents that have the words of one of the matcher's patterns, rising. */
export function documentsFor(corpus: CodedCorpus, matcher: PatternMatcher): Uint32Array {
  const isChosen = new Uint8Array(corpus.documents.length);
  for (const words of matcher.neededWords) {
    const numbers = words.map((word) => corpus.numberOf(word));
    if (!numbers.includes(-1)) for (const document of corpus.holding(numbers)) isChosen[document] = 1;
  }
  return new Uint32Array(isChosen.length)
    .map((_, document) => document)
    .filter((document) => isChosen[document]);
}

/** The first match of each sentence that has any of these patterns, whatever its context. */
export function findMatches(corpus: CodedCorpus, patterns: readonly Pattern[]): CorpusMatch[] {
  const matcher = new PatternMatcher(patterns);
  const isFirstWord = new Uint8Array(corpus.occurrences.length);
  for (const [word] of matcher.neededWords) isFirstWord[corpus.numberOf(word)] = 1;
  const matches: CorpusMatch[] = [];
  for (const { document, codes } of corpus.passages(documentsFor(corpus, matcher))) {
    const wordAt = (at: number): string => corpus.wordOf(codes[at] >>> CODE_FLAG_BITS);
    for (const { firstToken, endToken } of sentencesOf(codes)) {
      let first = firstToken;
      while (first < endToken && !isFirstWord[codes[first] >>> CODE_FLAG_BITS]) first++;
      if (first === endToken || matcher.candidates({ firstToken, endToken }, wordAt).length === 0) continue;
      const tokens = corpus.tokensOf(document, firstToken, endToken);
      const [match] = matcher.find({ tokens, sentences: [{ firstToken: 0, endToken: tokens.length }] });
      if (match) matches.push({ document, tokens: match.tokens.map((at) => firstToken + at) });
    }
  }
  return matches;
}

/** A seeded sample of a pattern's matches, which does not depend on the order of the input. */
export async function examplesOf(
  corpus: CodedCorpus,
  { key }: Pattern,
  matches: readonly CorpusMatch[],
  count: number,
): Promise<Example[]> {
  if (count === 0) return [];
  const salt = hashText(key);
  const draw = ({ document, tokens }: CorpusMatch): number =>
    mix32(mix32(corpus.hashes[document] ^ salt) + tokens[0]);
  const drawn = matches.toSorted((a, b) => draw(a) - draw(b)).slice(0, count);
  const documents = await corpus.model.text.read(drawn.map(({ document }) => corpus.documents[document]));
  return drawn.map(({ tokens }, at) => {
    const analysis = corpus.model.analyser.analyse(documents[at]);
    const sentence = lastFrom(analysis.sentences, tokens[0]) ?? analysis.sentences[0];
    const spans = tokens.map((token) => analysis.tokens[token]);
    return exampleOf(documents[at].id, documents[at].text, sentence, spans);
  });
}
