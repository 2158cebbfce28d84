/** From what a user types to what can be counted. */

import type { PairTerm } from "../formats/records.js";
import { PAUSE } from "../text/boundaries.js";
import { looksLikeId, spellingsOfId } from "../text/concepts/ids.js";
import { isOtherWordInLowerCase, namesNoConcept } from "../text/concepts/word-rules.js";
import { wordForm } from "../text/word-form.js";
import { type Unit, unitKey } from "./counts.js";
import { kindOfKey, textOfKey } from "./keys.js";
import type { Model } from "./model.js";

/** How a term was found: in the dictionary, in the text, only word by word, or not at all. */
export type Match = "concept" | "phrase" | "parts" | "unknown";

export interface Term {
  input: string;
  /** The concept's id, or else the normalised text. */
  id: string;
  name: string;
  match: Match;
  /** The number of documents that hold it. */
  documents: number;
  /** The input is in the dictionary only in another letter case, as "copd" is. */
  caseDiffers?: true;
  /** Other concepts that the input also names. Give an id to choose one. */
  alternatives?: { id: string; name: string }[];
  /** With `parts`: the words that the corpus lacks. */
  missingWords?: string[];
  /** Near spellings, where the input or one of its words is unknown. */
  suggestions?: string[];
}

/** A term with what the measures need to count it. */
export interface ResolvedTerm {
  term: Term;
  /** Equal for two terms exactly when they are the same thing; see `unitKey`. */
  key: string;
  /** Absent when the term is in no document. */
  unit?: Unit;
}

/** Resolves terms in one batch. Of a pair's side, the id is used if the model knows it, and else the term. */
export async function resolveTerms(
  model: Model,
  inputs: readonly (string | PairTerm)[],
): Promise<ResolvedTerm[]> {
  const resolved = inputs.map((input) =>
    typeof input === "string" ? identify(model, input) : identifySide(model, input),
  );
  return countDocuments(model, resolved);
}

/** The terms for units of the vocabulary, such as neighbours. */
export function resolveUnits(model: Model, units: readonly Unit[]): Promise<ResolvedTerm[]> {
  const resolved = units.map((unit): ResolvedTerm => {
    const vocabulary = model[unit.field];
    const phraseName = unit.ids.length > 1 ? model.vectors?.phraseName(unit.key) : undefined;
    const name = phraseName ?? unit.ids.map((id) => vocabulary.names.at(id)).join(" ");
    const match = unit.field === "concepts" ? "concept" : "phrase";
    return { key: unit.key, unit, term: { input: name, id: textOfKey(unit.key), name, match, documents: 0 } };
  });
  return countDocuments(model, resolved);
}

/** The unit with this key, if the corpus has it or, for a phrase, all its words. */
export function unitOfKey(model: Model, key: string): Unit | undefined {
  return kindOfKey(key) === "concept"
    ? model.concepts.unitOf([textOfKey(key)])
    : model.words.unitOf(textOfKey(key).split(" "));
}

async function countDocuments(model: Model, resolved: ResolvedTerm[]): Promise<ResolvedTerm[]> {
  const countable = resolved.filter(({ unit }) => unit !== undefined);
  const frequencies = await model.counts.frequencies(countable.map(({ unit }) => unit as Unit));
  for (const [at, found] of countable.entries()) {
    found.term.documents = frequencies[at];
    if (frequencies[at] === 0) found.unit = undefined;
    else if (found.term.match !== "concept") found.term.match = "phrase";
  }
  return resolved;
}

function identifySide(model: Model, { term, id }: PairTerm): ResolvedTerm {
  const byId = id === undefined ? undefined : identifyById(model, id, term ?? id);
  if (!byId) return identify(model, term ?? id ?? "");
  const { dictionary } = model;
  if (term === undefined || dictionary.size === 0 || dictionary.byExactId(id as string) >= 0) return byId;
  // The id was found only by guessing its source, which is weaker evidence than the term beside it.
  const byTerm = identify(model, term);
  return byTerm.term.match === "unknown" ? byId : byTerm;
}

function identify(model: Model, input: string): ResolvedTerm {
  const text = input.trim();
  if (model.memo(holdsIdsAlone)) return identifyById(model, text, input) ?? unknownId(text, input);
  // A dictionary may number its concepts 1, 2, 3 or name them by a word; its terms then come first.
  return (
    identifyByName(model, text, input) ??
    identifyById(model, text, input) ??
    identifyByLabel(model, text, input) ??
    (isUnknownId(model, text) ? unknownId(text, input) : identifyPhrase(model, text, input))
  );
}

