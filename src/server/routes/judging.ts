/** A judge's own work. Verdicts are saved on this thread, which never waits for the model. */

import { z } from "@hono/zod-openapi";
import { MedsemError } from "../../errors.js";
import { type Api, gives, takes } from "../api.js";
import { LIMITS } from "../limits.js";
import { judgeFor } from "../rights.js";
import { Example, queryNumber, Text } from "../schemas/common.js";
import {
  AuditItems,
  Audits,
  InStudy,
  Judged,
  LatestAudit,
  OwnVerdicts,
  Receipts,
  Round,
  Verdict,
} from "../schemas/studies.js";

const judge = Text.optional().describe("In a team, the link tells this.");

const Answer = z.strictObject({
  id: Text,
  verdict: Verdict.nullable(),
  replaces: Verdict.nullable()
    .optional()
    .describe("The verdict that the writer last saw. If a newer one is stored, that is kept."),
  source: Text.optional().describe("Names this write, so that sending it again never undoes a later one."),
});

export function addJudgingRoutes(api: Api): void {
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
        await c.var.threads.studies.run("next", { path: c.var.path, seed, judge }, c.req.raw.signal),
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
            answers: z.array(Answer).max(LIMITS.items),
            studyId: Text.optional().describe(
              "If given, another study under the same name refuses the answers.",
            ),
            keepAuditOpen: z.boolean().optional().describe("The audit waits for audit/finish."),
          }),
        ),
      },
      responses: gives(Receipts),
    },
    (c) => {
      const { answers, judge: named, keepAuditOpen, studyId } = c.req.valid("json");
      if (studyId !== undefined && studyId !== c.var.study.id)
        throw new MedsemError("not-found", "These verdicts are for another study that had the same name.");
      const judge = judgeFor(c.var.viewer, named);
      const own = answers.map((answer) => ({ ...answer, judge }));
      return c.json({ receipts: c.var.study.judge(own, { onConflict: "keep", keepAuditOpen }) }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/verdicts",
      summary: "List a judge's own verdicts, on candidates and audited documents",
      request: { params: InStudy, query: z.strictObject({ judge }) },
      responses: gives(OwnVerdicts),
    },
    (c) => {
      const own = c.var.study.verdictsOf(judgeFor(c.var.viewer, c.req.valid("query").judge));
      return c.json({ verdicts: Object.entries(own).map(([id, verdict]) => ({ id, verdict })) }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/judged",
      summary: "List all that has been judged, ruled on or given, with the judge's own verdicts",
      request: { params: InStudy, query: z.strictObject({ judge }) },
      responses: gives(Judged),
    },
    (c) => {
      const { viewer, study } = c.var;
      const named = c.req.valid("query").judge;
      return c.json(
        { judged: study.judged(viewer.role === "organiser" && !named ? undefined : judgeFor(viewer, named)) },
        200,
      );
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
      summary: "Describe the latest audit and all before it, with their results once they have closed",
      request: { params: InStudy },
      responses: gives(Audits),
    },
    (c) => {
      const audits = c.var.study.audits();
      return c.json({ audit: audits.at(-1) ?? null, audits }, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/audit/finish",
      summary: "Close an audit that was kept open, if every judge has answered everything",
      request: { params: InStudy, body: takes(z.strictObject({ number: z.int() })) },
      responses: gives(LatestAudit),
    },
    (c) => {
      c.var.study.finishAudit(c.req.valid("json").number);
      return c.json({ audit: c.var.study.audit() }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/audit/items",
      summary: "List the audit's documents, which take verdicts as candidates do",
      request: { params: InStudy, query: z.strictObject({ judge, number: queryNumber(z.int()) }) },
      responses: gives(AuditItems),
    },
    (c) => {
      const { viewer, study } = c.var;
      const { judge: named, number } = c.req.valid("query");
      // The organiser reads the documents to settle ties, and sees no verdicts.
      if (viewer.role === "organiser" && named === undefined)
        return c.json(
          { items: study.auditItems(undefined, number).map(({ verdict: _, ...item }) => item) },
          200,
        );
      return c.json({ items: study.auditItems(judgeFor(viewer, named), number) }, 200);
    },
  );
}
