/** Reads and checks a plan, from a JSON file or from a program. */

import { dirname, resolve } from "node:path";
import { z } from "zod";
import { MedsemError, type Place } from "../errors.js";
import { readLines } from "../formats/input/lines.js";
import { withInput } from "../formats/input/open.js";
import type { QrelsSource } from "../formats/trec/qrels.js";
import type { QuerySource } from "../formats/trec/queries.js";
import type { SideFunction } from "../measures/measure.js";
import { MEASURE_NAMES } from "../measures/registry.js";
import { Model } from "../model/model.js";
import type { Pairs } from "../queries/score.js";
import { EXPANSIONS, MOST_FEEDBACK } from "../search/expansion.js";
import { MOST_HITS } from "../search/search.js";
import { listed, quoted } from "../wording.js";
import { LEAST_RESAMPLES, MOST_RESAMPLES } from "./bootstrap.js";
import type { CheckedPlan, Plan, PlannedSet } from "./plan.js";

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

const ownFunction = z.custom<SideFunction>((value) => typeof value === "function", "expected a function");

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
    score: ownFunction.optional(),
    paradigmatic: ownFunction.optional(),
    syntagmatic: ownFunction.optional(),
  }),
);

const share = z.number().min(0).max(1);
const feedback = z.int().min(1).max(MOST_FEEDBACK);
const SETTINGS = { gamma: share, alpha: share, feedbackDocuments: feedback, feedbackTerms: feedback };

const method = z.preprocess(
  (value) => (typeof value === "string" ? { name: value, expand: value } : value),
  z
    .strictObject({ ...SETTINGS, expand: z.enum(EXPANSIONS), run: text })
    .partial()
    .extend({ name: text }),
);

const fileOrList = <T>(): z.ZodCustom<T> =>
  z.custom<T>(
    (value) => text.safeParse(value).success || Array.isArray(value),
    "expected a file's path, or a list",
  );

const retrieval = z.strictObject({
  model: z.string().default(""),
  queries: fileOrList<QuerySource>(),
  qrels: fileOrList<QrelsSource>(),
  methods: z.array(method).min(1).prefault(["te", "rm3", "none"]),
  sweep: z
    .strictObject({
      gamma: z.array(share).min(2),
      alpha: z.array(share).min(2),
      feedbackDocuments: z.array(feedback).min(2),
      feedbackTerms: z.array(feedback).min(2),
    })
    .partial()
    .default({
      gamma: Array.from({ length: 11 }, (_, step) => step / 10),
      alpha: [0.1, 0.3, 0.5, 0.7, 0.9],
      feedbackDocuments: [5, 10, 20, 30, 50],
      feedbackTerms: [10, 20, 30, 50, 100],
    }),
  top: z.int().min(1).max(MOST_HITS).default(1000),
  encoding: text.optional(),
});

const named = <Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> =>
  z.record(text, value).refine((all) => Object.keys(all).length > 0, "expected at least one");

const PLAN = z.strictObject({
  title: text.optional(),
  models: named(
    z.custom<string | Model>(
      (value) => text.safeParse(value).success || value instanceof Model,
      "expected a model's folder",
    ),
  ),
  sets: named(set).default({}),
  retrieval: named(retrieval).default({}),
  measures: z.array(measure).min(1).optional(),
  splits: z.array(z.strictObject({ train: trial, test: trial })).optional(),
  correlation: z.enum(["pearson", "spearman"]).default("pearson"),
  missing: z.enum(["median", "zero"]).default("median"),
  resamples: z.int().min(LEAST_RESAMPLES).max(MOST_RESAMPLES).optional(),
});

export async function loadPlan(source: string | Plan): Promise<CheckedPlan> {
  const place = typeof source === "string" ? { file: source } : undefined;
  const parsed = PLAN.safeParse(place ? await readJson(place) : source);
  if (!parsed.success) {
    const { issues } = parsed.error;
    // A misspelt key also shows as a missing one, which says less.
    const { path, message } = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
    throw badPlan(`${path.join(".") || "The plan"}: ${message}.`, place);
  }
  const modelNames = Object.keys(parsed.data.models);
  if (modelNames.length === 1)
    for (const trial of Object.values(parsed.data.retrieval)) trial.model ||= modelNames[0];
  const problem = findProblem(parsed.data) ?? findRetrievalProblem(parsed.data);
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
  for (const [at, { name, scores, score, ...options }] of measures.entries()) {
    if (measures.findIndex((other) => other.name === name) < at)
      return `Two measures are named ${quoted(name)}.`;
    const outside = scores ? "outside scores" : score ? "a function" : options.vectors && "outside vectors";
    if (outside && Object.keys(measures[at]).length > 2)
      return `${quoted(name)} has ${outside}, so it takes no other setting.`;
    const wanted = options.measure ?? name;
    if (!outside && !MEASURE_NAMES.includes(wanted.toLowerCase()))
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

function findRetrievalProblem({ models, sets, retrieval }: CheckedPlan): string | undefined {
  if (Object.keys({ ...sets, ...retrieval }).length === 0) return 'The plan needs "sets" or "retrieval".';
  for (const [name, { model, methods }] of Object.entries(retrieval)) {
    if (!Object.hasOwn(models, model))
      return `retrieval.${name}.model must be ${listed(Object.keys(models).map(quoted))}.`;
    for (const [at, method] of methods.entries()) {
      if (methods.findIndex((other) => other.name === method.name) < at)
        return `Two methods are named ${quoted(method.name)}.`;
      if (method.run === undefined ? !method.expand : Object.keys(method).length > 2)
        return `The method ${quoted(method.name)} needs either "expand", with any settings, or "run" alone.`;
    }
  }
  return undefined;
}

/** The files that the experiment reads, which its report must not replace. */
export function filesOf({ sets, measures = [], retrieval }: CheckedPlan): string[] {
  return [
    ...Object.values(sets).map(({ pairs }) => pairs),
    ...measures.flatMap(({ vectors, scores }) => [vectors, scores?.pairs]),
    ...Object.values(retrieval).flatMap(({ queries, qrels, methods }) => [
      queries,
      qrels,
      ...methods.map(({ run }) => run),
    ]),
  ].filter((source) => typeof source === "string");
}

function withPathsFrom(folder: string, plan: CheckedPlan): CheckedPlan {
  const placed = <Other>(value: string | Other): string | Other =>
    typeof value === "string" ? resolve(folder, value) : value;
  const placedSet = (set: PlannedSet): PlannedSet => ({ ...set, pairs: placed(set.pairs) });
  return {
    ...plan,
    models: Object.fromEntries(Object.entries(plan.models).map(([name, model]) => [name, placed(model)])),
    sets: Object.fromEntries(Object.entries(plan.sets).map(([name, set]) => [name, placedSet(set)])),
    retrieval: Object.fromEntries(
      Object.entries(plan.retrieval).map(([name, { queries, qrels, methods, ...rest }]) => {
        const placedMethods = methods.map((method) => ({ ...method, run: placed(method.run) }));
        return [name, { ...rest, queries: placed(queries), qrels: placed(qrels), methods: placedMethods }];
      }),
    ),
    measures: plan.measures?.map(({ vectors, scores, ...rest }) => ({
      ...rest,
      vectors: placed(vectors),
      scores: scores && placedSet(scores),
    })),
  };
}
