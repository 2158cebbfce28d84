/** The experiment of one uploaded set of pairs, cut down to what a page shows. */

import type { Warn } from "../errors.js";
import { MedsemError } from "../errors.js";
import type { CorrelationName } from "../evaluation/agreement.js";
import { experiment } from "../evaluation/experiment.js";
import { experimentFigures, type Figure } from "../evaluation/figures.js";
import { renderExperiment } from "../evaluation/report-page.js";
import type { Experiment } from "../evaluation/run-plan.js";
import type { Trial } from "../evaluation/trial.js";
import { readPairs } from "../formats/pairs.js";
import type { Model } from "../model/model.js";
import { formatCount } from "../wording.js";
import { LIMITS } from "./limits.js";
import { sourceOf, type Upload } from "./uploads.js";

export interface UploadedSet {
  file: Upload;
  scoreColumn?: string;
  distance?: boolean;
  correlation?: CorrelationName;
  measures?: string[];
}

export interface Findings extends Pick<Experiment, "correlation" | "missing">, Pick<Trial, "results"> {
  scoreColumn?: string;
  absent: string[];
  figures: Omit<Figure, "trial">[];
  report: string;
}

export async function experimentOn(model: Model, set: UploadedSet, onWarning: Warn): Promise<Findings> {
  const { file, scoreColumn, distance, measures } = set;
  const reading = { scoreColumn, rated: true, encoding: file.encoding, onWarning };
  const { pairs, ratingColumn } = await readPairs(sourceOf(file), reading);
  if (pairs.length > LIMITS.pairs) {
    const message = `The page takes up to ${formatCount(LIMITS.pairs)} pairs. For more, run \`medsem experiment\`.`;
    throw new MedsemError("over-limit", message, { file: file.name });
  }
  // A string in a plan is a path, so the plan is put together here and never taken from a request.
  const plan = { models: { "this model": model }, sets: { [file.name]: { pairs, distance } }, measures };
  const result = await experiment({ ...plan, correlation: set.correlation }, { onWarning });
  const [trial] = result.trials;
  const figures = experimentFigures(result);
  const absent = trial.pairs.flatMap(({ a, b }) => [a, b]).filter(({ documents }) => documents === 0);
  return {
    correlation: result.correlation,
    missing: result.missing,
    scoreColumn: ratingColumn,
    results: trial.results,
    absent: [...new Set(absent.map(({ input }) => input))],
    figures: figures.map(({ trial: _, ...figure }) => figure),
    report: renderExperiment(result, figures),
  };
}
