/** The spellings that are worth looking for in the corpus: the seed's other names, narrower terms and related ones. */

import { MedsemError } from "../../../errors.js";
import { admitted, companions } from "../../../measures/shortlist.js";
import { descendantsOf } from "../../../model/hierarchy.js";
import type { Model } from "../../../model/model.js";
import { namesOf } from "../../../model/names.js";
import { type ResolvedTerm, resolveTerms, resolveUnits } from "../../../model/terms.js";
import { type Neighbour, similar } from "../../../queries/similar.js";
import { isFragment, longerForms } from "../../../synonyms/longer-forms.js";
import { rankSynonyms } from "../../../synonyms/rank.js";
import type { Ranker } from "../../../synonyms/ranker.js";
import { uninverted } from "../../../text/concepts/variants.js";
import type { Relation } from "../../entry.js";
import { contentWords, rate, steering, type Verdicts } from "./ranking.js";

export interface CandidateSpelling {
  text: string;
  relation: Relation;
  /** From 0 to 1, for ranking among the candidates of one relation. */
  merit: number;
  /** The key of the concept or phrase that it names; see `unitKey`. */
  source?: string;
}

/** The least score at which another name is offered: for the seed, and for a term that was accepted. */
const LEAST_SCORE = { seed: 0.05, accepted: 0.15 };
const MOST_NARROWER_CONCEPTS = 500;
const SEED_NEIGHBOURS = 150;
const SEED_COMPANIONS = 60;
const ACCEPTED_NEIGHBOURS = 25;

/** In order of precedence: a spelling that comes twice keeps its first relation. */
export async function candidateSpellings(
  model: Model,
  ranker: Ranker,
  verdicts: Verdicts,
): Promise<CandidateSpelling[]> {
  const { seed } = verdicts;
  const seedWords = contentWords(model, seed.term.input);
  const relationOf = ({ term }: ResolvedTerm): Relation =>
    holdsMore(contentWords(model, term.name), seedWords) ? "narrower" : "suggests";
  const candidates = [
    ...listedNames(model, seed, "same", 1),
    ...(await otherNames(model, ranker, seed, "same")),
    ...(await narrowerConcepts(model, seed)).flatMap((concept) =>
      listedNames(model, concept, "narrower", commonness(concept.term.documents)),
    ),
    ...longerForms(model, ranker, seed).map(({ text, documents }): CandidateSpelling => {
      return { text, relation: "narrower", merit: commonness(documents) / 2 };
    }),
  ];
  // What was accepted in one spelling is wanted in its others.
  for (const term of verdicts.accepted.slice(1))
    candidates.push(...listedNames(model, term, relationOf(term), 1));
  for (const term of steering(verdicts).accepted.slice(1))
    candidates.push(...(await otherNames(model, ranker, term, relationOf(term))));
  const related = await relatedTerms(model, verdicts);
  const ratings = await rate(model, related, steering(verdicts));
  for (const [at, term] of related.entries())
    candidates.push(...listedNames(model, term, relationOf(term), ratings[at]));
  // A part of the seed, such as "heart", is no term for it.
  const isPart = (text: string): boolean =>
    contentWords(model, text).every((word) => seedWords.includes(word));
  const { table } = ranker.candidates;
  return candidates.filter(
    ({ text, relation }) => relation === "same" || !(isPart(text) || isFragment(table, table.phraseOf(text))),
  );
}

/** Whether a term has all the words of another, and more. */
export function holdsMore(words: readonly string[], others: readonly string[]): boolean {
  return others.length > 0 && words.length > others.length && others.every((word) => words.includes(word));
}

function commonness(documents: number): number {
  return 1 - 1 / (1 + Math.log1p(documents));
}

function listedNames(
  model: Model,
  { key, term }: ResolvedTerm,
  relation: Relation,
  merit: number,
): CandidateSpelling[] {
  // In running text, "Pain, Chest" is two items of a list.
  const names = (term.match === "concept" ? namesOf(model, term.id) : [term.name]).map(uninverted);
  return names.map((text) => ({ text, relation, merit, source: key }));
}

