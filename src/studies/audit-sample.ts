/** Draws the documents of an audit. The sample depends on their text and the random seed, never on their order. */

import { topPositions } from "../numeric/order.js";
import { hashText, mix32, sample, seededRandom } from "../numeric/random.js";
import { wholeNumber } from "../options.js";
import type { MatchedCorpus } from "./study-model.js";

export interface AuditOptions {
  /** Matched documents to draw for each category. */
  matched?: number;
  /** Unmatched documents to draw for each category. Recall is only as sure as this is large. */
  unmatched?: number;
  randomSeed?: number;
}

export interface AuditSample {
  /** How many documents each category matched, and how many it did not. */
  strata: { category: string; matched: number; unmatched: number }[];
  /** By category, with matched and unmatched documents shuffled together. A document is given by its number. */
  items: { category: string; matched: boolean; document: number }[];
}

const LARGEST_STRATUM = 5000;

export function resolveAuditOptions(options: AuditOptions): Required<AuditOptions> {
  return {
    matched: wholeNumber("The number of matched documents", options.matched ?? 50, 1, LARGEST_STRATUM),
    unmatched: wholeNumber("The number of unmatched documents", options.unmatched ?? 50, 0, LARGEST_STRATUM),
    randomSeed: wholeNumber("The random seed", options.randomSeed ?? 1, 0),
  };
}

export function drawSample(
  corpus: Pick<MatchedCorpus, "hashes" | "matched">,
  categories: string[],
  options: Required<AuditOptions>,
): AuditSample {
  const tickets = distinctTickets(corpus.hashes);
  const numbers = tickets.map((_, document) => document);
  const drawn = categories.map((category) => {
    const seed = `${options.randomSeed} ${category}`;
    const salt = hashText(seed);
    const [matched, unmatched] = [true, false].map((isMatched) => {
      const pool = numbers.filter(
        (document) => (corpus.matched.get(category)?.has(document) ?? false) === isMatched,
      );
      const size = Math.min(pool.length, isMatched ? options.matched : options.unmatched);
      const chosen = topPositions(
        pool.map((document) => mix32(tickets[document] ^ salt)),
        size,
      );
      return {
        size: pool.length,
        items: Array.from(chosen, (at) => ({ category, matched: isMatched, document: pool[at] })),
      };
    });
    const items = [...matched.items, ...unmatched.items];
    return {
      stratum: { category, matched: matched.size, unmatched: unmatched.size },
      items: sample(items, items.length, seededRandom(seed)),
    };
  });
  return { strata: drawn.map(({ stratum }) => stratum), items: drawn.flatMap(({ items }) => items) };
}

/** Copies of one text get different tickets, or they would be drawn all together or not at all. */
function distinctTickets(hashes: Uint32Array): Uint32Array {
  const order = hashes.map((_, document) => document).sort((a, b) => hashes[a] - hashes[b] || a - b);
  const tickets = new Uint32Array(hashes.length);
  let copy = 0;
  for (const [at, document] of order.entries()) {
    copy = at > 0 && hashes[order[at - 1]] === hashes[document] ? copy + 1 : 0;
    tickets[document] = mix32(hashes[document]) + Math.imul(copy, 0x9e3779b9);
  }
  return tickets;
}
