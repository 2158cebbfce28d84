/** Proposes patterns for a seed, by either method. */

import { BoundedCache } from "../../bounded-cache.js";
import { MedsemError } from "../../errors.js";
import type { Example } from "../../model/examples.js";
import type { Model } from "../../model/model.js";
import { nearWords } from "../../model/suggestions.js";
import { wholeNumber } from "../../options.js";
import { listed, quoted } from "../../wording.js";
import type { Feedback, Pattern, Proposal, ProposalRequest, Proposer } from "../entry.js";
import { formsOf, isMainWord, LONGEST_PATTERN, parsePattern, patternWord } from "../pattern.js";
import { CodedCorpus } from "./coded-corpus.js";
import { type CorpusMatch, exampleFor, findMatches, usualWording } from "./evidence.js";
import { Cascade } from "./paper/cascade.js";
import { LearnedRanker } from "./patterns/ranker.js";
import type { Ranker, Verdicts } from "./ranker.js";
import { type MethodOptions, resolveMethod } from "./settings.js";

const REMEMBERED_MATCHES = 1_000_000;

export async function createPatternProposer(model: Model, options: MethodOptions = {}): Promise<Proposer> {
  const { method, ...settings } = resolveMethod(options);
  const corpus = await CodedCorpus.open(model);
  const ranker = method === "paper" ? Cascade.open(corpus, settings) : LearnedRanker.open(corpus, settings);
  return new PatternProposer(corpus, await ranker);
}

class PatternProposer implements Proposer {
  readonly #corpus: CodedCorpus;
  readonly #ranker: Ranker;
  readonly #matches = new BoundedCache<string, CorpusMatch[]>(REMEMBERED_MATCHES, ({ length }) => length + 1);

  constructor(corpus: CodedCorpus, ranker: Ranker) {
    this.#corpus = corpus;
    this.#ranker = ranker;
  }

  async parse(text: string, { known = false }: { known?: boolean } = {}): Promise<Pattern> {
    const pattern = parsePattern(text);
    if (known) this.#seedWords(text);
    return pattern;
  }

  async propose({
    seed,
    length = 2,
    rounds,
    category,
    exclude,
    limit,
  }: ProposalRequest): Promise<Proposal[]> {
    const words = this.#seedWords(seed);
    const ranked = await this.#ranker.rank({
      seed: words,
      length: wholeNumber("length", length, 2, LONGEST_PATTERN),
      rounds: rounds.map((round) => this.#verdicts(round)),
      category: this.#verdicts(category),
      exclude: [words, ...this.#numbered([...exclude])],
      limit,
    });
    return ranked.map(({ words, score }) => {
      const key = this.#corpus.keyOf(words);
      const matches = this.#matchesOf(key);
      return {
        ...parsePattern(usualWording(this.#corpus, words, matches).join(" ")),
        score,
        count: matches.length,
      };
    });
  }

  async evidence({ key }: Pattern, examples: number): Promise<{ count: number; examples: Example[] }> {
    const matches = this.#matchesOf(key);
    return {
      count: matches.length,
      examples: matches.slice(0, examples).map((match) => exampleFor(this.#corpus, match)),
    };
  }

  #matchesOf(key: string): CorpusMatch[] {
    return this.#matches.get(key, () => findMatches(this.#corpus, key));
  }

  #seedWords(seed: string): number[] {
    const { model } = this.#corpus;
    const forms = formsOf(seed).filter(({ word }) => isMainWord(word));
    const words = this.#corpus.numbersOf(parsePattern(seed).key);
    if (!words) {
      const lacking = forms.filter(({ word }) => this.#corpus.numberOf(patternWord(word)) < 0);
      const faults = lacking.map(({ text }) => {
        const near = nearWords(model, text);
        const advice = near.length > 0 ? `Did you mean ${listed(near.map(quoted))}?` : "Try another word.";
        return `The corpus lacks ${quoted(text)}. ${advice}`;
      });
      throw new MedsemError("unknown-term", `The seed ${quoted(seed)} cannot be used. ${faults.join(" ")}`);
    }
    const objection = this.#ranker.objection?.(words);
    if (objection)
      throw new MedsemError("bad-input", `The seed ${quoted(seed)} cannot be used. ${objection}`);
    return words;
  }

  #verdicts({ length, accepted, rejected }: Feedback): Verdicts {
    const numbered = (patterns: Pattern[]): number[][] => this.#numbered(patterns.map(({ key }) => key));
    return { length, accepted: numbered(accepted), rejected: numbered(rejected) };
  }

  /** A pattern that was added by hand, or judged on an earlier model, may have a word that this one lacks. */
  #numbered(keys: readonly string[]): number[][] {
    return keys.map((key) => this.#corpus.numbersOf(key)).filter((words) => words !== undefined);
  }
}
