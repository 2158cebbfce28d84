/** Whole documents and pasted text, with their matches marked. */

import { z } from "@hono/zod-openapi";
import { type Api, gives, takes } from "../api.js";
import { QueryList } from "../schemas/common.js";
import { InStudy } from "../schemas/studies.js";
import { TableFilters } from "../schemas/table.js";
import { MarkedDocument, Marks, Pasted } from "../schemas/texts.js";

const id = z.string().min(1);

export function addDocumentRoutes(api: Api): void {
  api.openapi(
    {
      method: "get",
      path: "/document",
      summary: "Give a whole document, with some terms marked",
      request: { query: z.strictObject({ id, terms: QueryList }) },
      responses: gives(MarkedDocument),
    },
    async (c) => c.json(await c.var.threads.queries.run("document", c.req.valid("query")), 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/document",
      summary: "Give a whole document, with the study's accepted list and some terms marked",
      request: { params: InStudy, query: TableFilters.extend({ id, terms: QueryList }) },
      responses: gives(MarkedDocument),
    },
    async (c) =>
      c.json(
        await c.var.threads.queries.run("document", { ...c.req.valid("query"), study: c.var.path }),
        200,
      ),
  );

  api.openapi(
    {
      method: "post",
      path: "/marks",
      summary: "Mark the dictionary's concepts in a text, with their cues",
      request: { body: takes(Pasted) },
      responses: gives(Marks),
    },
    async (c) => c.json(await c.var.threads.queries.run("marks", c.req.valid("json"), c.req.raw.signal), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/marks",
      summary: "Mark the concepts and the study's accepted list in a text, with their cues",
      request: { params: InStudy, body: takes(Pasted) },
      responses: gives(Marks),
    },
    async (c) => {
      const job = { ...c.req.valid("json"), study: c.var.path };
      return c.json(await c.var.threads.queries.run("marks", job, c.req.raw.signal), 200);
    },
  );
}
