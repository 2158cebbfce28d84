import { z } from "@hono/zod-openapi";
import { STATUSES } from "../../text/context/options.js";
import { queryList, warnings } from "./common.js";

export const TableFilters = z.strictObject({
  status: queryList(z.enum(STATUSES)).describe("In place of the study's own."),
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
});

export const TablePage = z.object({
  documents: z.int().describe("All that were read."),
  groupBy: z.string().optional().describe("The column whose values the documents are, such as patients."),
  hasDates: z.boolean(),
  status: z.array(z.enum(STATUSES)).describe("Those that count by the study's own settings."),
  categories: z.array(z.object({ category: z.string(), documents: z.int() })),
  found: z.int().describe("The documents with a match, in the category if one was named."),
  rows: z.array(
    z.object({
      document: z.string(),
      categories: z
        .array(
          z.object({
            category: z.string(),
            documents: z.int(),
            matches: z.int(),
            first: z.string().optional(),
            last: z.string().optional(),
          }),
        )
        .describe("Those with a match."),
    }),
  ),
  warnings,
});
