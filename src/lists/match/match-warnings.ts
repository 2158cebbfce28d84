/** Warnings about a list: what the totals of a run say of it, and options that overrule it. */

import { counted, listed, quoted } from "../../wording.js";
import type { List } from "../entry.js";
import type { ListOptions } from "../list.js";
import type { MatcherOptions } from "./matcher.js";
import type { MatchSummary } from "./tally.js";

/** In fewer documents, it is no surprise that an entry is missing. */
const ENOUGH_DOCUMENTS = 100;
/** A longer list names rare wordings on purpose, so only a category that finds nothing is a surprise. */
const SHORT_LIST = 50;

/** A typed list has no evidence behind it, so an entry that is never found may be misspelt. */
export function warnOfUnfound(
  { documents, patterns }: MatchSummary,
  { kind }: List,
  options: ListOptions,
): void {
  const isMentioned = (found: MatchSummary["patterns"][number]): boolean =>
    found.matches + found.negated + found.hypothetical + found.other + found.otherStatus > 0;
  const unfound = patterns.filter((found) => !isMentioned(found));
  const mentioned = new Set(patterns.filter(isMentioned).map(({ category }) => category));
  const suspect = unfound.find(({ category }) => patterns.length <= SHORT_LIST || !mentioned.has(category));
  if (!suspect || documents < ENOUGH_DOCUMENTS) return;
  const mayBeEvents =
    kind === "terms" && !options.kind && unfound.some(({ pattern }) => pattern.includes(" "));
  const reading = mayBeEvents
    ? ' The list was read as terms; to find "lost job" in "lost my job", use --kind patterns.'
    : "";
  options.onWarning?.(
    `No document mentions ${unfound.length} of the list's ${counted(patterns.length, "entry", "entries")}, such as ${quoted(suspect.pattern)}. Check the spelling.${reading}`,
  );
}

const ENOUGH_NEGATED = 5;

/** "Afford bills" is mostly written "can't afford my bills", where the negation is the event. */
export function warnOfNegatedEvents({ patterns }: MatchSummary, { onWarning }: ListOptions): void {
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

/** A study's audit measures the table that its own settings make. */
export function warnOfOverruled({ rules }: List, options: ListOptions & MatcherOptions): void {
  if (!rules) return;
  const asSet = (value: unknown): string => String([value ?? []].flat().sort());
  const changed = [
    ...(["subject", "language", "status"] as const).filter(
      (name) => options[name] !== undefined && asSet(options[name]) !== asSet(rules[name]),
    ),
    ...(options.cues?.length ? ["cues"] : []),
    ...(options.countOthers?.length ? ["count-others"] : []),
  ];
  if (changed.length === 0) return;
  options.onWarning?.(
    `With ${listed(
      changed.map((name) => `--${name}`),
      "and",
    )}, this is not the table that the study's audit measures. \`medsem patterns configure\` stores such a setting in the study.`,
  );
}
