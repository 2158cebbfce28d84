/** The phrases that stand for a term when it is compared with others. */

import type { Model } from "../model/model.js";
import type { ResolvedTerm } from "../model/terms.js";
import { uninverted } from "../text/concepts/variants.js";
import type { Phrase } from "./phrase-table.js";
import type { Ranker } from "./ranker.js";

const MOST_NAMES = 3;
const LONGEST_ABBREVIATION = 4;

export interface Names {
  /** The term's number in the dictionary, or -1. */
  concept: number;
  /** What was typed or, for an id, the concept's name. */
  typed: Phrase;
  /** The concept's other names that are phrases of the corpus, commonest first. */
  listed: Phrase[];
  /** The typed name, if the corpus has it, and the commonest listed ones. */
  names: Phrase[];
}

export function namesToAskBy(model: Model, ranker: Ranker, { term }: ResolvedTerm): Names {
  const concept = term.match === "concept" ? model.dictionary.byExactId(term.id) : -1;
  const isId = term.match === "concept" && !model.analyser.lookUp(term.input);
  const { table } = ranker.candidates;
  const typed = table.phraseOf(uninverted(isId ? term.name : term.input.trim()));
  const all = concept < 0 ? [] : listedPhrases(model, ranker, concept);
  // An abbreviation may stand for other things too, whose names it would bring in.
  const spelledOut = all.filter(({ letters }) => letters.length > LONGEST_ABBREVIATION);
  const asked = typed.number >= 0 || spelledOut.length === 0 ? [typed, ...spelledOut] : spelledOut;
  const names = table.distinct(asked).slice(0, MOST_NAMES);
  const listed = table.distinct([typed, ...all]).slice(1);
  return { concept, typed, listed, names };
}

function listedPhrases(
  { dictionary }: Model,
  { candidates: { table, listing } }: Ranker,
  concept: number,
): Phrase[] {
  const numbers = new Set(
    dictionary.synonyms(concept).map((name) => table.numberOf(table.wordsOf(uninverted(name)))),
  );
  for (let at = listing.concepts.indexOf(concept); at >= 0; at = listing.concepts.indexOf(concept, at + 1))
    numbers.add(at);
  const { documents } = table.data;
  return [...numbers]
    .filter((number) => number >= 0)
    .sort((a, b) => documents[b] - documents[a] || a - b)
    .map((number) => table.at(number));
}
