/** P(w|Q) = α · query + (1 − α) · (γ · paradigmatic + (1 − γ) · syntagmatic), after Symonds et al. (2014). */

import type { Warn } from "../errors.js";
import type { Model } from "../model/model.js";
import { resolveTerms } from "../model/terms.js";
import { fraction, oneOf, wholeNumber } from "../options.js";
import { counted, quoted } from "../wording.js";
import { bm25Of } from "./bm25.js";
import { type FeedbackDocument, readFeedback } from "./feedback.js";
import { adjacentPara, alikeTerms } from "./paradigmatic.js";
import { parseQuery } from "./parse.js";
import { distinctiveTerms, relevanceModel } from "./syntagmatic.js";
import { labelOf, type SearchTerm } from "./terms.js";
import { Weights } from "./weights.js";

export const EXPANSIONS = ["none", "rm3", "te", "paper"] as const;

export type Expansion = (typeof EXPANSIONS)[number];

export interface ExpansionOptions {
  /** `te` is our form of tensor query expansion, and `paper` its authors' own. */
  expand?: Expansion;
  /** How many of the best documents to learn from. 20 by default. */
  feedbackDocuments?: number;
  /** How many terms to take from them, the query's own included. 50 by default. */
  feedbackTerms?: number;
  /** The share of the weight that the query as typed keeps. 0.3 by default. */
  alpha?: number;
  /** The paradigmatic side's share of the rest, for `te` and `paper`. 0.3 by default. */
  gamma?: number;
  /** Added terms to switch off, by id or by name. No other takes their place. */
  without?: readonly string[];
  onWarning?: Warn;
}

export interface QueryTerm {
  /** The concept's id, or else the normalised word. */
  id: string;
  name: string;
  /** Whether it is a concept of the dictionary, or a word of the text. */
  match: "concept" | "phrase";
  /** The weights of a query's terms add up to 1. */
  weight: number;
  /** `query` if it was typed, and else the side that rates it higher. */
  side: "query" | "paradigmatic" | "syntagmatic";
  /** The part of its weight that came from being used like the query's terms. */
  paradigmatic: number;
  /** The part of its weight that came from "goes with". */
  syntagmatic: number;
  documents: number;
  /** Switched off by `without`, and not searched for. */
  off?: true;
}

export interface WeightedQuery {
  query: string;
  expand: Expansion;
  /** The typed terms and then the added ones, each heaviest first. */
  terms: QueryTerm[];
  /** Why nothing was added. */
  note?: string;
}

type Settings = Required<Omit<ExpansionOptions, "without" | "onWarning">>;

interface Sides {
  paradigmatic: Weights;
  syntagmatic: Weights;
}

export const MOST_FEEDBACK = 1000;
const NO_SIDES: Sides = { paradigmatic: new Weights(), syntagmatic: new Weights() };

export function expansionSettings(options: ExpansionOptions): Settings {
  return {
    expand: oneOf("expand", options.expand ?? "none", EXPANSIONS),
    feedbackDocuments: wholeNumber("feedbackDocuments", options.feedbackDocuments ?? 20, 1, MOST_FEEDBACK),
    feedbackTerms: wholeNumber("feedbackTerms", options.feedbackTerms ?? 50, 1, MOST_FEEDBACK),
    alpha: fraction("alpha", options.alpha ?? 0.3),
    gamma: fraction("gamma", options.gamma ?? 0.3),
  };
}

/** A query's weights for ranking, and the same for a reader. */
export async function weighQuery(
  model: Model,
  text: string,
  options: ExpansionOptions,
): Promise<{ weights: Weights; shown: WeightedQuery }> {
  const settings = expansionSettings(options);
  const { expand, alpha } = settings;
  const bm25 = await bm25Of(model);
  const typed = await parseQuery(model, text, options.onWarning);
  const best =
    expand === "none" || alpha === 1 ? [] : (await bm25.rank(typed, settings.feedbackDocuments)).ranking;
  const feedback = await readFeedback(model, best);
  const sides = feedback.length === 0 ? NO_SIDES : await sidesOf(model, typed, feedback, settings);
  const parts = heaviestParts(sides, settings);
  const added = parts.paradigmatic.plus(parts.syntagmatic);
  const all = typed
    .scaledTo(added.size === 0 ? 1 : alpha)
    .plus(added)
    .top();

  const sideOf = sideFinder(typed, parts);
  const frequencies = await bm25.documentsWith(all.terms());
  const terms = [...all].map(
    ([term, weight], at): QueryTerm => ({
      ...labelOf(model, term),
      match: term.field === "concepts" ? "concept" : "phrase",
      weight,
      side: sideOf(term),
      paradigmatic: parts.paradigmatic.of(term),
      syntagmatic: parts.syntagmatic.of(term),
      documents: frequencies[at],
    }),
  );
  await switchOff(model, terms, options);
  const weights = new Weights([...all].filter((_, at) => !terms[at].off));
  terms.sort((a, b) => Number(b.side === "query") - Number(a.side === "query"));
  const grew = expand === "none" || terms.some(({ side }) => side !== "query");
  const note = grew ? undefined : `Nothing was added: ${whyNothing(typed, feedback, sides, settings)}`;
  return { weights, shown: { query: text, expand, terms, ...(note && { note }) } };
}