/** What the synonym ranker finds beyond the dictionary. Initials are offered at any score, since they are quick to judge. */
async function otherNames(
  model: Model,
  ranker: Ranker,
  term: ResolvedTerm,
  relation: Relation,
): Promise<CandidateSpelling[]> {
  const isSeed = relation === "same";
  return (await rankSynonyms(model, ranker, term)).flatMap(
    ({ phrase, score, documents, listed, misspelt, initialsOf, links, caution }) => {
      // Any two letters stand for something.
      const isInitials = initialsOf !== undefined && (isSeed || phrase.text.length > 2);
      const isAttested = documents > 1 || misspelt || links.definition > 0;
      const isLikely = isAttested && score >= LEAST_SCORE[isSeed ? "seed" : "accepted"];
      if (
        listed ||
        !(isLikely || isInitials) ||
        (caution && caution !== "narrower" && caution !== "ambiguous")
      )
        return [];
      return {
        text: phrase.text,
        relation: isSeed && caution === "narrower" ? "narrower" : relation,
        merit: score,
      };
    },
  );
}

/** The corpus's concepts that are under the seed in the hierarchy, or whose name is the seed's with more words. */
async function narrowerConcepts(model: Model, { term }: ResolvedTerm): Promise<ResolvedTerm[]> {
  const { keys, documents } = model.concepts;
  const wanted = [term.input, term.name].map((text) => contentWords(model, text));
  const named = model
    .memo(wordsOfConcepts)
    .flatMap((words, id) => (wanted.some((own) => holdsMore(words, own)) ? id : []));
  const under = term.match === "concept" ? descendantsOf(model, term.id).map((id) => keys.indexOf(id)) : [];
  const ids = [...new Set([...under, ...named])]
    .filter((id) => id >= 0)
    .sort((a, b) => documents.at(b) - documents.at(a) || a - b)
    .slice(0, MOST_NARROWER_CONCEPTS);
  return resolveUnits(
    model,
    ids.map((id) => model.concepts.unit(id)),
  );
}

function wordsOfConcepts(model: Model): string[][] {
  return model.concepts.names.all().map((name) => contentWords(model, name));
}

async function relatedTerms(model: Model, verdicts: Verdicts): Promise<ResolvedTerm[]> {
  const names = new Set<string>();
  for (const { term } of steering(verdicts).accepted) {
    const top = term === verdicts.seed.term ? SEED_NEIGHBOURS : ACCEPTED_NEIGHBOURS;
    for (const { id, name, match, documents } of await neighboursOf(model, term.input, top)) {
      if (match === "concept") names.add(id);
      // A word of one document is only as like the seed as that document is.
      else if (documents > 1) names.add(name);
    }
  }
  const found = [...(await resolveTerms(model, [...names])), ...(await companionsOf(model, verdicts.seed))];
  const seen = new Set([...verdicts.accepted, ...verdicts.rejected].map(({ key }) => key));
  return found.filter(({ key, unit }) => unit && !seen.has(key) && seen.add(key));
}

/** A seed that the corpus lacks has none, but may still have terms under it. */
async function neighboursOf(model: Model, input: string, top: number): Promise<Neighbour[]> {
  try {
    return (await similar(model, input, { top, minDocuments: 1 })).neighbours;
  } catch (error) {
    if (error instanceof MedsemError && error.code === "unknown-term") return [];
    throw error;
  }
}

/** The terms that share documents with the seed most above chance. A sign of it need not be like it. */
async function companionsOf(model: Model, { unit }: ResolvedTerm): Promise<ResolvedTerm[]> {
  if (!unit) return [];
  const { contexts } = model;
  const counts = admitted(contexts, { minDocuments: 2, types: [] });
  const ids = await companions(model, unit, contexts, counts, SEED_COMPANIONS, 1);
  return resolveUnits(
    model,
    ids.map((id) => contexts.unit(id)),
  );
}
