import { MedsemError } from "../errors.js";
import type { ReadOptions } from "../formats/input/bad-records.js";
import { type PairOptions, readPairs } from "../formats/pairs.js";
import type { Pair, PairTerm } from "../formats/records.js";
import type { Measure, MeasureOptions, PairScore, TermPair } from "../measures/measure.js";
import { createMeasure } from "../measures/registry.js";
import type { Model } from "../model/model.js";
import { resolveTerms, type Term } from "../model/terms.js";
import { counted, fold, quoted } from "../wording.js";
import { type ScoreStatus, statusOf } from "./compare.js";

/** A pair that a program passes in. Of a side with both, the id is used if the model knows it, and else the term. */
export interface GivenPair {
  a: string | PairTerm;
  b: string | PairTerm;
  rating?: number;
  /** Anything to carry through to the result. */
  columns?: Record<string, string>;
}

/** The path of a file of pairs, or the pairs themselves. */
export type Pairs = string | readonly GivenPair[];

export interface ScoreOptions extends Omit<MeasureOptions, "measure">, ReadOptions {
  /** One measure or several. The first gives each pair's `score`. */
  measure?: string | readonly string[];
}

export interface ScoredPair extends PairScore {
  a: Term;
  b: Term;
  status: ScoreStatus;
  /** By each measure's name. */
  scores: Record<string, number | null>;
  /** The input's other columns. */
  columns?: Record<string, string>;
}

export interface Scores {
  /** The first of `measures`. */
  measure: string;
  measures: string[];
  pairs: ScoredPair[];
}

/**
 * Scores many pairs, in their order.
 *
 * @example
 * const { pairs } = await score(model, [{ a: "asthma", b: "wheeze" }], { measure: ["adaptive", "ppmi"] });
 * console.log(pairs[0].scores.ppmi);
 */
export async function score(model: Model, pairs: Pairs, options: ScoreOptions = {}): Promise<Scores> {
  const names = [...new Set([options.measure ?? []].flat().map(fold))];
  const measures: Measure[] = [];
  for (const measure of names.length > 0 ? names : [undefined])
    measures.push(await createMeasure(model, { ...options, measure }));
  const given: readonly GivenPair[] = await loadPairs(pairs, {
    ...options,
    keepColumns: true,
  });
  const resolved = await resolvePairs(model, given);
  const results: PairScore[][] = [];
  for (const measure of measures) {
    results.push(await measure.score(resolved));
    const note = unscoredNote(
      resolved,
      results[results.length - 1].map((result) => result.score),
    );
    if (note) options.onWarning?.(measures.length > 1 ? `${measure.name}: ${note}` : note);
  }
  const scored = results[0].map((result, at): ScoredPair => {
    const [a, b] = resolved[at].map(({ term }) => term);
    const scores = Object.fromEntries(
      measures.map(({ name }, measure) => [name, results[measure][at].score]),
    );
    const { columns } = given[at];
    return { a, b, ...result, status: statusOf(result.score, a, b), scores, ...(columns && { columns }) };
  });
  return { measure: measures[0].name, measures: measures.map(({ name }) => name), pairs: scored };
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
