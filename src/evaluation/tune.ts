/** Fits a mix to the user's own rated pairs. */

import { MedsemError } from "../errors.js";
import { countMeetings, type Meeting } from "../measures/meetings.js";
import { type AdaptiveWeights, DEFAULT_WEIGHTS, pairGamma } from "../measures/pair-gamma.js";
import { createMeasure, defaultMeasure } from "../measures/registry.js";
import { DEFAULT_GAMMA } from "../measures/te.js";
import { clearTuning, saveTuning } from "../measures/tuning.js";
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
  saved: boolean;
}

const LEAST_SCORED = 10;
const HALF_EVIDENCES = [0, 0.25, 0.5, 1, 2, 4, 8, 16];

/** Fits γ of `te`, or the weights of `adaptive`, and saves them in the model's folder for later use. */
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
  const results = await (await createMeasure(model, { measure })).score(resolved);
  const scored = resolved.filter((_, at) => results[at].score !== null);
  const distinct = new Set(scored.map(pairKey));
  if (distinct.size < LEAST_SCORED)
    throw refuse(
      `Tuning needs ${LEAST_SCORED} different pairs that ${measure} can score, and there are ${distinct.size}. Add some.`,
    );

  const meetings = await countMeetings(model, resolved);
  const candidates = candidatesOf(measure);
  const columns = candidates.map((settings) =>
    fillMissing(
      remix(results, (at) => gammaOf(settings, meetings[at])),
      rated.ratings,
      missing,
    ),
  );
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
  const saved = options.save ?? true;
  if (saved)
    saveTuning(model, {
      [measure]: candidates[best],
      fitted: { [measure]: [...distinct].map((key) => hashText(key)) },
    });
  if (saved && best > 0 && gain <= 0)
    options.onWarning?.(
      "Tuning did not help on pairs that were held out. `medsem tune --reset` brings the defaults back.",
    );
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

/** Undoes all tuning of the model. Returns whether there was any. */
export function resetTuning(model: Model): boolean {
  return clearTuning(model);
}

/** The defaults come first, so they win a tie. */
function candidatesOf(measure: "adaptive" | "te"): Settings[] {
  if (measure === "te") return [DEFAULT_GAMMA, ...GAMMAS].map((gamma) => ({ gamma }));
  const grid = GAMMAS.flatMap((syntagmatic) =>
    HALF_EVIDENCES.map((halfEvidence) => ({ syntagmatic, halfEvidence })),
  );
  return [DEFAULT_WEIGHTS, ...grid];
}

function gammaOf(settings: Settings, meeting: Meeting): number {
  return "gamma" in settings ? settings.gamma : pairGamma(meeting, settings);
}
