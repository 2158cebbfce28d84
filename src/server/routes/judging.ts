/** A judge's own work. Verdicts are saved on this thread, which never waits for the model. */

import { z } from "@hono/zod-openapi";
import { type Api, gives, type Services, takes } from "../api.js";
import { LIMITS } from "../limits.js";
import { judgeFor } from "../rights.js";
import { Example, Text } from "../schemas/common.js";
import { AuditItems, InStudy, LatestAudit, Receipts, Round, Verdict } from "../schemas/studies.js";

const judge = Text.optional().describe("In a team, the link tells this.");

export function addJudgingRoutes(api: Api, { threads }: Services): void {
  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/next",
      summary: "Show a seed's open round, or open the following one",
      request: { params: InStudy, body: takes(z.strictObject({ seed: Text, judge })) },
      responses: gives(Round),
    },
    async (c) => {
      const { seed, judge: named } = c.req.valid("json");
      const judge = judgeFor(c.var.viewer, named);
      const open = c.var.study.round(seed, judge);
      if (open) return c.json({ ...open, warnings: [] }, 200);
      return c.json(
        await threads.studies.run("next", { path: c.var.path, seed, judge }, c.req.raw.signal),
        200,
      );
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/judge",
      summary: "Give, change or (with null) withdraw verdicts. Sending them twice does no harm",
      request: {
        params: InStudy,
        body: takes(
          z.strictObject({
            judge,
            answers: z.array(z.strictObject({ id: Text, verdict: Verdict.nullable() })).max(LIMITS.items),
          }),
        ),
      },
      responses: gives(Receipts),
    },
    (c) => {
      const { answers, judge: named } = c.req.valid("json");
      const judge = judgeFor(c.var.viewer, named);
      return c.json({ receipts: c.var.study.judge(answers.map((answer) => ({ ...answer, judge }))) }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/examples",
      summary: "Give the sentences that a candidate was shown with",
      request: { params: InStudy, query: z.strictObject({ id: Text }) },
      responses: gives(z.object({ examples: z.array(Example) })),
    },
    (c) => c.json({ examples: c.var.study.examples(c.req.valid("query").id) }, 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/audit",
      summary: "Describe the latest audit, with its results once it has closed",
      request: { params: InStudy },
      responses: gives(LatestAudit),
    },
    (c) => c.json({ audit: c.var.study.audit() }, 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/audit/items",
      summary: "List the audit's documents, which take verdicts as candidates do",
      request: { params: InStudy, query: z.strictObject({ judge }) },
      responses: gives(AuditItems),
    },
    (c) => {
      const { viewer, study } = c.var;
      const named = c.req.valid("query").judge;
      // The organiser reads the documents to settle ties, and sees no verdicts.
      if (viewer.role === "organiser" && named === undefined)
        return c.json({ items: study.auditItems().map(({ verdict: _, ...item }) => item) }, 200);
      return c.json({ items: study.auditItems(judgeFor(viewer, named)) }, 200);
    },
  );
}
