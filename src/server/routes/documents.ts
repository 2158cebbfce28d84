/** Whole documents, with their matches marked. */

import { z } from "@hono/zod-openapi";
import { type Api, gives } from "../api.js";
import { QueryList } from "../schemas/common.js";
import { InStudy } from "../schemas/studies.js";
import { MarkedDocument } from "../schemas/texts.js";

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
    async (c) => c.json(await c.var.threads.completion.run("document", c.req.valid("query")), 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/document",
      summary: "Give a whole document, with the study's accepted list and some terms marked",
      request: { params: InStudy, query: z.strictObject({ id, terms: QueryList }) },
      responses: gives(MarkedDocument),
    },
    async (c) => {
      const { kind, countOthers } = c.var.study.settings;
      const list = { kind, countOthers, accepted: c.var.study.accepted({ blind: true }) };
      return c.json(await c.var.threads.completion.run("document", { ...c.req.valid("query"), list }), 200);
    },
  );
}
