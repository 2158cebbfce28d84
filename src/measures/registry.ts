/** From a measure's name to the measure. Each is loaded, and built, only when asked for. */

import { MedsemError } from "../errors.js";
import { hasHierarchy } from "../model/hierarchy.js";
import type { Model } from "../model/model.js";
import { fraction, oneOf, wholeNumber } from "../options.js";
import { listed } from "../wording.js";
import type { Measure, MeasureOptions } from "./measure.js";

type Factory = (model: Model, options: MeasureOptions) => Promise<Measure>;

const FACTORIES: Readonly<Record<string, Factory>> = {
  adaptive: async (model, options) => (await import("./adaptive.js")).adaptiveMeasure(model, options),
  te: async (model, options) => (await import("./te.js")).teMeasure(model, options),
  ppmi: async (model) => (await import("./ppmi.js")).ppmiMeasure(model),
  para: async (model) => (await import("./para.js")).paraMeasure(model),
  "doc-cosine": async (model) => (await import("./baselines/doc-cosine.js")).docCosineMeasure(model),
  "random-indexing": async (model, { dimensions }) =>
    (await import("./baselines/doc-cosine.js")).randomIndexingMeasure(model, dimensions),
  lsa: async (model, { dimensions }) => (await import("./baselines/lsa.js")).lsaMeasure(model, dimensions),
  hal: async (model) => (await import("./baselines/hal.js")).halMeasure(model),
  "lm-jsd": async (model) => (await import("./baselines/language-models.js")).jensenShannonMeasure(model),
  cer: async (model) => (await import("./baselines/language-models.js")).crossEntropyMeasure(model),
  lda: async (model, { dimensions }) => (await import("./baselines/lda.js")).ldaMeasure(model, dimensions),
  path: async (model) => (await import("./paths.js")).pathMeasure(model),
  "wu-palmer": async (model) => (await import("./paths.js")).wuPalmerMeasure(model),
  lin: async (model) => (await import("./paths.js")).linMeasure(model),
};

/** All but `vectors`, which needs a file. */
export const MEASURE_NAMES: readonly string[] = Object.keys(FACTORIES);

/** The measures that read the dictionary's hierarchy. */
export const PATH_MEASURES: readonly string[] = ["path", "wu-palmer", "lin"];

/** The measures that have two sides and a γ. */
export const MIXES: readonly string[] = ["adaptive", "te"];

/** The measures that take a number of dimensions. */
export const SIZED: readonly string[] = ["random-indexing", "lsa", "lda"];

const MOST_DIMENSIONS = 1000;

export function defaultMeasure(model: Model): string {
  return model.vectors ? "adaptive" : "te";
}

/** Those of `MEASURE_NAMES` that this model has the data for. */
export function measuresOf(model: Model): string[] {
  return MEASURE_NAMES.filter((name) =>
    name === "adaptive" ? model.vectors : hasHierarchy(model) || !PATH_MEASURES.includes(name),
  );
}

export function createMeasure(model: Model, options: MeasureOptions = {}): Promise<Measure> {
  const usual = options.vectors === undefined ? defaultMeasure(model) : "vectors";
  const name = oneOf("measure", options.measure?.toLowerCase() ?? usual, [...MEASURE_NAMES, "vectors"]);
  if (options.gamma !== undefined) fraction("gamma", options.gamma);
  if (options.scale !== undefined) oneOf("scale", options.scale, ["mean", "none"]);
  if ((options.paradigmatic || options.syntagmatic) && !MIXES.includes(name)) {
    throw new MedsemError("bad-option", `${name} has no sides to replace. Use the measure adaptive or te.`);
  }
  if (options.gamma !== undefined && !MIXES.includes(name))
    options.onWarning?.(`${name} is no mix, so gamma has no effect on it.`);
  if (options.scale === "none" && name === "adaptive") options.onWarning?.("scale has an effect only on te.");
  if (options.dimensions !== undefined) {
    wholeNumber("dimensions", options.dimensions, 2, MOST_DIMENSIONS);
    if (!SIZED.includes(name))
      options.onWarning?.(`dimensions has an effect only on ${listed(SIZED, "and")}.`);
  }
  if (name === "vectors") return outsideVectors(model, options);
  if (options.vectors !== undefined) options.onWarning?.(`${name} makes no use of the file of vectors.`);
  return FACTORIES[name](model, options);
}

async function outsideVectors(model: Model, { vectors, onWarning }: MeasureOptions): Promise<Measure> {
  if (vectors === undefined)
    throw new MedsemError(
      "bad-option",
      "The measure vectors needs a file in word2vec's format. Name it with --vectors.",
    );
  return (await import("./baselines/outside-vectors.js")).outsideVectorsMeasure(model, vectors, onWarning);
}
