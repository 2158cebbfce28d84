/** A pattern's matches in the corpus: how many, a sample of them, and what they add to a table. */

import { type Example, exampleOf } from "../../model/examples.js";
import { hashText, mix32 } from "../../numeric/random.js";
import type { TokenRange } from "../../text/analyser.js";
import { SENTENCE_START } from "../../text/boundaries.js";
import { lastFrom } from "../../text/context/passage.js";
import type { List, Pattern } from "../entry.js";
import { Matcher } from "../match/matcher.js";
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
  const matches: CorpusMatch[] = [];
  for (const { document, codes } of corpus.passages(documentsFor(corpus, matcher))) {
    const wordAt = (at: number): string => corpus.wordOf(codes[at] >>> CODE_FLAG_BITS);
    for (const { firstToken, endToken } of sentencesOf(codes)) {
      if (matcher.candidates({ firstToken, endToken }, wordAt).length === 0) continue;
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

/** Counts the documents that a pattern would add to one category's column of the table. */
export class Additions {
  readonly #corpus: CodedCorpus;
  readonly #list: List;
  readonly #listed: Matcher;
  readonly #isCounted = new Map<number, boolean>();

  /** The list holds that category alone. */
  constructor(corpus: CodedCorpus, list: List) {
    this.#corpus = corpus;
    this.#list = list;
    this.#listed = this.#matcherOf(list);
  }

  async count(pattern: Pattern, matches: readonly CorpusMatch[]): Promise<number> {
    const { documents, model } = this.#corpus;
    const numbers = [...new Set(matches.map(({ document }) => documents[document]))];
    const category = this.#list.accepted[0]?.category ?? "";
    const matcher = this.#matcherOf({ ...this.#list, accepted: [{ ...pattern, category }] });
    let added = 0;
    for await (const batch of model.text.scan(numbers.filter((number) => !this.#isCounted.get(number)))) {
      for (const document of batch) {
        if (matcher.find(document).categories.length === 0) continue;
        if (!this.#isCounted.has(document.number))
          this.#isCounted.set(document.number, this.#listed.find(document).categories.length > 0);
        if (!this.#isCounted.get(document.number)) added++;
      }
    }
    return added;
  }

  #matcherOf(list: List): Matcher {
    return new Matcher(list, { ...this.#corpus.model.context, ...list.rules, countsOnly: true });
  }
}
