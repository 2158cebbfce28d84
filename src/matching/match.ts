import type { Documents, InputOptions } from "../indexing/inputs.js";
import { streamDocuments } from "../indexing/stream.js";
import { checkContextOptions } from "../text/context/context.js";
import { quoted } from "../wording.js";
import { type ListOptions, type ListSource, readList } from "./list.js";
import { type DocumentMatches, Matcher, type MatcherOptions } from "./matcher.js";
import { type MatchSummary, Tally } from "./tally.js";

export interface MatchOptions extends ListOptions, MatcherOptions, InputOptions {}

/** One result for every document, in order. Documents are read as the results are taken, and only once. */
export interface Matching extends AsyncIterable<DocumentMatches> {
  /** What each category and each pattern has found in the documents taken so far. */
  summary(): MatchSummary;
}

/**
 * Applies a study's accepted patterns or terms, or a plain list, to documents. Only the subject's own affirmed
 * mentions count, unless the options say otherwise. A table's other columns are all kept, or those of `keepColumns`.
 */
export async function match(
  list: ListSource,
  documents: Documents,
  options: MatchOptions = {},
): Promise<Matching> {
  checkContextOptions(options);
  const matcher = new Matcher(await readList(list, options), options);
  const tally = new Tally(matcher.list);
  async function* results(): AsyncGenerator<DocumentMatches> {
    for await (const document of streamDocuments(documents, { keepAllColumns: true, ...options })) {
      const { result, findings } = matcher.match(document);
      tally.add(result, findings);
      yield result;
    }
    if (matcher.list.kind === "patterns") warnOfNegatedEvents(tally.summary(), options);
  }
  const iterator = results();
  return { [Symbol.asyncIterator]: () => iterator, summary: () => tally.summary() };
}

const ENOUGH_NEGATED = 5;

/** "Afford bills" is mostly written "can't afford my bills", where the negation is the event. */
function warnOfNegatedEvents({ patterns }: MatchSummary, { onWarning }: MatchOptions): void {
  const withNegation = (pattern: string): string => `not ${pattern}`;
  const listed = new Set(patterns.map(({ pattern }) => pattern));
  const found = patterns.find(
    ({ pattern, negated, matches }) =>
      negated >= ENOUGH_NEGATED && negated > matches && !listed.has(withNegation(pattern)),
  );
  if (!found) return;
  onWarning?.(
    `${quoted(found.pattern)} is mostly negated here, and those mentions do not count. If the negation is the event, add the pattern ${quoted(withNegation(found.pattern))}.`,
  );
}
