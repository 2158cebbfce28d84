import { MedsemError } from "../errors.js";
import type { ReadOptions } from "../formats/input/bad-records.js";
import { type PairOptions, readPairs } from "../formats/pairs.js";
import type { Pair, PairTerm } from "../formats/records.js";
import type { MeasureOptions, PairScore, TermPair } from "../measures/measure.js";
import { createMeasure } from "../measures/registry.js";
import type { Model } from "../model/model.js";
import { resolveTerms, type Term } from "../model/terms.js";
import { counted, quoted } from "../wording.js";
import { type ScoreStatus, statusOf } from "./compare.js";

/** A pair that a program passes in. Of a side with both, the id is used if the model knows it, and else the term. */
export interface GivenPair {
  a: string | PairTerm;
  b: string | PairTerm;
  rating?: number;
}

/** The path of a file of pairs, or the pairs themselves. */
export type Pairs = string | readonly GivenPair[];

export interface ScoreOptions extends MeasureOptions, ReadOptions {}

export interface ScoredPair extends PairScore {
  a: Term;
  b: Term;
  status: ScoreStatus;
}

export interface Scores {
  measure: string;
  pairs: ScoredPair[];
}

/** Scores many pairs, in their order. */
export async function score(model: Model, pairs: Pairs, options: ScoreOptions = {}): Promise<Scores> {
  const measure = await createMeasure(model, options);
  const resolved = await resolvePairs(model, await loadPairs(pairs, options));
  const scored = (await measure.score(resolved)).map((result, at): ScoredPair => {
    const [a, b] = resolved[at].map(({ term }) => term);
    return { a, b, ...result, status: statusOf(result.score, a, b) };
  });
  const note = unscoredNote(
    resolved,
    scored.map((pair) => pair.score),
  );
  if (note) options.onWarning?.(note);
  return { measure: measure.name, pairs: scored };
}

export function unscoredNote(
  pairs: readonly TermPair[],
  scores: readonly (number | null)[],
): string | undefined {
  const unscored = pairs.filter((_, at) => scores[at] === null);
  if (unscored.length === 0) return undefined;
  const [a, b] = unscored[0].map(({ term }) => term);
  const example = a.match === "unknown" || b.documents > 0 ? a : b;
  return `No score for ${counted(unscored.length, "pair")} of ${pairs.length}: there is no evidence about a term, such as ${quoted(example.input)}.`;
}

export async function loadPairs(pairs: Pairs, options: PairOptions): Promise<readonly (Pair | GivenPair)[]> {
  if (typeof pairs === "string") return (await readPairs(pairs, options)).pairs;
  const unrated = options.rated ? pairs.findIndex(({ rating }) => !Number.isFinite(rating)) : -1;
  if (unrated >= 0)
    throw new MedsemError("bad-input", `Pair ${unrated + 1} has no rating. Give each pair a number.`);
  return pairs;
}

/** Each distinct term is looked up once. */
export async function resolvePairs(model: Model, pairs: readonly GivenPair[]): Promise<TermPair[]> {
  const keyOf = (side: string | PairTerm): string =>
    typeof side === "string" ? `\n${side}` : `${side.id ?? ""}\n${side.term ?? ""}`;
  const sides = new Map(pairs.flatMap(({ a, b }) => [a, b]).map((side) => [keyOf(side), side]));
  const resolved = await resolveTerms(model, [...sides.values()]);
  const byKey = new Map([...sides.keys()].map((key, at) => [key, resolved[at]]));
  return pairs.map(({ a, b }) => [byKey.get(keyOf(a)), byKey.get(keyOf(b))] as TermPair);
}
