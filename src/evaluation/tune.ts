/** Fits a mix to the user's own rated pairs. */

import { MedsemError } from "../errors.js";
import { adaptiveEvidence } from "../measures/adaptive.js";
import {
  type AdaptiveWeights,
  DEFAULT_WEIGHTS,
  gammaOf,
  paradigmaticOf,
  syntagmaticOf,
} from "../measures/adaptive-mix.js";
import type { TermPair } from "../measures/measure.js";
import { blend } from "../measures/mix.js";
import { countPairs } from "../measures/pair-counts.js";
import { createMeasure, defaultMeasure } from "../measures/registry.js";
import { DEFAULT_GAMMA } from "../measures/te.js";
import { clearTuning, saveTuning } from "../measures/tuning.js";
import { requireVectors } from "../measures/vectors/term-vectors.js";
import type { Model } from "../model/model.js";
import { type Interval, pearson } from "../numeric/correlation.js";
import { hashText } from "../numeric/random.js";
import { oneOf } from "../options.js";
import { type Pairs, resolvePairs } from "../queries/score.js";
import {
  CORRELATION_NAMES,
  CORRELATIONS,
  type CorrelationName,
  fillMissing,
  MISSING,
  type Missing,
} from "./agreement.js";
import { bootstrap, conceptResampler, pairedTest } from "./bootstrap.js";
import { crossValidate } from "./cross-validation.js";
import { loadRated, pairKey, type RatingOptions, reversalNote, seemsReversed } from "./rated.js";
import { GAMMAS, remix } from "./trial.js";

export interface TuneOptions extends RatingOptions {
  /** `adaptive` or `te`. The model's default measure by default. */
  measure?: string;
  /** The one to maximise. `pearson` by default. */
  correlation?: CorrelationName;
  /** What a pair without a score gets. The median of the others by default. */
  missing?: Missing;
  /** False to report the fit and leave the model as it is. */
  save?: boolean;
}

type Settings = { gamma: number } | AdaptiveWeights;

export interface Tuned {
  measure: "adaptive" | "te";
  correlation: CorrelationName;
  pairs: number;
  scored: number;
  /** The best on all the pairs. */
  settings: Settings;
  defaults: Settings;
  /** The correlation at the defaults. */
  untuned: number;
  /** The correlation at `settings` on the pairs that chose them, which flatters them. */
  fitted: number;
  /** The correlation when each pair is scored by settings that were chosen without it. */
  crossValidated: number;
  /** `crossValidated` less `untuned`. */
  gain: number;
  gainInterval: Interval | null;
  folds: number;
  /** False if the fit did no better than the defaults on held-out pairs. The model is then left as it was. */
  saved: boolean;
}

const LEAST_SCORED = 10;
const SYNTAGMATIC_WEIGHTS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1];
const HALF_EVIDENCES = [0, 0.5, 4];
const FIXED_GAMMAS = [0, 0.25, 0.5, 0.75, 1];

/**
 * Fits γ of `te`, or the weights of `adaptive`. If they beat the defaults on held-out pairs, it saves them in the
 * model's folder for later use.
 *
 * @example
 * const { saved, gain } = await tune(model, "rated-pairs.csv");
 */
