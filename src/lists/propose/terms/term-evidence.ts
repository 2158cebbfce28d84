/** Counts and examples of terms, by the rule that `patterns match` uses. */

import { notesOf } from "../../../documents/notes.js";
import { type Example, exampleOf } from "../../../model/examples.js";
import type { Model } from "../../../model/model.js";
import { compareText } from "../../../numeric/order.js";
import { hashText, mix32 } from "../../../numeric/random.js";
import { passageOf, type Span } from "../../../text/analyser.js";
import { SENTENCE_START } from "../../../text/boundaries.js";
import { wordsOf } from "../../../text/concepts/word-rules.js";
import type { Tokeniser } from "../../../text/tokeniser.js";
import { fold } from "../../../wording.js";
import { parseTerm, type TermMatch, TermMatcher, wordsNeeded } from "../../match/terms.js";

export interface TermEvidence {
  /** Sentences that hold the term. */
  count: number;
  /** How the corpus most often writes it. Absent if it never spells it out. */
  spelling?: string;
  /** A random sample of the sentences, the same on every run. */
  examples(size: number): Example[];
}

interface MatchedSentence {
  document: string;
  text: string;
  firstToken: number;
  spans: Span[];
  /** The lowest are the sample. */
  draw: number;
}

/** A capital that opens a sentence says little about a spelling. */
const OPENING_WEIGHT = 1;
const INNER_WEIGHT = 100;

/** Reads the corpus once for all the terms, and keeps up to `size` sentences for each. */
export async function gatherEvidence(
  model: Model,
  terms: readonly string[],
  size: number,
): Promise<TermEvidence[]> {
  const { analyser } = model;
  const matcher = new TermMatcher(terms, analyser.tokens.language);
  const found = terms.map((term) => ({
    seed: hashText(parseTerm(term).key),
    count: 0,
    sample: [] as MatchedSentence[],
    spellings: new Map<string, number>(),
  }));
  const trimmed = (sample: MatchedSentence[]): MatchedSentence[] =>
    sample.sort((a, b) => a.draw - b.draw).slice(0, size);

  for await (const documents of model.text.scan(await documentsThatMayHold(model, terms))) {
    for (const document of documents) {
      for (const { text } of notesOf(document)) {
        const { tokens } = analyser;
        tokens.tokenise(text);
        const matches = matcher.find(text, tokens);
        const hash = matches.length > 0 ? hashText(text) : 0;
        const latest = new Map<number, MatchedSentence>();
        for (const match of matches) {
          const term = found[match.term];
          const firstToken = sentenceStart(tokens, match, latest.get(match.term));
          const spelling = spellingOf(tokens, match);
          // A match with a reason may be in other words, such as an abbreviation that the note defines.
          if (!match.reason || fold(spelling) === fold(terms[match.term])) {
            const weight = firstToken === match.firstToken ? OPENING_WEIGHT : INNER_WEIGHT;
            term.spellings.set(spelling, (term.spellings.get(spelling) ?? 0) + weight);
          }
          if (latest.get(match.term)?.firstToken !== firstToken) {
            const draw = mix32(mix32(hash ^ term.seed) + firstToken);
            const sentence = { document: document.id, text, firstToken, spans: [], draw };
            latest.set(match.term, sentence);
            term.count++;
            if (term.sample.push(sentence) > 2 * size) term.sample = trimmed(term.sample);
          }
          latest.get(match.term)?.spans.push(match);
        }
      }
    }
  }
  return found.map(({ count, sample, spellings }) => ({
    count,
    spelling: [...spellings].sort((a, b) => b[1] - a[1] || compareText(b[0], a[0]))[0]?.[0],
    examples: (wanted) =>
      trimmed(sample)
        .slice(0, wanted)
        .map((sentence) => exampleFrom(model, sentence)),
  }));
}

function documentsThatMayHold(
  { analyser, text, words }: Model,
  terms: readonly string[],
): Promise<Uint32Array> {
  const sets = terms.flatMap((term) => wordsNeeded(term, analyser.tokens.language) ?? [[]]);
  const numbered = sets.map((set) => set.map((word) => words.keys.indexOf(word)));
  return text.withWords(numbered.filter((set) => !set.includes(-1)));
}

/** It looks back no further than the term's previous match, so that an endless sentence takes linear time. */
function sentenceStart({ flags, starts }: Tokeniser, match: TermMatch, previous?: MatchedSentence): number {
  const known = previous?.spans.at(-1)?.start ?? -1;
  let token = match.firstToken;
  for (; token > 0 && !(flags[token] & SENTENCE_START); token--)
    if (previous && starts[token] <= known) return previous.firstToken;
  return token;
}

/** A heading's capitals are no part of a spelling. */
function spellingOf(tokens: Tokeniser, { start, end, firstToken, endToken }: TermMatch): string {
  // A Chinese term may begin or end inside a token.
  const isWholeTokens = start === tokens.starts[firstToken] && end === tokens.ends[endToken - 1];
  const written = isWholeTokens ? wordsOf(tokens, firstToken, endToken) : tokens.text.slice(start, end);
  return /[A-Z]{6}/.test(written) && !/[a-z]/.test(written) ? written.toLowerCase() : written;
}

function exampleFrom({ analyser }: Model, { document, text, firstToken, spans }: MatchedSentence): Example {
  analyser.tokens.tokenise(text);
  const { sentences } = passageOf(text, analyser.tokens);
  return exampleOf(
    document,
    text,
    sentences.find(({ endToken }) => endToken > firstToken) ?? spans[0],
    spans,
  );
}
