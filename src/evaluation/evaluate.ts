import { MedsemError } from "../errors.js";
import type { MeasureOptions } from "../measures/measure.js";
import { createMeasure, defaultMeasure, MIXES } from "../measures/registry.js";
import type { Model } from "../model/model.js";
import { oneOf } from "../options.js";
import { loadPairs, type Pairs, resolvePairs } from "../queries/score.js";
import { counted } from "../wording.js";
import { type Agreement, agreement, MISSING, type Missing } from "./agreement.js";

export interface RatingOptions {
  /** The column of ratings, where the file has several. */
  scoreColumn?: string;
  /** The ratings are distances: smaller means more alike. */
  distance?: boolean;
  /** What a pair without a score gets. The median of the others by default. */
  missing?: Missing;
  encoding?: string;
}

export interface EvaluateOptions extends RatingOptions, Omit<MeasureOptions, "measure"> {
  /** One or several. By default the model's default measure, and then the paper's three. */
  measure?: string | readonly string[];
}

export interface Evaluation {
  missing: Missing;
  results: ({ measure: string } & Agreement)[];
}

const LEAST_PAIRS = 3;
const STRONGLY_NEGATIVE = -0.3;

/** Correlates the model's scores with people's ratings. */
export async function evaluate(
  model: Model,
  pairs: Pairs,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const missing = oneOf("missing", options.missing ?? "median", MISSING);
  const rated = await loadPairs(pairs, { ...options, rated: true });
  if (rated.length < LEAST_PAIRS) {
    const message = `A correlation needs ${LEAST_PAIRS} rated pairs or more, and there are only ${counted(rated.length, "pair")}.`;
    throw new MedsemError("bad-input", message, typeof pairs === "string" ? { file: pairs } : undefined);
  }
  const ratings = rated.map(({ rating }) => (options.distance ? -1 : 1) * (rating as number));
  const resolved = await resolvePairs(model, rated);
  const names = new Set([options.measure ?? [defaultMeasure(model), "te", "ppmi", "para"]].flat());
  const results: Evaluation["results"] = [];
  for (const name of names) {
    // Among several measures, the options of a mix are meant for the mixes alone.
    const own =
      names.size === 1 || MIXES.includes(name)
        ? {}
        : { gamma: undefined, paradigmatic: undefined, syntagmatic: undefined };
    const measure = await createMeasure(model, { ...options, ...own, measure: name });
    const scores = (await measure.score(resolved)).map(({ score }) => score);
    results.push({ measure: measure.name, ...agreement(scores, ratings, missing) });
  }
  const best = Math.max(...results.map(({ spearman }) => spearman ?? -1));
  if (results.some(({ spearman }) => (spearman ?? 0) < STRONGLY_NEGATIVE) && best < -STRONGLY_NEGATIVE) {
    const advice = options.distance
      ? "If larger ratings mean more alike, leave --distance out."
      : "If the ratings are distances, add --distance.";
    options.onWarning?.(`The correlation is strongly negative. ${advice}`);
  }
  if (results.some(({ pearson }) => pearson === null))
    options.onWarning?.("Where the scores or the ratings are all the same, there is no correlation.");
  return { missing, results };
}
