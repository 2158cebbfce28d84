/** A pattern's matches in the corpus: how many, how they are worded, and a sample. */

import { type Example, exampleOf } from "../../model/examples.js";
import { compareText } from "../../numeric/order.js";
import { hashText, mix32 } from "../../numeric/random.js";
import { SENTENCE_START } from "../../text/boundaries.js";
import { wordForm } from "../../text/word-form.js";
import { CODE_FLAG_BITS, matchAt, tightest } from "../match/patterns.js";
import { NEGATION } from "../pattern.js";
import type { CodedCorpus } from "./coded-corpus.js";

export interface CorpusMatch {
  document: number;
  tokens: number[];
}

/** Enough matches to tell the usual wording. */
const WORDING_SAMPLE = 200;

/** One match for each sentence that has any, shuffled in a way that the order of the input has no part in. */
export function findMatches(corpus: CodedCorpus, key: string): CorpusMatch[] {
  const words = corpus.numbersOf(key);
  if (!words) return [];
  const salt = hashText(key);
  const matches: (CorpusMatch & { draw: number })[] = [];
  for (const { document, segment, codes } of corpus.passages(corpus.holding(words))) {
    let inSentence: number[][] = [];
    for (let at = 0; at < codes.length; at++) {
      const match = words.includes(codes[at] >>> CODE_FLAG_BITS) && matchAt(codes, at, words);
      if (match) inSentence.push(match);
      if (inSentence.length === 0 || (at + 1 < codes.length && !(codes[at + 1] & SENTENCE_START))) continue;
      const hash = corpus.documents.segments[segment].hashes.at(document - corpus.documents.starts[segment]);
      matches.push({ document, tokens: tightest(inSentence)[0], draw: mix32(mix32(hash ^ salt) + at) });
      inSentence = [];
    }
  }
  return matches.sort((a, b) => a.draw - b.draw);
}

export function exampleFor(corpus: CodedCorpus, { document, tokens }: CorpusMatch): Example {
  const stored = corpus.documents.document(document);
  const analysis = corpus.model.analyser.analyse(stored);
  const sentence = analysis.sentences.find(({ endToken }) => endToken > tokens[0]) ?? analysis.sentences[0];
  const spans = tokens.map((token) => analysis.tokens[token]);
  return exampleOf(stored.id, stored.text, sentence, spans);
}

/** The order that most matches have, in the forms of the tighter ones. Without a match, each word's commonest form. */
export function usualWording(
  corpus: CodedCorpus,
  words: readonly number[],
  matches: readonly CorpusMatch[],
): string[] {
  if (matches.length === 0) return words.map((word) => readable(corpus.nameOf(word), corpus.nameOf(word)));
  const wordings = matches.slice(0, WORDING_SAMPLE).map(({ document, tokens }) => {
    const passage = corpus.passage(document);
    const inOrder = tokens.map((at) => passage.codes[at] >>> CODE_FLAG_BITS);
    const forms = tokens.map((at, slot) =>
      readable(corpus.writtenForm(passage, at), corpus.nameOf(inOrder[slot])),
    );
    const gaps = tokens[tokens.length - 1] - tokens[0] + 1 - tokens.length;
    return { order: inOrder.join(), text: forms.join(" "), tightness: 1 / (1 + gaps) ** 2 };
  });
  const usualOrder = heaviest(wordings.map(({ order }) => [order, 1]));
  const inUsualOrder = wordings.filter(({ order }) => order === usualOrder);
  return heaviest(inUsualOrder.map(({ text, tightness }) => [text, tightness])).split(" ");
}

function heaviest(votes: readonly [choice: string, weight: number][]): string {
  const sums = new Map<string, number>();
  for (const [choice, weight] of votes) sums.set(choice, (sums.get(choice) ?? 0) + weight);
  return [...sums].sort(([a, forA], [b, forB]) => forB - forA || compareText(a, b))[0][0];
}

/** Without a possessive, and without capitals that the word's commonest form lacks. */
function readable(written: string, commonest: string): string {
  if (commonest === NEGATION) return wordForm(written).word === NEGATION ? NEGATION : written.toLowerCase();
  const bare = written.replace(/['’`]s$/i, "");
  return commonest === commonest.toLowerCase() ? bare.toLowerCase() : bare;
}
