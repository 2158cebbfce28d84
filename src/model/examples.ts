/** Sentences that show a term in use. */

import { notesOf } from "../documents/notes.js";
import type { Document } from "../formats/records.js";
import type { Analysis, Sentence, Span, TokenRange } from "../text/analyser.js";
import { PAUSE, SENTENCE_START } from "../text/boundaries.js";
import type { Unit } from "./counts.js";
import { textOfKey } from "./keys.js";
import type { Model } from "./model.js";
import { bareForm, phraseStarts, TOKEN_FLAG_BITS, UNCOUNTED } from "./tokens.js";

/** A sentence of the corpus, with the words that matched. */
export interface Example {
  document: string;
  sentence: string;
  /** Start and end of each matched stretch, in UTF-16 units of `sentence`. */
  highlights: [start: number, end: number][];
}

const LONGEST_EXAMPLE = 400;
/** Documents read for each example of a pair, in search of a sentence that has both terms. */
const TRIES_FOR_A_PAIR = 6;

/**
 * Up to `limit` sentences from documents that hold all the units; those with all of them in one sentence first.
 * They show only mentions that the model counts.
 */
export async function findExamples(model: Model, units: readonly Unit[], limit: number): Promise<Example[]> {
  const documents = await model.counts.documents(units, units.length > 1 ? limit * TRIES_FOR_A_PAIR : limit);
  const negation = model.manifest.settings.skipNegated
    ? await import("../text/context/negated-tokens.js")
    : undefined;
  const { analyser } = model;
  const bestIn = (id: string, note: Document): { held: number; example: Example }[] => {
    analyser.split(note);
    const negated = note.verbatim
      ? undefined
      : negation?.negatedTokens(note.text, analyser.tokens, model.context);
    const analysis = analyser.analyse(note);
    const best = fullestSentence(
      analysis,
      units.map((unit) => occurrences(analysis, unit, negated)),
    );
    return best ? [{ held: best.held, example: exampleOf(id, note.text, best.sentence, best.spans) }] : [];
  };
  const mostHeld = <T extends { held: number }>(found: T[], count: number): T[] =>
    found.sort((a, b) => b.held - a.held).slice(0, count);
  const found = documents.flatMap((document) => {
    const notes = document.notes ? notesOf(document) : [document];
    return mostHeld(
      notes.flatMap((note) => bestIn(document.id, note)),
      1,
    );
  });
  return mostHeld(found, limit).map(({ example }) => example);
}

/** Where an analysed text has a unit. `leftOut` has 1 for each token at which none may start. */
export function occurrences(
  { tokens, sentences, mentions }: Analysis,
  { key, field, punctuated, acronym }: Unit,
  leftOut?: Uint8Array,
): (Span & TokenRange)[] {
  if (field === "concepts")
    return mentions.filter(
      ({ concept, firstToken }) => concept.id === textOfKey(key) && !leftOut?.[firstToken],
    );
  const phrase = textOfKey(key).split(" ");
  const ids = phrase.map((word) => phrase.indexOf(word));
  // Each token is its own form, and words are numbered by their place in the phrase.
  const words = tokens.map(({ form }) =>
    acronym === undefined ? phrase.indexOf(form.word) : bareForm(form.text) === acronym ? 0 : -1,
  );
  const packed = Uint32Array.from(
    tokens,
    ({ pause }, at) => (at << TOKEN_FLAG_BITS) | (pause ? PAUSE : 0) | (leftOut?.[at] ? UNCOUNTED : 0),
  );
  for (const { firstToken } of sentences) packed[firstToken] |= SENTENCE_START;
  return phraseStarts(packed, words, { ids, punctuated }).map((firstToken) => {
    const endToken = firstToken + ids.length;
    return { start: tokens[firstToken].start, end: tokens[endToken - 1].end, firstToken, endToken };
  });
}

/** A sentence with its highlights, cut around the first of them if it is very long. */
export function exampleOf(document: string, text: string, sentence: Span, spans: readonly Span[]): Example {
  const sorted = spans.toSorted((a, b) => a.start - b.start || b.end - a.end);
  const earliest = Math.min((sorted[0]?.start ?? 0) - LONGEST_EXAMPLE / 3, sentence.end - LONGEST_EXAMPLE);
  const start = earliest > sentence.start ? wordEdge(text, Math.floor(earliest)) : sentence.start;
  const end = start + LONGEST_EXAMPLE < sentence.end ? wordEdge(text, start + LONGEST_EXAMPLE) : sentence.end;
  const lead = start > sentence.start ? "…" : "";
  const highlights: Example["highlights"] = [];
  for (const span of sorted.filter((inside) => inside.start < end)) {
    const [from, to] = [span.start, Math.min(span.end, end)].map((at) => at - start + lead.length);
    const last = highlights.at(-1);
    if (last && from < last[1]) last[1] = Math.max(last[1], to);
    else highlights.push([from, to]);
  }
  return { document, sentence: lead + text.slice(start, end) + (end < sentence.end ? "…" : ""), highlights };
}

/** The example's sentence on one line, with the words that matched in brackets. */
export function markExample({ sentence, highlights }: Example): string {
  return highlights
    .toSorted((a, b) => b[0] - a[0])
    .reduce(
      (text, [start, end]) => `${text.slice(0, start)}[${text.slice(start, end)}]${text.slice(end)}`,
      sentence,
    )
    .replace(/\s+/g, " ");
}

/** The next space, if one is near. */
function wordEdge(text: string, at: number): number {
  return at + Math.max(0, text.slice(at, at + 30).indexOf(" "));
}

function fullestSentence(
  { sentences }: Analysis,
  spansByUnit: readonly Span[][],
): { sentence: Sentence; spans: Span[]; held: number } | undefined {
  let best: ReturnType<typeof fullestSentence>;
  const cursors = spansByUnit.map(() => 0);
  for (const sentence of sentences) {
    const inside = spansByUnit.map((spans, unit) => {
      const first = cursors[unit];
      while (spans[cursors[unit]]?.start < sentence.end) cursors[unit]++;
      return spans.slice(first, cursors[unit]);
    });
    const held = inside.filter((spans) => spans.length > 0).length;
    if (held > (best?.held ?? 0)) best = { sentence, spans: inside.flat(), held };
  }
  return best;
}
