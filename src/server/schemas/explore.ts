import { z } from "@hono/zod-openapi";
import { Example, warnings } from "./common.js";

export const Info = z.object({
  documents: z.int(),
  tokens: z.int(),
  words: z.int(),
  concepts: z.int(),
  types: z.array(z.object({ name: z.string(), concepts: z.int() })),
  measure: z.string().describe("The default."),
  measures: z.array(z.string()),
  cluster: z.boolean(),
});

const found = { id: z.string(), name: z.string(), match: z.enum(["concept", "phrase"]), documents: z.int() };

export const Completions = z.object({
  completions: z.array(z.object({ text: z.string().describe("The spelling that matched."), ...found })),
});

export const Term = z
  .object({
    input: z.string(),
    ...found,
    match: z.enum(["concept", "phrase", "parts", "unknown"]),
    caseDiffers: z.literal(true).optional(),
    alternatives: z.array(z.object({ id: z.string(), name: z.string() })).optional(),
    missingWords: z.array(z.string()).optional(),
    suggestions: z.array(z.string()).optional(),
  })
  .openapi("Term");

const sides = {
  gamma: z.number().optional().describe("The weight of the paradigmatic side."),
  paradigmatic: z.number().optional().describe("Can stand in for."),
  syntagmatic: z.number().optional().describe("Goes with."),
};

export const Neighbours = z.object({
  measure: z.string(),
  term: Term,
  neighbours: z.array(z.object({ ...found, score: z.number(), ...sides, types: z.array(z.string()) })),
  warnings,
});

export const Comparison = z.object({
  measure: z.string(),
  score: z.number().nullable().describe("Null when there is no evidence about a term; 0 means unrelated."),
  ...sides,
  status: z.enum(["unknown", "estimated", "rare", "unrelated", "scored"]),
  a: Term,
  b: Term,
  together: z.int(),
  expected: z.number(),
  documents: z.int(),
  contexts: z.array(z.object({ id: z.string(), name: z.string(), weight: z.number() })),
  examples: z.object({ together: z.array(Example), a: z.array(Example), b: z.array(Example) }),
  warnings,
});
