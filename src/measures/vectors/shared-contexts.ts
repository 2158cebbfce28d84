/** The evidence behind a cosine: the contexts in which both terms are furthest above chance. */

import { stemKey, textOfKey } from "../../model/keys.js";
import type { Model } from "../../model/model.js";
import type { ResolvedTerm } from "../../model/terms.js";
import { topPositions } from "../../numeric/order.js";
import type { SharedContext, TermPair } from "../measure.js";
import { contextSpace } from "./context-space.js";
import { stemsOfKey } from "./fragments.js";
import { partsOf } from "./parts.js";
import { countedPart, requireVectors } from "./term-vectors.js";

/** A term in no document is shown by its weightiest parts. */
const MOST_PARTS = 8;

export async function sharedContexts(model: Model, pair: TermPair, limit: number): Promise<SharedContext[]> {
  const { contextKeys, contextNames } = requireVectors(model, "This");
  const [a, b] = [await contextWeights(model, pair[0]), await contextWeights(model, pair[1])];
  const products = a.map((weight, context) => weight * b[context]);
  const total = products.reduce((sum, product) => sum + product, 0);
  // That a term is its own context tells the reader nothing.
  const own = new Set(
    pair.flatMap(({ key, term }) => [
      key,
      ...stemsOfKey(model, key, term.name)
        .split(" ")
        .map((stem) => stemKey(stem)),
    ]),
  );
  return topPositions(products, limit + own.size, 0)
    .filter((context) => !own.has(contextKeys.at(context)))
    .slice(0, limit)
    .map((context) => ({
      id: textOfKey(contextKeys.at(context)),
      name: contextNames.at(context),
      weight: products[context] / total,
    }));
}

async function contextWeights(model: Model, { key, unit, term }: ResolvedTerm): Promise<Float64Array> {
  const parts =
    unit || term.match === "unknown"
      ? []
      : partsOf(model, key, term.name)
          .toSorted((a, b) => b.weight - a.weight)
          .slice(0, MOST_PARTS);
  const units = unit ? [{ unit, documents: term.documents }] : parts.map((part) => countedPart(model, part));
  const weights = new Float64Array(requireVectors(model, "This").contextKeys.length);
  for (const [at, { ids, values }] of (await model.memo(contextSpace).rows(units)).entries()) {
    for (const [cell, context] of ids.entries()) weights[context] += (parts[at]?.weight ?? 1) * values[cell];
  }
  return weights;
}
