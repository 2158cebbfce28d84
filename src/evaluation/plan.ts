/** What an experiment is to do, from a JSON file or from a program. */

import { dirname, resolve } from "node:path";
import { z } from "zod";
import { MedsemError, type Place } from "../errors.js";
import { readLines } from "../formats/input/lines.js";
import { withInput } from "../formats/input/open.js";
import { MEASURE_NAMES } from "../measures/registry.js";
import { Model } from "../model/model.js";
import type { Pairs } from "../queries/score.js";
import { listed, quoted } from "../wording.js";
import type { CorrelationName } from "./agreement.js";

/** Paths in a plan's file are relative to that file. */
export interface Plan {
  title?: string;
  /** By name: a model's folder, or an open model. */
  models: Record<string, string | Model>;
  /** By name: a file of rated pairs, or the pairs and how to read them. */
  sets: Record<string, string | PlannedSet>;
  /** The first is tested against the others. By default `adaptive`, `te`, `ppmi` and `para`. */
  measures?: readonly (string | PlannedMeasure)[];
  /** By default every two trials that differ in their model or in their set, but not in both. */
  splits?: readonly { train: TrialName; test: TrialName }[];
  /** The one that is plotted, tested and trained for. `pearson` by default. */
  correlation?: CorrelationName;
  /** What a pair without a score gets. `median` by default. */
  missing?: "median" | "zero";
}

/** A trial is one rated set, scored on one model. */
export interface TrialName {
  model: string;
  set: string;
}

export interface PlannedSet {
  pairs: Pairs;
  scoreColumn?: string;
  distance?: boolean;
  encoding?: string;
}

/** A measure with settings, outside vectors, or outside scores, under a name of the plan's choosing. */
export interface PlannedMeasure {
  name: string;
  measure?: string;
  gamma?: number;
  scale?: "mean" | "none";
  dimensions?: number;
  vectors?: string;
  /** Pairs that another program has scored, read as a set is. */
  scores?: string | PlannedSet;
}

const text = z.string().min(1);
const pairs = z.custom<Pairs>(
  (value) => text.safeParse(value).success || z.array(givenPair).safeParse(value).success,
  "expected a file's path, or a list of { a, b, rating }",
);
const side = z.union([text, z.object({ term: text.optional(), id: text.optional() })]);
const givenPair = z.object({ a: side, b: side, rating: z.number() });
const trial = z.strictObject({ model: text, set: text });

const set = z.preprocess(
  (value) => (typeof value === "string" ? { pairs: value } : value),
  z.strictObject({
    pairs,
    scoreColumn: z.union([text, z.int().transform(String)]).optional(),
    distance: z.boolean().optional(),
    encoding: text.optional(),
  }),
);

const measure = z.preprocess(
  (value) => (typeof value === "string" ? { name: value } : value),
  z.strictObject({
    name: text,
    measure: text.optional(),
    gamma: z.number().min(0).max(1).optional(),
    scale: z.enum(["mean", "none"]).optional(),
    dimensions: z.int().optional(),
    vectors: text.optional(),
    scores: set.optional(),
  }),
);

const named = <Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> =>
  z.record(text, value).refine((all) => Object.keys(all).length > 0, "expected at least one");

const PLAN = z.strictObject({
  title: text.default("Agreement with people's ratings"),
  models: named(
    z.custom<string | Model>(
      (value) => text.safeParse(value).success || value instanceof Model,
      "expected a model's folder",
    ),
  ),
  sets: named(set),
  measures: z.array(measure).min(1).optional(),
  splits: z.array(z.strictObject({ train: trial, test: trial })).optional(),
  correlation: z.enum(["pearson", "spearman"]).default("pearson"),
  missing: z.enum(["median", "zero"]).default("median"),
});

/** With its defaults filled in and its paths resolved. */
export interface CheckedPlan
  extends Required<Omit<Plan, "sets" | "measures" | "splits">>,
    Pick<Plan, "splits"> {
  sets: Record<string, PlannedSet>;
  measures?: (Omit<PlannedMeasure, "scores"> & { scores?: PlannedSet })[];
}

export async function loadPlan(source: string | Plan): Promise<CheckedPlan> {
  const place = typeof source === "string" ? { file: source } : undefined;
  const parsed = PLAN.safeParse(place ? await readJson(place) : source);
  if (!parsed.success) {
    const { issues } = parsed.error;
    // A misspelt key also shows as a missing one, which says less.
    const { path, message } = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
    throw badPlan(`${path.join(".") || "The plan"}: ${message}.`, place);
  }
  const problem = findProblem(parsed.data);
  if (problem) throw badPlan(problem, place);
  return place ? withPathsFrom(dirname(place.file), parsed.data) : parsed.data;
}

async function readJson(place: Place): Promise<unknown> {
  const json = await withInput(place.file, {}, async (input) => {
    const batches: string[] = [];
    for await (const { lines } of readLines(input)) batches.push(lines.join("\n"));
    return batches.join("\n");
  });
  try {
    return JSON.parse(json);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = position === undefined ? undefined : json.slice(0, Number(position)).split("\n").length;
    throw badPlan(`This is not JSON: ${message}.`, { ...place, line });
  }
}

function badPlan(problem: string, place: Place | undefined): MedsemError {
  return new MedsemError("bad-input", `${problem} docs/evaluate.md describes a plan.`, place);
}

function findProblem({ models, sets, measures = [], splits = [] }: CheckedPlan): string | undefined {
  for (const [at, { name, scores, ...options }] of measures.entries()) {
    if (measures.findIndex((other) => other.name === name) < at)
      return `Two measures are named ${quoted(name)}.`;
    if ((scores || options.vectors) && Object.keys(measures[at]).length > 2)
      return `${quoted(name)} has outside ${scores ? "scores" : "vectors"}, so it takes no other setting.`;
    const wanted = options.measure ?? name;
    if (!scores && !options.vectors && !MEASURE_NAMES.includes(wanted.toLowerCase()))
      return `There is no measure ${quoted(wanted)}. Use ${listed(MEASURE_NAMES)}.`;
  }
  for (const { model, set } of splits.flatMap(({ train, test }) => [train, test])) {
    for (const [kind, name, known] of [
      ["model", model, Object.keys(models)],
      ["set", set, Object.keys(sets)],
    ] as const) {
      if (!known.includes(name))
        return `A split names the ${kind} ${quoted(name)}. Use ${listed(known.map(quoted))}.`;
    }
  }
  return undefined;
}

function withPathsFrom(folder: string, plan: CheckedPlan): CheckedPlan {
  const placed = <Other>(value: string | Other): string | Other =>
    typeof value === "string" ? resolve(folder, value) : value;
  const placedSet = (set: PlannedSet): PlannedSet => ({ ...set, pairs: placed(set.pairs) });
  return {
    ...plan,
    models: Object.fromEntries(Object.entries(plan.models).map(([name, model]) => [name, placed(model)])),
    sets: Object.fromEntries(Object.entries(plan.sets).map(([name, set]) => [name, placedSet(set)])),
    measures: plan.measures?.map(({ vectors, scores, ...rest }) => ({
      ...rest,
      vectors: placed(vectors),
      scores: scores && placedSet(scores),
    })),
  };
}
