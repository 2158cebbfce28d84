/** Counts the documents that a pattern would add to one category's column of the table. */

import type { List, Pattern, Proposal } from "../entry.js";
import { Matcher } from "../match/matcher.js";
import type { CodedCorpus } from "./coded-corpus.js";
import type { CorpusMatch } from "./evidence.js";

/** Of a pattern's documents. A round of common words would otherwise read the whole corpus. */
const MOST_READ = 60;

export class Additions {
  readonly #corpus: CodedCorpus;
  readonly #listed: Matcher;
  readonly #isCounted = new Map<number, boolean>();

  /** The list holds that category alone. */
  constructor(corpus: CodedCorpus, list: List) {
    this.#corpus = corpus;
    this.#listed = new Matcher(list, { ...corpus.model.context, ...list.rules, countsOnly: true });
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
    const { list } = this.#listed;
    const category = list.accepted[0]?.category ?? "";
    const matcher = this.#listed.withList({ ...list, accepted: [{ ...pattern, category }] });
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
