/** Proposes patterns for a seed, by either method. */

import { BoundedCache } from "../../bounded-cache.js";
import { MedsemError } from "../../errors.js";
import type { Example } from "../../model/examples.js";
import type { Model } from "../../model/model.js";
import { nearWords } from "../../model/suggestions.js";
import { listed, quoted } from "../../wording.js";
import type { Feedback, Pattern, Proposal, ProposalRequest, Proposer } from "../entry.js";
import { choicesOf, parsePattern, patternWord, wordsOfKey } from "../pattern.js";
import { Additions } from "./additions.js";
import { CodedCorpus } from "./coded-corpus.js";
import { type CorpusMatch, examplesOf, findMatches } from "./evidence.js";
import { Cascade } from "./paper/cascade.js";
import { LearnedRanker } from "./patterns/ranker.js";
import type { Ranked, Ranker, Verdicts } from "./ranker.js";
import { type MethodOptions, type MethodSettings, resolveLengths, resolveMethod } from "./settings.js";
import { usualWording } from "./wording.js";

const REMEMBERED_MATCHES = 1_000_000;
/** Some ranked sets of words turn out to match nothing, or nothing new, so this many times a round's size are ranked. */
const RESERVE = 6;

/**
 * Opens a model for inducing patterns.
 *
 * @example const proposer = await createPatternProposer(model, { method: "paper" });
 */
export async function createPatternProposer(
  model: Model,
  options: MethodOptions = {},
): Promise<PatternProposer> {
  const settings = resolveMethod(options);
  return new PatternProposer(await CodedCorpus.open(model), settings);
}

export class PatternProposer implements Proposer {
  readonly #corpus: CodedCorpus;
  readonly #settings: MethodSettings;
  readonly #matches = new BoundedCache<string, CorpusMatch[]>(REMEMBERED_MATCHES, ({ length }) => length + 1);
  #ranker: Promise<Ranker> | undefined;

  constructor(corpus: CodedCorpus, settings: MethodSettings) {
    this.#corpus = corpus;
    this.#settings = settings;
  }

  async parse(text: string, { known = false }: { known?: boolean } = {}): Promise<Pattern> {
    if (known) await this.#seedWords(text);
    return parsePattern(text);
  }

  async propose(request: ProposalRequest): Promise<Proposal[]> {
    const { method, minCount } = this.#settings;
    const additions = request.list && new Additions(this.#corpus, request.list);
    const proposals: Proposal[] = [];
    for (const { words, score } of await this.#rank({ ...request, limit: RESERVE * request.limit })) {
      const pattern = usualWording(this.#corpus, words);
      const matches = this.#matchesOf(pattern);
      if (matches.length < minCount) continue;
      const added = await additions?.count(pattern, matches);
      if (added?.newDocuments === 0 && method !== "paper") continue;
      proposals.push({ ...pattern, score, count: matches.length, ...added });
      if (proposals.length === request.limit) break;
    }
    return proposals;
  }

  /** The best sets of words, without the work of finding their matches. A key's words are in no particular order. */
  async rankSets(request: ProposalRequest): Promise<(Pattern & { score: number })[]> {
    return (await this.#rank(request)).map(({ words, score }) => {
      const key = this.#corpus.keyOf(words);
      return { key, words: key.split(" "), score };
    });
  }

  async evidence(pattern: Pattern, examples: number): Promise<{ count: number; examples: Example[] }> {
    const matches = this.#matchesOf(pattern);
    return { count: matches.length, examples: await examplesOf(this.#corpus, pattern, matches, examples) };
  }

  async #rank({
    seed,
    length = 2,
    rounds,
    category,
    list,
    exclude,
    limit,
  }: ProposalRequest): Promise<Ranked[]> {
    const words = await this.#seedWords(seed);
    return (await this.#openRanker()).rank({
      seed: words,
      length: resolveLengths(this.#settings.method, [length])[0],
      rounds: rounds.map((round) => this.#verdicts(round)),
      category: this.#verdicts(category),
      listed: this.#numbered(list?.accepted.map(({ key }) => key) ?? []),
      exclude: [words, ...this.#numbered([...exclude])],
      limit,
    });
  }

  #openRanker(): Promise<Ranker> {
    const method = this.#settings.method === "paper" ? Cascade : LearnedRanker;
    this.#ranker ??= method.open(this.#corpus, this.#settings);
    return this.#ranker;
  }

  #matchesOf(pattern: Pattern): CorpusMatch[] {
    return this.#matches.get(pattern.words.join(" "), () => findMatches(this.#corpus, [pattern]));
  }

  async #seedWords(seed: string): Promise<number[]> {
    const { key, words: typed } = parsePattern(seed);
    const words = this.#corpus.numbersOf(key);
    if (!words) {
      const lacking = wordsOfKey(key).filter((word) => this.#corpus.numberOf(word) < 0);
      const faults = lacking.map((lacked) => {
        const text =
          typed.flatMap((place) => choicesOf(place)).find(({ word }) => patternWord(word) === lacked)?.text ??
          lacked;
        const near = nearWords(this.#corpus.model, text);
        const advice = near.length > 0 ? `Did you mean ${listed(near.map(quoted))}?` : "Try another word.";
        return `The corpus lacks ${quoted(text)}. ${advice}`;
      });
      throw new MedsemError("unknown-term", `The seed ${quoted(seed)} cannot be used. ${faults.join(" ")}`);
    }
    const objection = this.#settings.method === "paper" && (await this.#openRanker()).objection?.(words);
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
