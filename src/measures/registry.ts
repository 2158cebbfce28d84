/** From a measure's name to the measure. Each is loaded, and built, only when asked for. */

import { MedsemError } from "../errors.js";
import type { Model } from "../model/model.js";
import { fraction, oneOf } from "../options.js";
import type { Measure, MeasureOptions } from "./measure.js";

type Factory = (model: Model, options: MeasureOptions) => Promise<Measure>;

const FACTORIES: Readonly<Record<string, Factory>> = {
  te: async (model, options) => (await import("./te.js")).teMeasure(model, options),
  ppmi: async (model) => (await import("./ppmi.js")).ppmiMeasure(model),
  para: async (model) => (await import("./para.js")).paraMeasure(model),
};

export const MEASURE_NAMES: readonly string[] = Object.keys(FACTORIES);

/** The measures that have two sides and a γ. */
export const MIXES: readonly string[] = ["adaptive", "te"];

/** The measures that take a number of dimensions. */
export const SIZED: readonly string[] = ["random-indexing", "lsa", "lda"];

export function defaultMeasure(model: Model): string {
  return model.vectors ? "adaptive" : "te";
}

export function createMeasure(model: Model, options: MeasureOptions = {}): Promise<Measure> {
  const name = oneOf("measure", options.measure?.toLowerCase() ?? defaultMeasure(model), MEASURE_NAMES);
  if (options.gamma !== undefined) fraction("gamma", options.gamma);
  if (options.scale !== undefined) oneOf("scale", options.scale, ["mean", "none"]);
  if ((options.paradigmatic || options.syntagmatic) && !MIXES.includes(name)) {
    throw new MedsemError("bad-option", `${name} has no sides to replace. Use the measure adaptive or te.`);
  }
  if (options.gamma !== undefined && !MIXES.includes(name))
    options.onWarning?.(`${name} is no mix, so gamma has no effect on it.`);
  if (options.scale === "none" && name === "adaptive") options.onWarning?.("scale has an effect only on te.");
  return FACTORIES[name](model, options);
}
