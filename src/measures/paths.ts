/** Measures of how near two concepts are in the dictionary's hierarchy. Each runs from 0, with no common ancestor, to 1. */

import { MedsemError } from "../errors.js";
import {
  ancestorsOf,
  childrenOf,
  HOW_TO_GIVE_PARENTS,
  hasHierarchy,
  stepsBetween,
  stepsFrom,
} from "../model/hierarchy.js";
import type { Model } from "../model/model.js";
import type { ResolvedTerm } from "../model/terms.js";
import type { Measure, PairScore } from "./measure.js";

/** 1 / the number of concepts on the shortest path through a common ancestor. */
export function pathMeasure(model: Model): Measure {
  return hierarchyMeasure("path", model, (a, b) => 1 / (1 + (stepsBetween(model, a, b) ?? Infinity)));
}

/** Wu and Palmer (1994): 2d / (2d + steps), for a common ancestor at depth d. A root has depth 1. */
export function wuPalmerMeasure(model: Model): Measure {
  const { dictionary } = model;
  const depthOf = (concept: number): number => {
    const above = [...stepsFrom(concept, (child) => dictionary.parents(child))];
    return 1 + (above.find(([ancestor]) => dictionary.parents(ancestor).length === 0)?.[1] ?? 0);
  };
  return hierarchyMeasure("wu-palmer", model, (a, b) =>
    bestOfCommonAncestors(model, a, b, (ancestor, steps) => 1 / (1 + steps / (2 * depthOf(ancestor)))),
  );
}

/** Lin (1998): twice the information of a common ancestor, over the sum of the two concepts' own. */
export function linMeasure(model: Model): Measure {
  return hierarchyMeasure("lin", model, (a, b) => {
    const information = model.memo(informationContent);
    const own = information[model.dictionary.byExactId(a)] + information[model.dictionary.byExactId(b)];
    return a === b ? 1 : bestOfCommonAncestors(model, a, b, (ancestor) => (2 * information[ancestor]) / own);
  });
}

/** A term that is no concept, or one with neither parent nor child, has no score. The corpus need not have it. */
function hierarchyMeasure(name: string, model: Model, score: (a: string, b: string) => number): Measure {
  if (!hasHierarchy(model))
    throw new MedsemError("unsupported", `The measure ${name} needs a hierarchy. ${HOW_TO_GIVE_PARENTS}`, {
      file: model.folder,
    });
  const isPlaced = ({ term: { match, id } }: ResolvedTerm): boolean =>
    match === "concept" && (ancestorsOf(model, id).size > 1 || childrenOf(model, id).length > 0);
  return {
    name,
    score: async (pairs): Promise<PairScore[]> =>
      pairs.map(([a, b]) => ({ score: isPlaced(a) && isPlaced(b) ? score(a.term.id, b.term.id) : null })),
  };
}

function bestOfCommonAncestors(
  model: Model,
  a: string,
  b: string,
  score: (ancestor: number, steps: number) => number,
): number {
  const above = ancestorsOf(model, b);
  let best = 0;
  for (const [ancestor, steps] of ancestorsOf(model, a)) {
    const otherSteps = above.get(ancestor);
    if (otherSteps !== undefined) best = Math.max(best, score(ancestor, steps + otherSteps));
  }
  return best;
}

/** −ln of each concept's share of all counts. A concept counts its documents plus one, and so does each under it. */
function informationContent({ dictionary, concepts }: Model): Float64Array {
  const own = new Float64Array(dictionary.size).fill(1);
  const documents = concepts.documents.all();
  for (const [at, id] of concepts.keys.all().entries()) {
    const concept = dictionary.byExactId(id);
    if (concept >= 0) own[concept] += documents[at];
  }
  const counts = new Float64Array(dictionary.size);
  for (const [concept, count] of own.entries())
    for (const ancestor of stepsFrom(concept, (child) => dictionary.parents(child)).keys())
      counts[ancestor] += count;
  const total = own.reduce((sum, count) => sum + count, 0);
  return counts.map((count) => Math.log(total / count));
}
