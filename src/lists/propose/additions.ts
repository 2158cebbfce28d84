/** Counts the documents that a pattern would add to one category's column of the table. */

import { Tokeniser } from "../../text/tokeniser.js";
import type { List, Pattern, Proposal } from "../entry.js";
import { Matcher, type MatcherOptions } from "../match/matcher.js";
import type { CodedCorpus } from "./coded-corpus.js";
import type { CorpusMatch } from "./evidence.js";

/** Of a pattern's documents. A round of common words would otherwise read the whole corpus. */
const MOST_READ = 60;

export class Additions {
  readonly #corpus: CodedCorpus;
  readonly #list: List;
  readonly #options: MatcherOptions;
  readonly #tokeniser: Tokeniser;
  readonly #listed: Matcher;
  readonly #isCounted = new Map<number, boolean>();

  /** The list holds that category alone. */
  constructor(corpus: CodedCorpus, list: List) {
    this.#corpus = corpus;
    this.#list = list;
    this.#options = { ...corpus.model.context, ...list.rules, countsOnly: true };
    this.#tokeniser = new Tokeniser(this.#options.language ?? this.#options.usualLanguage);
    this.#listed = new Matcher(list, this.#options, this.#tokeniser);
  }

  /** A sample is chosen by the hash of each text, and its estimate has two significant digits. */
  async count(
    pattern: Pattern,
    matches: readonly CorpusMatch[],
  ): Promise<Pick<Proposal, "newDocuments" | "estimated">> {
    const { documents, hashes } = this.#corpus;
    const matched = [...new Set(matches.map(({ document }) => document))];
    const read = matched.sort((a, b) => hashes[a] - hashes[b]).slice(0, MOST_READ);
    const added = await this.#countAmong(
      pattern,
      read.map((document) => documents[document]).sort((a, b) => a - b),
    );
    if (read.length === matched.length) return { newDocuments: added };
    const estimate = Math.round((added * matched.length) / read.length);
    return { newDocuments: Number(estimate.toPrecision(2)), estimated: true };
  }

  async #countAmong(pattern: Pattern, numbers: readonly number[]): Promise<number> {
    const category = this.#list.accepted[0]?.category ?? "";
    const alone = { ...this.#list, accepted: [{ ...pattern, category }] };
    const matcher = new Matcher(alone, this.#options, this.#tokeniser);
    const unsettled = numbers.filter((number) => !this.#isCounted.get(number));
    let added = 0;
    for await (const batch of this.#corpus.model.text.scan(unsettled)) {
      for (const document of batch) {
        if (matcher.find(document).categories.length === 0) continue;
        if (!this.#isCounted.has(document.number))
          this.#isCounted.set(document.number, this.#listed.find(document).categories.length > 0);
        if (!this.#isCounted.get(document.number)) added++;
      }
    }
    return added;
  }
}
