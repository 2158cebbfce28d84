/** The best documents of a first search, read back from the index as terms. */

import type { Model } from "../model/model.js";
import { formOf, LoadedTokens, UNCOUNTED } from "../model/tokens.js";
import type { Ranked } from "./bm25.js";
import { conceptTerm, type SearchTerm, wordTerm } from "./terms.js";
import { Weights } from "./weights.js";

export interface FeedbackDocument extends Ranked {
  /** Its content words in order or, in a corpus of ids, its concepts. */
  sequence: SearchTerm[];
  /** How often it has each content word and each concept. */
  counts: Weights;
}

export async function readFeedback(model: Model, best: readonly Ranked[]): Promise<FeedbackDocument[]> {
  if (best.length === 0) return [];
  const numbers = Uint32Array.from(best, ({ document }) => document);
  const loaded = await LoadedTokens.load(model.text.scanTokens(numbers.toSorted()));
  const [documents, concepts] = [await model.text.read(numbers), await model.text.concepts(numbers)];
  return best.map((ranked, at) => {
    const { tokens, forms } = loaded.of(ranked.document);
    const termOf = documents[at].verbatim ? idTerm : wordTerm;
    const sequence: SearchTerm[] = [];
    for (const token of tokens) {
      const word = forms.words[formOf(token)];
      const term =
        !(token & UNCOUNTED) && model.words.content.at(word) && termOf(model, model.words.keys.at(word));
      if (term) sequence.push(term);
    }
    const counts = new Weights(sequence.map((term) => [term, 1]));
    for (const [place, concept] of concepts[at].ids.entries()) {
      const term = conceptTerm(model, concept);
      if (counts.of(term) === 0) counts.add(term, concepts[at].values[place]);
    }
    return { ...ranked, sequence, counts };
  });
}

function idTerm(model: Model, id: string): SearchTerm | undefined {
  const listed = model.dictionary.byId(id);
  const concept = model.concepts.keys.indexOf(listed < 0 ? id : model.dictionary.ids.at(listed));
  return concept < 0 ? undefined : conceptTerm(model, concept);
}
