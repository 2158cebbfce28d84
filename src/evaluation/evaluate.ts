import type { MeasureOptions } from "../measures/measure.js";
import { createMeasure, defaultMeasure, MIXES, SIZED } from "../measures/registry.js";
import type { Model } from "../model/model.js";
import { oneOf, wholeNumber } from "../options.js";
import { type Pairs, resolvePairs, unscoredNote } from "../queries/score.js";
import { type Agreement, agreement, MISSING, type Missing } from "./agreement.js";
import { LEAST_RESAMPLES, MOST_RESAMPLES } from "./bootstrap.js";
import { loadRated, type RatingOptions, reversalNote, seemsReversed, tuningNote } from "./rated.js";

export interface EvaluateOptions extends RatingOptions, Omit<MeasureOptions, "measure"> {
  /** One or several. By default the model's default measure, and then the paper's three. */
  measure?: string | readonly string[];
  /** What a pair without a score gets. The median of the others by default. */
  missing?: Missing;
  /** Behind each interval. 1,000 by default, or fewer past 10,000 pairs. */
  resamples?: number;
}

export interface Evaluation {
  missing: Missing;
  results: ({ measure: string } & Agreement)[];
}

/**
 * Correlates the model's scores with people's ratings.
 *
 * @example
 * const { results } = await evaluate(model, "MayoSRS.csv", { measure: ["adaptive", "ppmi"] });
 */
export async function evaluate(
  model: Model,
  pairs: Pairs,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const missing = oneOf("missing", options.missing ?? "median", MISSING);
  const { resamples } = options;
  if (resamples !== undefined) wholeNumber("resamples", resamples, LEAST_RESAMPLES, MOST_RESAMPLES);
  const rated = await loadRated(pairs, options);
  const resolved = await resolvePairs(model, rated.pairs);
  const usual = [...(options.vectors === undefined ? [] : ["vectors"]), ...usualMeasures([model])];
  const names = [...new Set([options.measure ?? usual].flat().map((name) => name.toLowerCase()))];
  const results: Evaluation["results"] = [];
  for (const name of names) {
    const measure = await createMeasure(model, optionsOf(name, names, options));
    const scores = (await measure.score(resolved)).map(({ score }) => score);
    results.push({ measure: measure.name, ...agreement(scores, rated.ratings, missing, resamples) });
    const isMostlyUnscored = 2 * scores.filter((score) => score === null).length > scores.length;
    if (name === names[0] && isMostlyUnscored) options.onWarning?.(unscoredNote(resolved, scores) as string);
    const note = options.gamma === undefined && tuningNote(model, name, resolved);
    if (note) options.onWarning?.(note);
  }
  if (seemsReversed(results.map(({ spearman }) => spearman))) options.onWarning?.(reversalNote(options));
  if (results.some(({ pearson }) => pearson === null))
    options.onWarning?.("Where the scores or the ratings are all the same, there is no correlation.");
  return { missing, results };
}

/** The default measure, if all the models have it, and the paper's three. */
export function usualMeasures(models: readonly Model[]): string[] {
  const isAdaptive = models.every((model) => defaultMeasure(model) === "adaptive");
  return [...(isAdaptive ? ["adaptive"] : []), "te", "ppmi", "para"];
}

/** Among several measures, an option is meant for those that take it. If none does, it stays, to be remarked on. */
function optionsOf(measure: string, all: readonly string[], options: EvaluateOptions): MeasureOptions {
  const isForOthers = (takers: readonly string[]): boolean =>
    !takers.includes(measure) && all.some((name) => takers.includes(name));
  return {
    ...options,
    ...(isForOthers(MIXES) && { gamma: undefined, paradigmatic: undefined, syntagmatic: undefined }),
    ...(isForOthers(["te"]) && { scale: undefined }),
    ...(isForOthers(SIZED) && { dimensions: undefined }),
    ...(isForOthers(["vectors"]) && { vectors: undefined }),
    measure,
  };
}
