/** Spellings that are worth looking for in the corpus. Most are not there. */

import { kindOfKey, textOfKey } from "../../../model/keys.js";
import type { Model } from "../../../model/model.js";
import { nearWords } from "../../../model/suggestions.js";
import { uninverted } from "../../../text/concepts/variants.js";
import { isListed } from "../../../text/lexicon.js";
import type { Relation } from "../../entry.js";
import { spellingsOf } from "../../match/terms.js";

export interface Lead {
  text: string;
  relation: Relation;
  /** The key of the concept or phrase of which it is a written form; see `unitKey`. */
  source: string;
  /** It is only a guess, as initials are. */
  guessed?: boolean;
}

const SHORTEST_MISSPELT = 6;
/** A misspelling is at least this many times rarer than the word. */
const MISSPELLING_RARITY = 5;
const MOST_NARROWER_CONCEPTS = 100;

export function contentWords(text: string): string[] {
  return spellingsOf(text)[0].flatMap(({ form }) => (form.content ? form.word : []));
}

/** A term as it stands, and every name of its concept, if it has one. */
export function namesOf(model: Model, lead: Lead): Lead[] {
  const { dictionary } = model;
  const concept = kindOfKey(lead.source) === "concept" ? dictionary.byExactId(textOfKey(lead.source)) : -1;
  // In running text, "Pain, Chest" is two items of a list.
  const names = [lead.text, ...(concept < 0 ? [] : dictionary.synonyms(concept))].map(uninverted);
  return [...new Set(names)].map((text) => ({ ...lead, text }));
}

/** "HF" for "heart failure", and both "SB" and "SOB" for "shortness of breath". */
export function initialsOf(lead: Lead): Lead[] {
  const [tokens] = spellingsOf(lead.text);
  if (tokens.some(({ pause }, at) => pause && at > 0)) return [];
  return [tokens, tokens.filter(({ form }) => form.content)]
    .map((words) => words.map(({ form }) => form.word[0].toUpperCase()).join(""))
    .filter((initials) => /^[A-Z]{2,5}$/.test(initials))
    .map((text) => ({ ...lead, text, guessed: true }));
}

/** The term with one word replaced by a rare slip of it that is no English word. */
export function misspellingsOf(model: Model, lead: Lead): Lead[] {
  const documentsOf = (word: string): number => {
    const id = model.words.keys.indexOf(contentWords(word)[0] ?? "");
    return id < 0 ? 0 : model.words.documents.at(id);
  };
  return spellingsOf(lead.text)[0]
    .filter(({ form }) => form.text.length >= SHORTEST_MISSPELT)
    .flatMap(({ start, end, form }) =>
      nearWords(model, form.text)
        .filter((slip) => slip[0].toLowerCase() === form.word[0])
        .filter((slip) => !isListed(slip.toLowerCase()) && !model.analyser.lookUp(slip))
        .filter((slip) => documentsOf(slip) * MISSPELLING_RARITY <= documentsOf(form.text))
        .map((slip) => ({
          ...lead,
          text: lead.text.slice(0, start) + slip + lead.text.slice(end),
          guessed: true,
        })),
    );
}

/** The corpus's concepts whose name has all the words of one of these terms, and more. */
export function narrowerConcepts(model: Model, terms: readonly string[]): Lead[] {
  const wanted = terms.map(contentWords).filter((words) => words.length > 0);
  const { names, documents } = model.concepts;
  return model
    .memo(wordsOfConcepts)
    .flatMap((has, id) =>
      wanted.some((words) => has.length > words.length && words.every((word) => has.includes(word)))
        ? id
        : [],
    )
    .sort((a, b) => documents.at(b) - documents.at(a) || a - b)
    .slice(0, MOST_NARROWER_CONCEPTS)
    .map((id) => ({ text: names.at(id), relation: "narrower", source: model.concepts.unit(id).key }));
}

function wordsOfConcepts({ concepts }: Model): string[][] {
  return concepts.names.all().map(contentWords);
}
