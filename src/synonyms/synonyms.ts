import type { Warn } from "../errors.js";
import type { Model } from "../model/model.js";
import { withSuggestions } from "../model/suggestions.js";
import { absence, notesOn } from "../model/term-notes.js";
import { resolveTerms, type Term } from "../model/terms.js";
import { wholeNumber } from "../options.js";
import { type Explanation, explain } from "./evidence.js";
import { type Caution, type Ranked, rankSynonyms } from "./rank.js";
import { loadRanker, type OnProgress, type Ranker } from "./ranker.js";

export interface SynonymOptions {
  /** How many to give for each term. 10 by default. */
  top?: number;
  /** Leave out the names that the dictionary has already. */
  newOnly?: boolean;
  /** The first call on a model builds what it needs, which takes longer than indexing did. */
  onProgress?: OnProgress;
  onWarning?: Warn;
}

export interface Synonym extends Explanation {
  /** As the corpus most often writes it. */
  text: string;
  /** From 0 to 1: the estimated chance that a dictionary would list it as the term's name. 1 if the model's does. */
  score: number;
  documents: number;
  /** The dictionary has it for the term's concept. */
  listed: boolean;
  caution?: Caution;
}

export interface TermSynonyms {
  input: string;
  term: Term;
  /** Best first. Empty for a term that the model does not know. */
  synonyms: Synonym[];
}

export interface Synonyms {
  /** The number of the dictionary's concepts that trained the ranker; 0 if the shipped weights were used. */
  trainedOn: number;
  terms: TermSynonyms[];
}

const MOST_SYNONYMS = 100;
/** A candidate below this score is seldom a synonym. */
export const LEAST_LIKELY: number = 0.05;

/**
 * Lists what else the corpus calls each term, with the evidence: other wordings, abbreviations and misspellings.
 *
 * @example
 * const { terms } = await synonyms(model, ["heart attack", "acetaminophen"], { top: 5 });
 * for (const { text, evidence } of terms[0].synonyms) console.log(text, evidence[0].text);
 */
export async function synonyms(
  model: Model,
  inputs: string | readonly string[],
  { top = 10, newOnly = false, onProgress, onWarning }: SynonymOptions = {},
): Promise<Synonyms> {
  wholeNumber("top", top, 1, MOST_SYNONYMS);
  const resolved = await resolveTerms(model, [inputs].flat());
  const ranker = await loadRanker(model, onProgress);
  const terms: TermSynonyms[] = [];
  for (const one of resolved) {
    const term = withSuggestions(model, one.term);
    const isKnown = term.match !== "unknown";
    const ranked = isKnown ? await rankSynonyms(model, ranker, one) : [];
    const chosen = ranked.filter(({ listed }) => !(newOnly && listed)).slice(0, top);
    for (const note of isKnown ? notesOn(term, true) : [absence(term, false)]) onWarning?.(note);
    terms.push({ input: term.input, term, synonyms: await describe(model, ranker, chosen) });
    if (resolved.length > 1) onProgress?.({ stage: "Ranking", done: terms.length / resolved.length });
  }
  return { trainedOn: ranker.trainedOn, terms };
}

async function describe(model: Model, ranker: Ranker, chosen: readonly Ranked[]): Promise<Synonym[]> {
  const { table } = ranker.candidates;
  const explanations = await explain(model, table, chosen);
  // The counts of a sampled corpus are scaled up, but for those of misspellings, which are exact.
  const scale = model.manifest.documents / Math.max(1, table.data.sampleSize);
  return chosen.map(({ phrase, score, documents, listed, caution }, at) => ({
    text: phrase.text,
    score,
    documents: phrase.number < 0 ? documents : Math.round(scale * table.data.documents[phrase.number]),
    listed,
    ...(caution && { caution }),
    ...explanations[at],
  }));
}
