/** Counts and examples of terms, by the rule that `patterns match` uses. */

import { type Example, exampleOf } from "../../../model/examples.js";
import type { Model } from "../../../model/model.js";
import { hashText, mix32 } from "../../../numeric/random.js";
import { parseTerm, TermMatcher } from "../../match/terms.js";
import { scan } from "./scan.js";

interface Place {
  document: number;
  firstToken: number;
  /** The lowest are the sample. */
  draw: number;
}

export interface Census {
  /** Sentences that hold the term. */
  count: number;
  sample: Place[];
}

/** Counts many terms in one pass, and draws up to `size` sentences for each, the same on every run. */
export function takeCensus(model: Model, terms: readonly string[], size: number): Census[] {
  const seeds = terms.map((term) => hashText(parseTerm(term).key));
  const censuses = terms.map((): Census => ({ count: 0, sample: [] }));
  const trim = ({ sample }: Census): void => void sample.sort((a, b) => a.draw - b.draw).splice(size);
  for (const { document, hash, firstToken, matches } of scan(model, terms)) {
    for (const term of new Set(matches.map((found) => found.term))) {
      const census = censuses[term];
      census.count++;
      const draw = mix32(mix32(hash ^ seeds[term]) + firstToken);
      if (census.sample.push({ document, firstToken, draw }) > 2 * size) trim(census);
    }
  }
  censuses.forEach(trim);
  return censuses;
}

export function examplesAt(model: Model, term: string, places: readonly Place[]): Example[] {
  const matcher = new TermMatcher([term]);
  return places.flatMap(({ document, firstToken }) => {
    const stored = model.localCorpus("A term list").document(document);
    const analysis = model.analyser.analyse(stored);
    const sentence = analysis.sentences.find((candidate) => candidate.firstToken === firstToken);
    if (!sentence) return [];
    const tokens = analysis.tokens.slice(firstToken, sentence.endToken);
    return exampleOf(stored.id, stored.text, sentence, matcher.find({ tokens, sentences: [] }));
  });
}