/** Ids are taken verbatim, so none may be found through its letter case or as a word. */
function holdsIdsAlone({ dictionary, manifest: { inputs } }: Model): boolean {
  return dictionary.size === 0 && inputs.length > 0 && inputs.every(({ format }) => format === "ids");
}

/** "mesh:d999999" is no phrase about a mesh, unless the corpus writes its code as a word. */
function isUnknownId({ analyser, words }: Model, text: string): boolean {
  return looksLikeId(text) && analyser.forms(text).some(({ word }) => words.keys.indexOf(word) < 0);
}

function unknownId(id: string, input: string): ResolvedTerm {
  return { key: unitKey("concepts", [id]), term: { input, id, name: id, match: "unknown", documents: 0 } };
}

function identifyById(model: Model, id: string, input: string): ResolvedTerm | undefined {
  const { dictionary, concepts } = model;
  const listed = dictionary.byId(id);
  if (listed >= 0) return conceptTerm(model, dictionary.ids.at(listed), dictionary.name(listed), input);
  const given = spellingsOfId(id)
    .map((key) => concepts.keys.indexOf(key))
    .find((at) => at >= 0);
  return given === undefined
    ? undefined
    : conceptTerm(model, concepts.keys.at(given), concepts.names.at(given), input);
}

function identifyByName(model: Model, text: string, input: string): ResolvedTerm | undefined {
  const { dictionary } = model;
  const meaning = model.analyser.lookUp(text);
  if (!meaning) return undefined;
  const resolved = conceptTerm(
    model,
    dictionary.ids.at(meaning.concept),
    dictionary.name(meaning.concept),
    input,
  );
  // "aids" is taken for AIDS only if the corpus has that disease or lacks the word. "Disease" is counted as a word.
  const isDoubtful = meaning.caseDiffers || (dictionary.isVocabulary && namesNoConcept(wordForm(text)));
  if (isDoubtful && !resolved.unit && identifyPhrase(model, text, input).unit) return undefined;
  if (meaning.caseDiffers) resolved.term.caseDiffers = true;
  if (meaning.rivals.length > 0) {
    resolved.term.alternatives = meaning.rivals.map((rival) => ({
      id: dictionary.ids.at(rival),
      name: dictionary.name(rival),
    }));
  }
  return resolved;
}

/** Text that came already mapped, with no dictionary, knows its concepts by the names that it gave them. */
function identifyByLabel(model: Model, text: string, input: string): ResolvedTerm | undefined {
  if (model.dictionary.size > 0) return undefined;
  const concept = model.memo(conceptsByLabel).get(text.toLowerCase());
  return concept === undefined
    ? undefined
    : conceptTerm(model, model.concepts.keys.at(concept), model.concepts.names.at(concept), input);
}

function conceptsByLabel({ concepts }: Model): Map<string, number> {
  const labels = concepts.names.all().map((name, concept): [string, number] => [name.toLowerCase(), concept]);
  const documents = concepts.documents.all();
  // The last entry for a label stays, so the commonest concept goes last.
  return new Map(labels.sort(([, a], [, b]) => documents[a] - documents[b] || b - a));
}

function conceptTerm(model: Model, id: string, name: string, input: string): ResolvedTerm {
  return {
    key: unitKey("concepts", [id]),
    unit: model.concepts.unitOf([id]),
    term: { input, id, name, match: "concept", documents: 0 },
  };
}

function identifyPhrase(model: Model, text: string, input: string): ResolvedTerm {
  const forms = model.analyser.forms(text);
  const punctuated = model.analyser.tokens.flags
    .subarray(1, Math.max(1, forms.length))
    .some((flags) => flags & PAUSE);
  const words = forms.map(({ word }) => word);
  const unit = model.words.unitOf(words);
  const content = forms.filter((form) => form.content);
  const missingWords = content
    .filter(({ word }) => model.words.keys.indexOf(word) < 0)
    .map((form) => form.text);
  const match = missingWords.length < content.length ? "parts" : "unknown";
  const term: Term = { input, id: words.join(" "), name: text, match, documents: 0 };
  if (forms.length === 1 && isOtherWordInLowerCase(forms[0])) {
    const acronym = forms[0].noun.toUpperCase();
    const key = unitKey("words", [acronym]);
    return { key, unit: unit && { ...unit, key, acronym }, term: { ...term, id: acronym, match: "unknown" } };
  }
  if (match === "parts" && missingWords.length > 0) term.missingWords = missingWords;
  return { key: unitKey("words", words), unit: unit && punctuated ? { ...unit, punctuated } : unit, term };
}
