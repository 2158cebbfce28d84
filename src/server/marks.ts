/** What the page marks in a text: concepts, chosen terms and a list's matches, each with its context and cue. */

import { notesOf } from "../documents/notes.js";
import type { Warn } from "../errors.js";
import type { Document } from "../formats/records.js";
import type { List } from "../lists/entry.js";
import { rulesOf } from "../lists/match/match.js";
import { Matcher, type MatcherOptions } from "../lists/match/matcher.js";
import type { WindowOptions } from "../lists/match/window.js";
import type { StoredDocument } from "../model/counts.js";
import { occurrences } from "../model/examples.js";
import type { Model } from "../model/model.js";
import { resolveTerms } from "../model/terms.js";
import { annotate } from "../queries/annotate.js";
import { readsContext } from "../search/snippet.js";
import { type Span, tokensIn } from "../text/analyser.js";
import { type ContextOptions, ContextReader, type MentionContext } from "../text/context/context.js";
import { NO_LANGUAGE, STATUSES, withLanguage } from "../text/context/options.js";

export interface Mark extends Span, Omit<MentionContext, "section"> {
  kind: "term" | "match";
  /** The concept's name, the term, or the match's category. */
  name: string;
  /** The concept's id and types, or the entry of the list. */
  detail: string;
  /** Why the words were taken for this, where that is not plain from them. */
  reason?: string;
  /** For a match: whether the table counts it. */
  counts?: boolean;
  /** Where the cue stands. */
  cueAt?: Span;
}

/** A cue that is further from its mention than this many characters is named, but not marked. */
const CUE_DISTANCE = 1000;

export function conceptMarks(
  model: Model,
  text: string,
  options: ContextOptions & { onWarning?: Warn },
): Mark[] {
  if (model.dictionary.size === 0) return [];
  return annotate(model, text, options).map(({ concept, ...mention }) =>
    markOf(text, 0, mention, "term", concept.name, [concept.id, ...concept.types].join(", ")),
  );
}

export async function termMarks(
  model: Model,
  document: StoredDocument,
  terms: readonly string[],
): Promise<Mark[]> {
  const resolved = await resolveTerms(model, terms);
  const options = readsContext(model) ? { ...model.context, all: true } : { language: NO_LANGUAGE };
  const marks = notesOf(document).flatMap((note) => {
    const analysis = model.analyser.analyse(document.notes ? { text: note.text } : document);
    const reader = new ContextReader(analysis, options);
    return resolved.flatMap(({ term, unit }) =>
      (unit ? occurrences(analysis, unit) : []).map((found) =>
        markOf(note.text, note.start, { ...found, ...reader.read(tokensIn(found)) }, "term", term.name, ""),
      ),
    );
  });
  return outermost(marks);
}

/** A matcher with the rules that `match` would use. `sample` is what tells the language, if the model's is not known. */
export function matcherFor(
  list: List,
  model: Model,
  options: MatcherOptions,
  sample: readonly string[],
): Matcher {
  const merged = { ...rulesOf(list, model, options), usualLanguage: model.context.usualLanguage };
  return new Matcher(list, withLanguage(merged, sample));
}

export interface MarkOptions
  extends Pick<MatcherOptions, "subject" | "language" | "status">,
    Pick<WindowOptions, "from" | "to"> {}

/** The matches that the table counts, and those that their context, status or date rules out. */
export function listMarks(
  list: List,
  model: Model,
  document: Document,
  { from, to, ...options }: MarkOptions,
): Mark[] {
  // A stored document is read in its model's language, as in the table.
  const sample = document.id !== undefined && readsContext(model) ? [] : [document.text];
  const counting = matcherFor(list, model, options, sample);
  const every = matcherFor(list, model, { ...options, all: true, status: STATUSES }, sample);
  return notesOf(document).flatMap(({ id, text, start: offset, date }) => {
    const find = (matcher: Matcher): Mark[] =>
      matcher.find({ id, text }).matches.map((match) => ({
        ...markOf(text, offset, match, "match", match.category, match.pattern),
        counts: matcher === counting,
      }));
    const inPeriod = date === undefined ? !from && !to : date >= (from ?? date) && date <= (to ?? date);
    const counted = inPeriod ? find(counting) : [];
    const isCounted = ({ name, start, end }: Mark): boolean =>
      counted.some((other) => other.name === name && other.start < end && start < other.end);
    return [...counted, ...find(every).filter((mark) => !isCounted(mark))];
  });
}

/** Leaves out each mark that lies within another, as "heart" does in "heart attack". */
function outermost(marks: readonly Mark[]): Mark[] {
  let reached = 0;
  return marks
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ end }) => {
      const isOutermost = end > reached;
      reached = Math.max(reached, end);
      return isOutermost;
    });
}

/** `text` is a note, which begins at `offset` in its document. */
function markOf(
  text: string,
  offset: number,
  mention: Span & MentionContext & Pick<Mark, "reason">,
  kind: Mark["kind"],
  name: string,
  detail: string,
): Mark {
  const moved = ({ start, end }: Span): Span => ({ start: offset + start, end: offset + end });
  const { context, status, cue, reason } = mention;
  const cueAt = cue ? findCue(text, mention, cue) : undefined;
  return {
    ...moved(mention),
    kind,
    name,
    detail,
    context,
    status,
    cue,
    reason,
    cueAt: cueAt && moved(cueAt),
  };
}

/** The nearest place where a mention's cue stands as whole words. */
export function findCue(text: string, mention: Span, cue: string): Span | undefined {
  const words = cue.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const edge = (character = ""): boolean => /\p{Script=Latin}/u.test(character);
  const pattern = `${edge(cue[0]) ? "(?<!\\p{L})" : ""}${words}${edge(cue.at(-1)) ? "(?!\\p{L})" : ""}`;
  const from = Math.max(0, mention.start - CUE_DISTANCE);
  const distance = ({ start, end }: Span): number => {
    const between = start < mention.start ? text.slice(end, mention.start) : text.slice(mention.end, start);
    // A cue in the mention's own sentence comes before a nearer one in another.
    return between.length + (/[.!?]\s|。/.test(between) ? CUE_DISTANCE : 0);
  };
  return [...text.slice(from, mention.end + CUE_DISTANCE).matchAll(new RegExp(pattern, "gu"))]
    .map(({ index, 0: found }) => ({ start: from + index, end: from + index + found.length }))
    .sort((a, b) => distance(a) - distance(b))[0];
}
