import type { Documents, InputOptions } from "../../documents/inputs.js";
import { streamDocuments } from "../../documents/stream.js";
import { checkContextOptions } from "../../text/context/context.js";
import { counted, quoted } from "../../wording.js";
import type { List } from "../entry.js";
import { isStudy, type ListOptions, type ListSource, readList } from "../list.js";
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
    if (!isStudy(list)) warnOfUnfound(tally.summary(), matcher.list, options);
    if (matcher.list.kind === "patterns") warnOfNegatedEvents(tally.summary(), options);
  }
  const iterator = results();
  return { [Symbol.asyncIterator]: () => iterator, summary: () => tally.summary() };
}

/** In fewer documents, it is no surprise that an entry is missing. */
const ENOUGH_DOCUMENTS = 100;

/** A typed list has no evidence behind it, so a zero may be a slip. */
function warnOfUnfound({ documents, patterns }: MatchSummary, { kind }: List, options: MatchOptions): void {
  const unfound = patterns.filter(
    (found) => found.matches + found.negated + found.hypothetical + found.other === 0,
  );
  if (unfound.length === 0 || documents < ENOUGH_DOCUMENTS) return;
  const mayBeEvents =
    kind === "terms" && !options.kind && unfound.some(({ pattern }) => pattern.includes(" "));
  const reading = mayBeEvents
    ? ' The list was read as terms; to find "lost job" in "lost my job", use --kind patterns.'
    : "";
  options.onWarning?.(
    `No document mentions ${unfound.length} of the list's ${counted(patterns.length, "entry", "entries")}, such as ${quoted(unfound[0].pattern)}. Check the spelling.${reading}`,
  );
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
    `${quoted(found.pattern)} is negated here more often than it counts. If the negation is the event, add the pattern ${quoted(withNegation(found.pattern))}.`,
  );
}
