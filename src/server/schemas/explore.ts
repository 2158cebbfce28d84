import { z } from "@hono/zod-openapi";
import { Example, warnings } from "./common.js";

export const Info = z.object({
  documents: z.int(),
  tokens: z.int(),
  words: z.int(),
  concepts: z.int(),
  types: z.array(z.object({ name: z.string(), concepts: z.int() })),
  measure: z.string().describe("The default."),
  measures: z.array(z.string()).describe("Those that this model has the data for."),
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

export const Understood = z.object({
  term: Term,
  narrower: z.int().describe("How many of the corpus's concepts are under it."),
});

export const Synonyms = z.object({
  term: Term,
  synonyms: z.array(
    z.object({
      text: z.string(),
      score: z.number(),
      documents: z.int(),
      listed: z.boolean().describe("The dictionary has it for the term's concept."),
      caution: z.enum(["opposite", "sibling", "narrower", "broader", "ambiguous"]).optional(),
      evidence: z.array(z.object({ kind: z.string(), text: z.string() })),
      example: Example.optional(),
    }),
  ),
  warnings,
});

const sides = {
  gamma: z.number().optional().describe("The weight of the paradigmatic side."),
  paradigmatic: z.number().optional().describe("Same kind."),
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
