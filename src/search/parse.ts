/** From a typed query to weighted terms. */

import { MedsemError, type Warn } from "../errors.js";
import type { Model } from "../model/model.js";
import { nearWords } from "../model/suggestions.js";
import { resolveTerms } from "../model/terms.js";
import { type Analysis, outermost, type TokenRange } from "../text/analyser.js";
import { isFunctionWord } from "../text/function-words.js";
import { spellsEnglishWord, type WordForm } from "../text/word-form.js";
import { formatCount, listed, quoted } from "../wording.js";
import { bm25Of } from "./bm25.js";
import { labelTerms, otherSpellings } from "./spellings.js";
import { conceptTerm, wordTerm } from "./terms.js";
import { Weights } from "./weights.js";

export const LONGEST_QUERY: number = 20_000;

const LONGEST_LABEL = 5;
const MOST_WORDS_NAMED = 5;

/** A concept, by its position in the vocabulary, and the tokens that name it. */
interface Named extends TokenRange {
  concept: number;
}

/** The query's words and concepts that the corpus has. Their weights add up to 1. */
export async function parseQuery(model: Model, text: string, onWarning?: Warn): Promise<Weights> {
  if (text.length > LONGEST_QUERY) {
    const message = `The query is over the limit of ${formatCount(LONGEST_QUERY)} characters. Shorten it.`;
    throw new MedsemError("over-limit", message);
  }
  const analysis = model.analyser.analyse({ text });
  const { tokens } = analysis;
  if (tokens.length === 0) throw new MedsemError("bad-input", "The query is empty. Type a word or more.");
  const query = new Weights();
  const inConcept = tokens.map(() => false);
  for (const { concept, firstToken, endToken } of outermost(await conceptsNamed(model, analysis))) {
    // A concept weighs as much as its words, so "heart attack" ranks "myocardial infarction" above "panic attack".
    const words = tokens.slice(firstToken, endToken).filter(({ form }) => form.content).length;
    query.add(conceptTerm(model, concept), Math.max(1, words));
    inConcept.fill(true, firstToken, endToken);
  }
  const labels = labelTerms(model, analysis);
  const frequencies = await (await bm25Of(model)).documentsWith(labels);
  for (const [at, label] of labels.entries()) if (frequencies[at] > 0) query.add(label, 1);
  const respelled = new Set<number>();
  for (const { weighted, tokens: own } of await otherSpellings(model, analysis)) {
    query.add(...weighted);
    for (const token of own) respelled.add(token);
  }
  const unknown = new Set<string>();
  for (const [at, { form }] of tokens.entries()) {
    // In a corpus of ids, each id is a word as well as a concept.
    const isId = inConcept[at] && model.concepts.keys.indexOf(form.word) >= 0;
    if (isId || isFunctionWord(form.word)) continue;
    const term = wordTerm(model, form.word);
    if (term) query.add(term, 1);
    else if (!inConcept[at] && !respelled.has(at)) unknown.add(form.text);
  }
  if (query.size === 0) throw new MedsemError("unknown-term", nothingToFind(model, [...unknown]));
  if (unknown.size > 0) onWarning?.(lacking(model, [...unknown]));
  return query.scaledTo(1);
}

async function conceptsNamed(model: Model, analysis: Analysis): Promise<Named[]> {
  const { text, tokens, mentions } = analysis;
  const ranges = rangesToLookUp(model, analysis);
  const resolved = await resolveTerms(
    model,
    ranges.map(({ firstToken, endToken }) => text.slice(tokens[firstToken].start, tokens[endToken - 1].end)),
  );
  return [
    ...mentions.map((mention) => ({ ...mention, concept: model.concepts.keys.indexOf(mention.concept.id) })),
    ...resolved.map(({ unit }, at) => ({
      ...ranges[at],
      concept: unit?.field === "concepts" ? unit.ids[0] : -1,
    })),
  ].filter(({ concept }) => concept >= 0);
}

/** What a typed term may name though running text would not: an id, "copd" in small letters, or a tagger's label. */
function rangesToLookUp({ dictionary, concepts }: Model, { text, tokens }: Analysis): TokenRange[] {
  if (concepts.size === 0) return [];
  const ranges: TokenRange[] = [{ firstToken: 0, endToken: tokens.length }];
  for (const [firstToken, { form, start }] of tokens.entries()) {
    for (
      let endToken = firstToken + 1;
      endToken <= Math.min(firstToken + LONGEST_LABEL, tokens.length);
      endToken++
    ) {
      const likeId = /^[A-Za-z][\w.:]*\d$/.test(text.slice(start, tokens[endToken - 1].end));
      if (dictionary.size === 0 || likeId || (endToken === firstToken + 1 && mayBeAcronym(form)))
        ranges.push({ firstToken, endToken });
    }
  }
  return ranges;
}

function mayBeAcronym(form: WordForm): boolean {
  return form.content && form.text.length > 2 && form.text.length <= 5 && !spellsEnglishWord(form);
}

function nothingToFind(model: Model, unknown: readonly string[]): string {
  return unknown.length === 0
    ? 'The query has only words such as "the", which are not searched. Add a word about the topic.'
    : `The query has no known word. ${lacking(model, unknown)}`;
}

function lacking(model: Model, words: readonly string[]): string {
  const named = words.slice(0, MOST_WORDS_NAMED);
  const more = words.length > named.length ? [`${words.length - named.length} more`] : [];
  const near = named.flatMap((word) => nearWords(model, word).slice(0, 1));
  const offer = near.length > 0 ? ` Did you mean ${listed(near.map(quoted), "and")}?` : "";
  return `The corpus lacks ${listed([...named.map(quoted), ...more], "and")}.${offer}`;
}
