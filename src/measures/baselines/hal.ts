/** The hyperspace analogue to language (Lund and Burgess 1996): a term as the words on its left and on its right. */

import { notesOf } from "../../documents/notes.js";
import type { Document } from "../../formats/records.js";
import { cached } from "../../model/cache.js";
import type { Unit } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import {
  type DocumentTokens,
  type Forms,
  formOf,
  LoadedTokens,
  phraseStarts,
  UNCOUNTED,
  wordsFor,
} from "../../model/tokens.js";
import { IntList } from "../../numeric/int-list.js";
import { SENTENCE_START } from "../../text/boundaries.js";
import type { Measure } from "../measure.js";
import { BY_COSINE, baselineMeasure, requireLocal } from "./baseline.js";

/** In content words, within a sentence. The nearest weighs this much, and the furthest 1. */
const WINDOW = 5;

/** Document d's mentions are `values` from `offsets[d]` to `offsets[d + 1]`: concept, first token, token count. */
interface Mentions {
  offsets: Uint32Array;
  values: Uint32Array;
}

export async function halMeasure(model: Model): Promise<Measure> {
  requireLocal(model, "hal");
  const loaded = await LoadedTokens.load(model.text.scanTokens());
  const mentions = await model.memo(loadMentions);
  const content = model.words.content.all();
  const addWindow = (
    sums: Float64Array,
    { tokens, forms: { words } }: DocumentTokens,
    edge: number,
    step: 1 | -1,
  ): void => {
    const side = step < 0 ? 0 : content.length;
    for (
      let token = edge + step, weight = WINDOW;
      weight > 0 && token >= 0 && token < tokens.length;
      token += step
    ) {
      if (tokens[step < 0 ? token + 1 : token] & SENTENCE_START) return;
      const word = words[formOf(tokens[token])];
      if (content[word] && !(tokens[token] & UNCOUNTED)) sums[side + word] += weight--;
    }
  };
  return baselineMeasure(model, {
    name: "hal",
    size: 2 * content.length,
    addRow(sums, postings, unit): void {
      const words = new Map<Forms, ArrayLike<number>>();
      for (const document of postings.ids) {
        const text = loaded.of(document);
        if (!words.has(text.forms)) words.set(text.forms, wordsFor(text.forms, unit));
        const spans =
          unit.field === "words"
            ? phraseStarts(text.tokens, words.get(text.forms) ?? [], unit).map((start) => [
                start,
                unit.ids.length,
              ])
            : conceptSpans(unit, text, mentions, document);
        for (const [start, length] of spans) {
          addWindow(sums, text, start, -1);
          addWindow(sums, text, start + length - 1, 1);
        }
      }
    },
    ...BY_COSINE,
  });
}

function conceptSpans(
  unit: Unit,
  text: DocumentTokens,
  { offsets, values }: Mentions,
  document: number,
): [start: number, length: number][] {
  const spans: [number, number][] = [];
  for (let at = offsets[document]; at < offsets[document + 1]; at += 3) {
    if (values[at] === unit.ids[0] && !(text.tokens[values[at + 1]] & UNCOUNTED))
      spans.push([values[at + 1], values[at + 2]]);
  }
  return spans;
}

function loadMentions(model: Model): Promise<Mentions> {
  return cached(model, "hal-mentions", () => findMentions(model));
}

/** A model keeps which concepts a document holds but not where, so the text is mapped again. */
async function findMentions({ analyser, concepts, text }: Model): Promise<Mentions> {
  const offsets = new Uint32Array(text.size + 1);
  const values = new IntList();
  const numbers = new Map<number | string, number>();
  /** Returns the note's number of tokens. */
  const addNote = (note: Document, earlierTokens: number): number => {
    analyser.split(note);
    analyser.findMentions(note, (firstToken, length, concept) => {
      const key = typeof concept === "number" ? concept : concept.concept;
      if (!numbers.has(key)) numbers.set(key, concepts.keys.indexOf(analyser.describe(concept).id));
      for (const value of [numbers.get(key) as number, earlierTokens + firstToken, length])
        values.push(value);
    });
    return analyser.tokens.count;
  };
  for await (const documents of concepts.size === 0 ? [] : text.scan()) {
    for (const document of documents) {
      let tokens = 0;
      for (const note of document.notes ? notesOf(document) : [document]) tokens += addNote(note, tokens);
      offsets[document.number + 1] = values.length;
    }
  }
  return { offsets, values: values.view() };
}
