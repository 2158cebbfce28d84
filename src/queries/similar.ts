import { MedsemError } from "../errors.js";
import type { Measure, MeasureOptions, NeighbourFilter, PairScore, TermPair } from "../measures/measure.js";
import { createMeasure } from "../measures/registry.js";
import { countShortlist, defaultMinDocuments } from "../measures/shortlist.js";
import type { Model } from "../model/model.js";
import { withSuggestions } from "../model/suggestions.js";
import { absence, notesOn } from "../model/term-notes.js";
import { type ResolvedTerm, resolveTerms, resolveUnits, type Term } from "../model/terms.js";
import { compareText } from "../numeric/order.js";
import { wholeNumber } from "../options.js";
import { listed, quoted } from "../wording.js";
import { conceptTypes } from "./info.js";

export interface SimilarOptions extends MeasureOptions {
  /** How many neighbours. 10 by default. */
  top?: number;
  /** Only concepts of one of these types. */
  types?: readonly string[];
  /** Only terms in this many documents or more. By default from 1 to 5, growing with the corpus. */
  minDocuments?: number;
}

export interface Neighbour extends PairScore {
  id: string;
  name: string;
  score: number;
  documents: number;
  /** Whether it is a concept of the dictionary, or a word or phrase of the text. */
  match: "concept" | "phrase";
  types: string[];
}

export interface Neighbours {
  measure: string;
  term: Term;
  neighbours: Neighbour[];
}

export interface NeighbourFinder {
  measure: Measure;
  neighboursOf(term: ResolvedTerm): Promise<Neighbour[]>;
}

export const MOST_NEIGHBOURS: number = 10_000;

/**
 * The terms most like this one, best first. Each score is the one that `compare` gives.
 *
 * @example
 * const { neighbours } = await similar(model, "asthma", { types: ["drug"], top: 5 });
 */
export async function similar(
  model: Model,
  input: string,
  options: SimilarOptions = {},
): Promise<Neighbours> {
  const { measure, neighboursOf } = await neighbourFinder(model, options);
  const [resolved] = await resolveTerms(model, [input]);
  const term = withSuggestions(model, resolved.term);
  if (!resolved.unit && (await measure.score([[resolved, resolved]]))[0].score === null) {
    throw new MedsemError("unknown-term", absence(term, false));
  }
  for (const note of notesOn(term, true)) options.onWarning?.(note);
  return { measure: measure.name, term, neighbours: await neighboursOf(resolved) };
}

/** Checks the options and makes the measure once, for any number of terms. */
export async function neighbourFinder(model: Model, options: SimilarOptions): Promise<NeighbourFinder> {
  const top = wholeNumber("top", options.top ?? 10, 1, MOST_NEIGHBOURS);
  const filter = filterOf(model, options);
  const measure = await createMeasure(model, options);
  const neighboursOf = async (resolved: ResolvedTerm): Promise<Neighbour[]> => {
    const units = await (measure.shortlist?.(resolved, filter, top) ??
      countShortlist(model, resolved, filter, top));
    const candidates = await resolveUnits(
      model,
      units.filter(({ key }) => key !== resolved.key),
    );
    const scores = await measure.score(candidates.map((candidate): TermPair => [resolved, candidate]));
    return candidates
      .map((candidate, at) => ({ candidate, scored: scores[at], score: scores[at].score ?? 0 }))
      .filter(({ score, candidate }) => score > 0 && candidate.term.documents >= filter.minDocuments)
      .sort((a, b) => b.score - a.score || compareText(a.candidate.key, b.candidate.key))
      .slice(0, top)
      .map(({ candidate: { term, unit }, scored, score }): Neighbour => {
        const types = unit?.field === "concepts" ? model.concepts.types(unit.ids[0]) : [];
        return {
          id: term.id,
          name: term.name,
          ...scored,
          score,
          documents: term.documents,
          match: term.match as Neighbour["match"],
          types,
        };
      });
  };
  return { measure, neighboursOf };
}

export function filterOf(
  model: Model,
  { types = [], minDocuments = defaultMinDocuments(model) }: SimilarOptions,
): NeighbourFilter {
  const wanted = types.map((type) => type.trim().toLowerCase());
  for (const type of wanted) {
    const known = model.memo(conceptTypes).map(({ name }) => name);
    if (known.some((name) => name.toLowerCase() === type)) continue;
    const advice =
      known.length === 0 ? "Index with a dictionary that has types." : `Use ${listed(known.map(quoted))}.`;
    throw new MedsemError("bad-option", `No concept of this model has the type ${quoted(type)}. ${advice}`);
  }
  return { types: wanted, minDocuments: wholeNumber("minDocuments", minDocuments, 1) };
}
