/** Terms that a query's single words would miss: "hepatitis A", ALL as a disease, and COVID19 for COVID-19. */

import type { Model } from "../model/model.js";
import type { Analysis } from "../text/analyser.js";
import { isFunctionWord } from "../text/function-words.js";
import { bm25Of } from "./bm25.js";
import { phraseTerm, type SearchTerm, wordTerm, writtenTerm } from "./terms.js";
import type { WeightedTerm } from "./weights.js";

/** Another spelling is worth this much of the typed one, so that a document with the typed one comes first. */
const OTHER_SPELLING = 0.8;
const JOINS = /^(?:(\p{L}+)(\d+)|(non|anti|pre|post|peri|multi|sub|intra|inter|co|re)(\p{L}{4,}))$/u;

/** Function words that name something here: an acronym, or a letter after a noun. */
export function labelTerms(model: Model, { tokens }: Analysis): SearchTerm[] {
  return tokens.flatMap(({ form, pause }, at) => {
    if (!isFunctionWord(form.word)) return [];
    if (form.acronym) return writtenTerm(model, form.word, form.text) ?? [];
    const isLabel = /^[a-z]$/.test(form.word) && !pause && tokens[at - 1].form.content;
    return (isLabel && phraseTerm(model, [tokens[at - 1].form, form])) || [];
  });
}

/** The typed words that the corpus also writes closed up, or apart. Each comes with the tokens that it stands for. */
export async function otherSpellings(
  model: Model,
  { text, tokens }: Analysis,
): Promise<{ weighted: WeightedTerm; tokens: number[] }[]> {
  const found = tokens.flatMap(({ form, start }, at) => {
    const [, ...halves] = JOINS.exec(form.text.toLowerCase()) ?? [];
    const apart = phraseTerm(model, model.analyser.forms(halves.filter(Boolean).join(" ")));
    const before = tokens[at - 1];
    const mayClose =
      before &&
      (/^[-‐‑]$/.test(text.slice(before.end, start)) || (before.form.acronym && /^\d+$/.test(form.text)));
    const [closed] = mayClose ? model.analyser.forms(before.form.text + form.text) : [];
    const together = closed && closed.word !== before.form.word ? wordTerm(model, closed.word) : undefined;
    return [
      ...(apart ? [{ term: apart, tokens: [at] }] : []),
      ...(together ? [{ term: together, tokens: [at - 1, at] }] : []),
    ];
  });
  const bm25 = await bm25Of(model);
  const frequencies = await bm25.documentsWith(found.map(({ term }) => term));
  return found.flatMap(({ term, tokens: own }, at) => {
    if (frequencies[at] === 0) return [];
    const typed = own.flatMap((token) => wordTerm(model, tokens[token].form.word) ?? []);
    const typedWorth = typed.reduce((sum, { roughDocuments }) => sum + bm25.idf(roughDocuments), 0);
    const weight =
      typed.length < own.length
        ? 1
        : OTHER_SPELLING * Math.min(own.length, typedWorth / bm25.idf(frequencies[at]));
    return { weighted: [term, weight], tokens: own };
  });
}
