/** Which of a dictionary's concepts lie under which. Concepts go by id; one that the dictionary lacks has no relatives. */

import { BoundedCache } from "../bounded-cache.js";
import { IntList } from "../numeric/int-list.js";
import { groupPositions } from "../numeric/sparse.js";
import type { Model } from "./model.js";

/** The next step for a user whose model has no hierarchy. */
export const HOW_TO_GIVE_PARENTS: string =
  "Index again with a dictionary that has parents, such as MeSH or an OBO file, or with a table of id and parent: `medsem index --parents FILE`.";

const MOST_REMEMBERED = 20_000;

export function hasHierarchy(model: Model): boolean {
  return model.dictionary.hasHierarchy;
}

export function parentsOf({ dictionary }: Model, id: string): string[] {
  const concept = dictionary.byExactId(id);
  return concept < 0 ? [] : dictionary.parents(concept).map((parent) => dictionary.ids.at(parent));
}

export function childrenOf(model: Model, id: string): string[] {
  const concept = model.dictionary.byExactId(id);
  return concept < 0
    ? []
    : model
        .memo(childFinder)(concept)
        .map((child) => model.dictionary.ids.at(child));
}

/** Everything under a concept, in the corpus or not, the nearest first. */
export function descendantsOf(model: Model, id: string): string[] {
  return [...depthsUnder(model, id).keys()];
}

/** The same, each with the fewest steps down to it. */
export function depthsUnder(model: Model, id: string): Map<string, number> {
  const { dictionary } = model;
  const concept = dictionary.byExactId(id);
  if (concept < 0) return new Map();
  const [, ...under] = stepsFrom(concept, model.memo(childFinder));
  return new Map(under.map(([descendant, steps]) => [dictionary.ids.at(descendant), steps]));
}

/** The fewest steps from one concept up to a common ancestor and down to the other. Undefined if they have none. */
export function stepsBetween(model: Model, a: string, b: string): number | undefined {
  if (!hasHierarchy(model)) return undefined;
  const above = ancestorsOf(model, b);
  let fewest = Infinity;
  for (const [ancestor, steps] of ancestorsOf(model, a))
    fewest = Math.min(fewest, steps + (above.get(ancestor) ?? Infinity));
  return fewest === Infinity ? undefined : fewest;
}

/** The concept and all above it, by number, each with the fewest steps up to it. */
export function ancestorsOf(model: Model, id: string): ReadonlyMap<number, number> {
  const { dictionary } = model;
  return model.memo(knownAncestors).get(id, () => {
    const concept = dictionary.byExactId(id);
    return concept < 0 ? new Map() : stepsFrom(concept, (child) => dictionary.parents(child));
  });
}

function knownAncestors(): BoundedCache<string, ReadonlyMap<number, number>> {
  return new BoundedCache(MOST_REMEMBERED);
}

/** The concepts that `next` leads to, by number, each with the fewest steps to it. The start comes first, at 0. */
export function stepsFrom(start: number, next: (concept: number) => readonly number[]): Map<number, number> {
  const steps = new Map([[start, 0]]);
  for (const [concept, taken] of steps)
    for (const reached of next(concept)) if (!steps.has(reached)) steps.set(reached, taken + 1);
  return steps;
}

function childFinder({ dictionary }: Model): (concept: number) => number[] {
  if (!dictionary.hasHierarchy) return () => [];
  const [children, parents] = [new IntList(), new IntList()];
  for (let concept = 0; concept < dictionary.size; concept++) {
    for (const parent of dictionary.parents(concept)) {
      children.push(concept);
      parents.push(parent);
    }
  }
  const { offsets, positions } = groupPositions(parents.view(), dictionary.size);
  return (concept: number): number[] =>
    Array.from(positions.subarray(offsets[concept], offsets[concept + 1]), (link) => children.values[link]);
}
