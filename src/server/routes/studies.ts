/** Finding and starting studies, and reading their results. Nothing here tells how an open round was answered. */

import { z } from "@hono/zod-openapi";
import { STARTERS, starterList } from "../../lists/starters.js";
import { EXPORT_FORMATS } from "../../studies/exports.js";
import { renderReport } from "../../studies/report-page.js";
import { MOST_ENTRIES } from "../../studies/start.js";
import { type Api, attachment, gives, givesFile, type Services, takes } from "../api.js";
import { LIMITS } from "../limits.js";
import { withoutFolder } from "../refusal.js";
import { organiserOnly } from "../rights.js";
import { Text, Upload, warnings } from "../schemas/common.js";
import { Accepted, InStudy, Report, Seed, Seeds, Settings, Status, Studies } from "../schemas/studies.js";

const NewStudy = z.strictObject({
  study: Text,
  seeds: z.array(Seed).min(1).max(MOST_ENTRIES),
  asList: z
    .boolean()
    .optional()
    .describe("Accept every entry, and give rounds to the commonest of each category."),
  narrower: z.boolean().optional().describe("Each term also means everything under it in the dictionary."),
  judges: z.array(Text).max(LIMITS.judges).optional(),
  ...Settings.pick({
    kind: true,
    method: true,
    lengths: true,
    rounds: true,
    roundSize: true,
    where: true,
    subject: true,
    language: true,
    status: true,
  }).partial().shape,
});

export function addStudyRoutes(api: Api, { studies }: Services): void {
  api.openapi(
    { method: "get", path: "/studies", summary: "List the studies", responses: gives(Studies) },
    (c) => {
      const warnings: string[] = [];
      const opened = c.var.listStudies((message) => warnings.push(withoutFolder(message)));
      const listed = [...opened].map(([study, { settings, categories }]) => ({
        study,
        settings,
        categories,
      }));
      return c.json({ studies: listed, warnings }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/starter",
      summary: "Give a starter list, which a language model wrote, to start a study from",
      request: { query: z.strictObject({ name: z.enum(STARTERS) }) },
      responses: gives(Seeds),
    },
    (c) => {
      const seeds = starterList(c.req.valid("query").name).map(({ seed, category, whose }) => ({
        seed,
        category,
        whose,
      }));
      return c.json({ seeds, warnings: [] }, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/seeds",
      summary: "Read the seeds in a file",
      request: { body: takes(z.strictObject({ file: Upload })) },
      responses: gives(Seeds),
    },
    async (c) => c.json(await c.var.threads.evaluation.run("seeds", c.req.valid("json")), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/studies",
      summary: "Start a study (organiser)",
      middleware: organiserOnly,
      request: { body: takes(NewStudy) },
      responses: gives(z.object({ study: z.string(), warnings })),
    },
    async (c) => {
      const { study, ...options } = c.req.valid("json");
      const { warnings } = await c.var.threads.studies.run("start", {
        path: studies.pathForNew(study),
        ...options,
      });
      return c.json({ study, warnings }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/status",
      summary: "Tell who is awaited, precision by round, agreement and disagreements",
      request: { params: InStudy },
      responses: gives(Status),
    },
    (c) => c.json(c.var.study.status(), 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/accepted",
      summary: "List what has been accepted",
      request: { params: InStudy },
      responses: gives(Accepted),
    },
    (c) => c.json({ accepted: c.var.study.accepted() }, 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/report",
      summary: "Give the facts to sign off and cite",
      request: { params: InStudy },
      responses: gives(Report),
    },
    (c) => c.json(c.var.study.report(), 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/report.html",
      summary: "Write the report as a page",
      request: { params: InStudy },
      responses: givesFile("text/html"),
    },
    (c) => attachment(renderReport(c.var.study.report()), "text/html"),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/export",
      summary: "Write what has been accepted for another tool",
      request: { params: InStudy, query: z.strictObject({ format: z.enum(EXPORT_FORMATS) }) },
      responses: givesFile("text/plain"),
    },
    async (c) => {
      const { text } = await c.var.threads.studies.run("export", {
        path: c.var.path,
        ...c.req.valid("query"),
      });
      return attachment(text, "text/plain");
    },
  );
}
