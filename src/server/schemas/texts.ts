/** The answers of Try, Search and Evaluate. */

import { z } from "@hono/zod-openapi";
import { CORRELATION_NAMES } from "../../evaluation/agreement.js";
import { EXPANSIONS } from "../../search/expansion.js";
import { STATUSES } from "../../text/context/options.js";
import { SUBJECTS } from "../../text/context/subject.js";
import { LIMITS } from "../limits.js";
import { Example, Text, warnings } from "./common.js";
import { Relation } from "./studies.js";

export const Context = z.enum(["affirmed", "negated", "hypothetical", "other"]);

export const Pasted = z.strictObject({
  text: z.string().max(LIMITS.text),
  subject: z.enum(SUBJECTS).optional(),
  language: Text.optional(),
});

const mention = {
  start: z.int().describe("In UTF-16 units of the text."),
  end: z.int(),
  text: z.string(),
  context: Context,
  status: z.enum(STATUSES),
  cue: z.string().nullable().describe("The words that decided the context."),
  section: z.string().nullable(),
  reason: z.string().optional().describe("Why the words were read so, where that is not plain from them."),
};

export const Mentions = z.object({
  mentions: z.array(
    z.object({
      ...mention,
      concept: z.object({ id: z.string(), name: z.string(), types: z.array(z.string()) }),
    }),
  ),
  warnings,
});

export const Matches = z.object({
  matches: z.array(
    z.object({
      ...Example.shape,
      ...mention,
      category: z.string(),
      pattern: z.string(),
      relation: Relation.optional(),
      concept: z.string().optional(),
    }),
  ),
  warnings,
});

export const SearchResults = z.object({
  query: z.string(),
  expand: z.enum(EXPANSIONS),
  terms: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      match: z.enum(["concept", "phrase"]),
      weight: z.number(),
      side: z.enum(["query", "paradigmatic", "syntagmatic"]),
      paradigmatic: z.number(),
      syntagmatic: z.number(),
      documents: z.int(),
      off: z.literal(true).optional(),
    }),
  ),
  note: z.string().optional().describe("Why nothing was added."),
  matching: z.int(),
  hits: z.array(
    z.object({
      ...Example.shape,
      score: z.number(),
      terms: z.array(z.string()),
      contexts: z.record(z.string(), Context).describe("For each of the terms."),
      context: Context.nullable(),
      cue: mention.cue,
      columns: z.record(z.string(), z.string()).optional(),
    }),
  ),
  warnings,
});

const Interval = z.tuple([z.number(), z.number()]).nullable();

export const Findings = z.object({
  correlation: z.enum(CORRELATION_NAMES),
  missing: z.enum(["median", "zero"]).describe("What a pair without a score gets."),
  scoreColumn: z.string().optional(),
  results: z.array(
    z.object({
      measure: z.string(),
      pairs: z.int(),
      scored: z.int(),
      pearson: z.number().nullable(),
      spearman: z.number().nullable(),
      pearsonInterval: Interval,
      spearmanInterval: Interval,
      conceptInterval: Interval,
    }),
  ),
  absent: z.array(z.string()).describe("The terms that are in no document."),
  figures: z.array(z.object({ name: z.string(), title: z.string(), caption: z.string(), svg: z.string() })),
  report: z.string().describe("The whole experiment, as an HTML page."),
  warnings,
});

const Span = z.object({ start: mention.start, end: mention.end });

const Mark = Span.extend({
  kind: z.enum(["term", "match"]),
  name: z.string(),
  detail: z.string(),
  context: Context,
  status: mention.status,
  cue: mention.cue,
  cueAt: Span.optional(),
  reason: mention.reason,
  counts: z.boolean().optional().describe("For a match: whether the table counts it."),
}).openapi("Mark");

export const Marks = z.object({ marks: z.array(Mark), warnings });

export const MarkedDocument = Marks.extend({
  text: z.string(),
  notes: z
    .array(
      Span.extend({
        id: z.string(),
        date: z.string().optional(),
        columns: z.record(z.string(), z.string()).optional(),
      }),
    )
    .describe("A group's notes, or a plain document as its one note."),
});

export const Linked = z.object({
  candidates: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      score: z.number(),
      term: z.string().describe("The concept's term that is nearest the phrase."),
      reason: z.string(),
      documents: z.int(),
    }),
  ),
  warnings,
});
