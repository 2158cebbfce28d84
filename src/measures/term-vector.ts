import type { Model } from "../model/model.js";
import { resolveTerms, type Term } from "../model/terms.js";
import { requireVectors, termVectors } from "./vectors/term-vectors.js";

export interface TermVector {
  term: Term;
  /** Of length 1, so the dot product of two is their cosine. Null if the corpus says nothing about the term. */
  vector: Float32Array | null;
}

/**
 * The document vector of a concept, a word or any phrase: the one that `export` writes.
 *
 * @example
 * const { vector } = await termVector(model, "tight wheezing chest");
 */
export async function termVector(model: Model, input: string): Promise<TermVector> {
  requireVectors(model, "termVector");
  const [resolved] = await resolveTerms(model, [input]);
  const [vector] = await termVectors(model, [resolved]);
  return { term: resolved.term, vector: vector?.slice(0, model.manifest.vectors?.dimensions) ?? null };
}