/** Each side adds up to 1, unless it is empty. */
async function sidesOf(
  model: Model,
  typed: Weights,
  feedback: FeedbackDocument[],
  { expand, feedbackTerms }: Settings,
): Promise<Sides> {
  const candidates =
    expand === "te" ? distinctiveTerms(await bm25Of(model), feedback) : relevanceModel(feedback);
  const syntagmatic = candidates.scaledTo(1);
  if (expand === "rm3") return { ...NO_SIDES, syntagmatic };
  const paradigmatic =
    expand === "te" && model.vectors
      ? await alikeTerms(model, typed, syntagmatic, feedbackTerms)
      : adjacentPara(typed, feedback);
  return { paradigmatic: paradigmatic.scaledTo(1), syntagmatic };
}

/** What each side gives to the heaviest terms of their mix. Together they add up to 1 − α. */
function heaviestParts(sides: Sides, { expand, gamma, alpha, feedbackTerms }: Settings): Sides {
  const paradigmatic = sides.paradigmatic.scaledTo(gamma);
  const syntagmatic = sides.syntagmatic.scaledTo(expand === "rm3" ? 1 : 1 - gamma);
  const kept = paradigmatic.plus(syntagmatic).top(feedbackTerms);
  const scale = (1 - alpha) / kept.sum();
  const partOf = (side: Weights): Weights => kept.map((term) => side.of(term) * scale);
  return { paradigmatic: partOf(paradigmatic), syntagmatic: partOf(syntagmatic) };
}

/** An added term belongs to the side that gives it the larger share of what that side gives to all added terms. */
function sideFinder(typed: Weights, parts: Sides): (term: SearchTerm) => QueryTerm["side"] {
  const [paradigmatic, syntagmatic] = [parts.paradigmatic, parts.syntagmatic].map((part) =>
    part.map((term, weight) => (typed.of(term) > 0 ? 0 : weight)).scaledTo(1),
  );
  return (term): QueryTerm["side"] => {
    if (typed.of(term) > 0) return "query";
    return paradigmatic.of(term) > syntagmatic.of(term) ? "paradigmatic" : "syntagmatic";
  };
}

/** A word and the concept that it names go off together, or the same documents would be found through the other. */
async function switchOff(
  model: Model,
  terms: QueryTerm[],
  { without = [], onWarning }: ExpansionOptions,
): Promise<void> {
  if (without.length === 0) return;
  const added = terms.filter(({ side }) => side !== "query");
  const resolved = await resolveTerms(
    model,
    added.map(({ id, name, match }) => (match === "concept" ? { id } : name)),
  );
  const meanings = new Map(added.map((term, at) => [term, resolved[at].key]));
  for (const label of without) {
    const byId = added.filter(({ id }) => id === label);
    const named =
      byId.length > 0 ? byId : added.filter(({ name }) => name.toLowerCase() === label.trim().toLowerCase());
    if (named.length === 0)
      onWarning?.(`${quoted(label)} is not among the added terms, so it was not switched off.`);
    for (const term of added)
      if (named.some((other) => meanings.get(other) === meanings.get(term))) term.off = true;
  }
}

function whyNothing(typed: Weights, feedback: FeedbackDocument[], sides: Sides, settings: Settings): string {
  if (settings.alpha === 1) return "with an alpha of 1, the query keeps all the weight.";
  const hasNew = (weights: Weights): boolean => [...weights].some(([term]) => typed.of(term) === 0);
  const best = `the ${counted(feedback.length, "best document")}`;
  if (!feedback.some(({ counts }) => hasNew(counts))) return `the query has every content word of ${best}.`;
  if (!hasNew(sides.syntagmatic)) return `${best} share no word but the query's.`;
  if (settings.gamma === 1 && settings.expand !== "rm3" && !hasNew(sides.paradigmatic))
    return `no word of ${best} is used like the query's. Try a lower gamma.`;
  return "the query's own terms outweigh all others. Allow more feedback terms.";
}