export async function tune(model: Model, pairs: Pairs, options: TuneOptions = {}): Promise<Tuned> {
  const measure = oneOf("measure", options.measure?.toLowerCase() ?? defaultMeasure(model), [
    "adaptive",
    "te",
  ]);
  const correlation = oneOf("correlation", options.correlation ?? "pearson", CORRELATION_NAMES);
  const missing = oneOf("missing", options.missing ?? "median", MISSING);
  const refuse = (message: string): MedsemError =>
    new MedsemError("bad-input", message, typeof pairs === "string" ? { file: pairs } : undefined);
  const rated = await loadRated(pairs, options);
  const resolved = await resolvePairs(model, rated.pairs);
  const { candidates, scoresAt } = await (measure === "te" ? teChoices : adaptiveChoices)(model, resolved);
  const defaultScores = scoresAt(0);
  const scored = resolved.filter((_, at) => defaultScores[at] !== null);
  const distinct = new Set(scored.map(pairKey));
  if (distinct.size < LEAST_SCORED)
    throw refuse(
      `Tuning needs ${LEAST_SCORED} different pairs that ${measure} can score, and there are ${distinct.size}. Add some.`,
    );

  const columns = candidates.map((_, at) => fillMissing(scoresAt(at), rated.ratings, missing));
  const [[untunedScores, ratings]] = columns;
  const correlate = CORRELATIONS[correlation];
  const untuned = correlate(untunedScores, ratings);
  if (Number.isNaN(untuned))
    throw refuse("The scores or the ratings are all the same, so there is nothing to fit.");
  // Ratings that run the wrong way would be met with the worst settings, and those would be saved.
  if (seemsReversed(columns.map(([scores]) => pearson(scores, ratings)).map((value) => value || 0)))
    throw refuse(reversalNote(options));

  const used = missing === "drop" ? scored : resolved;
  const { best, heldOut, baseline, folds } = crossValidate(
    columns.map(([scores]) => scores),
    ratings,
    used.map(pairKey),
    correlation,
  );
  const crossValidated = correlate(heldOut, ratings);
  const gain = crossValidated - correlate(baseline, ratings);
  const draw = conceptResampler(used);
  const { interval } = pairedTest(
    bootstrap(heldOut, ratings, correlate, draw),
    bootstrap(baseline, ratings, correlate, draw),
  );
  // A fit that does no better on held-out pairs has only learned these pairs' noise.
  const saved = (options.save ?? true) && best > 0 && gain > 0;
  if (saved)
    saveTuning(model, {
      [measure]: candidates[best],
      fitted: { [measure]: [...distinct].map((key) => hashText(key)) },
    });
  return {
    measure,
    correlation,
    pairs: resolved.length,
    scored: scored.length,
    settings: { ...candidates[best] },
    defaults: { ...candidates[0] },
    untuned,
    fitted: correlate(...columns[best]),
    crossValidated,
    gain,
    gainInterval: interval,
    folds,
    saved,
  };
}

/**
 * Undoes all tuning of the model. Returns whether there was any.
 *
 * @example
 * resetTuning(model);
 */
export function resetTuning(model: Model): boolean {
  return clearTuning(model);
}

/** The settings to choose from. The defaults come first, so they win a tie. */
interface Choices {
  candidates: Settings[];
  scoresAt(candidate: number): (number | null)[];
}

async function teChoices(model: Model, pairs: readonly TermPair[]): Promise<Choices> {
  const results = await (await createMeasure(model, { measure: "te" })).score(pairs);
  const candidates = [DEFAULT_GAMMA, ...GAMMAS].map((gamma) => ({ gamma }));
  return { candidates, scoresAt: (at) => remix(results, () => candidates[at].gamma) };
}

async function adaptiveChoices(model: Model, pairs: readonly TermPair[]): Promise<Choices> {
  requireVectors(model, "adaptive");
  const evidence = await adaptiveEvidence(model, pairs, await countPairs(model, pairs));
  const grid = [{}, ...FIXED_GAMMAS.map((gamma) => ({ gamma }))].flatMap((fixed) =>
    SYNTAGMATIC_WEIGHTS.flatMap((syntagmatic) =>
      HALF_EVIDENCES.map((halfEvidence) => ({ syntagmatic, halfEvidence, ...fixed })),
    ),
  );
  const candidates = [DEFAULT_WEIGHTS, ...grid];
  const scoresAt = (at: number): (number | null)[] =>
    evidence.map(
      (known) =>
        known &&
        blend(gammaOf(known, candidates[at]), paradigmaticOf(known), syntagmaticOf(known, candidates[at])),
    );
  return { candidates, scoresAt };
}
