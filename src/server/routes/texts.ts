/** Try, Search and Evaluate. Pasted text and uploads are not kept. */

import { z } from "@hono/zod-openapi";
import { CORRELATION_NAMES } from "../../evaluation/agreement.js";
import { MEASURE_NAMES } from "../../measures/registry.js";
import { EXPANSIONS } from "../../search/expansion.js";
import { type Api, gives, takes } from "../api.js";
import { LIMITS } from "../limits.js";
import { QueryList, queryList, queryNumber, Text, Upload } from "../schemas/common.js";
import { InStudy } from "../schemas/studies.js";
import { Context, Findings, Linked, Matches, Mentions, Pasted, SearchResults } from "../schemas/texts.js";

export function addTextRoutes(api: Api): void {
  api.openapi(
    {
      method: "post",
      path: "/annotate",
      summary: "Find the dictionary's concepts in a text",
      request: { body: takes(Pasted) },
      responses: gives(Mentions),
    },
    async (c) =>
      c.json(await c.var.threads.queries.run("annotate", c.req.valid("json"), c.req.raw.signal), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/match",
      summary: "Find a study's accepted list in a text; with `all`, whatever the context",
      request: { params: InStudy, body: takes(Pasted.extend({ all: z.boolean().optional() })) },
      responses: gives(Matches),
    },
    async (c) => {
      return c.json(
        await c.var.threads.queries.run(
          "match",
          { study: c.var.path, ...c.req.valid("json") },
          c.req.raw.signal,
        ),
        200,
      );
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/link",
      summary: "Rank the concepts that a phrase may mean. A model without a dictionary has none",
      request: { query: z.strictObject({ phrase: Text }) },
      responses: gives(Linked),
    },
    async (c) => c.json(await c.var.threads.queries.run("link", c.req.valid("query"), c.req.raw.signal), 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/search",
      summary: "Find documents. `without` switches added terms off",
      request: {
        query: z.strictObject({
          query: Text,
          expand: z.enum(EXPANSIONS).optional(),
          without: QueryList,
          context: queryList(Context),
          top: queryNumber(z.int().min(1).max(LIMITS.items)),
        }),
      },
      responses: gives(SearchResults),
    },
    async (c) =>
      c.json(await c.var.threads.queries.run("search", c.req.valid("query"), c.req.raw.signal), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/experiment",
      summary: "Correlate each measure's scores with a file of rated pairs, and draw the figures",
      request: {
        body: takes(
          z.strictObject({
            file: Upload,
            scoreColumn: Text.optional(),
            distance: z.boolean().optional(),
            correlation: z.enum(CORRELATION_NAMES).optional(),
            measures: z.array(z.enum(MEASURE_NAMES)).min(1).max(MEASURE_NAMES.length).optional(),
          }),
        ),
      },
      responses: gives(Findings),
    },
    async (c) =>
      c.json(await c.var.threads.evaluation.run("experiment", c.req.valid("json"), c.req.raw.signal), 200),
  );
}
