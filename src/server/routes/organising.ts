/** What only a study's organiser may do. */

import { z } from "@hono/zod-openapi";
import { EXTENTS } from "../../studies/rounds.js";
import { type Api, gives, takes } from "../api.js";
import { LIMITS } from "../limits.js";
import { organiserOnly } from "../rights.js";
import { Text, Upload, warnings } from "../schemas/common.js";
import {
  AcceptedPattern,
  Closing,
  InStudy,
  LatestAudit,
  Relation,
  RoundName,
  Ruling,
  Settings,
  Settlement,
} from "../schemas/studies.js";

export function addOrganisingRoutes(api: Api): void {
  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/settle",
      summary: "Decide a tie or overrule the judges; null takes the ruling back (organiser)",
      middleware: organiserOnly,
      request: { params: InStudy, body: takes(z.strictObject({ id: Text, ruling: Ruling.nullable() })) },
      responses: gives(Settlement),
    },
    (c) => {
      const { id, ruling } = c.req.valid("json");
      return c.json(c.var.study.settle(id, ruling), 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/close",
      summary: "Close a round, a length or a seed without waiting (organiser)",
      middleware: organiserOnly,
      request: {
        params: InStudy,
        body: takes(
          z.strictObject({
            seed: Text,
            extent: z.enum(EXTENTS).optional(),
            latest: RoundName.optional().describe(
              "The round in view. If the seed has moved on, nothing is closed.",
            ),
          }),
        ),
      },
      responses: gives(Closing),
    },
    (c) => {
      const { seed, extent, latest } = c.req.valid("json");
      return c.json(c.var.study.closeEarly(seed, extent, latest), 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/configure",
      summary: "Change the number of rounds, or what counts; null goes back to the default (organiser)",
      middleware: organiserOnly,
      request: {
        params: InStudy,
        body: takes(
          z
            .strictObject({
              rounds: z.int(),
              countOthers: z.array(Text).max(LIMITS.items),
              subject: Settings.shape.subject.nullable(),
              language: Text.nullable(),
              status: Settings.shape.status.nullable(),
              cues: Upload.nullable().describe("A table of cues."),
            })
            .partial(),
        ),
      },
      responses: gives(z.object({ settings: Settings })),
    },
    async (c) => {
      const { cues: file, ...changes } = c.req.valid("json");
      const cues = file && (await c.var.threads.evaluation.run("cues", { file })).cues;
      c.var.study.configure({ ...changes, cues });
      return c.json({ settings: c.var.study.settings }, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/add",
      summary: "Accept a pattern or term without asking the judges (organiser)",
      middleware: organiserOnly,
      request: {
        params: InStudy,
        body: takes(
          z.strictObject({
            text: Text,
            category: Text.optional(),
            seed: Text.optional(),
            relation: Relation.optional(),
            narrower: z
              .boolean()
              .optional()
              .describe("Everything under the term in the dictionary counts too."),
            oneTerm: z.boolean().optional().describe("A comma in the text is part of one term."),
          }),
        ),
      },
      responses: gives(z.object({ added: AcceptedPattern, warnings })),
    },
    async (c) =>
      c.json(await c.var.threads.studies.run("add", { path: c.var.path, ...c.req.valid("json") }), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/audit",
      summary: "Draw a new audit; earlier ones are closed, and kept (organiser)",
      middleware: organiserOnly,
      request: {
        params: InStudy,
        body: takes(z.strictObject({ matched: z.int(), unmatched: z.int(), randomSeed: z.int() }).partial()),
      },
      responses: gives(LatestAudit.extend({ warnings })),
    },
    async (c) =>
      c.json(await c.var.threads.studies.run("audit", { path: c.var.path, ...c.req.valid("json") }), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/audit/close",
      summary: "End the audit without waiting (organiser)",
      middleware: organiserOnly,
      request: { params: InStudy, body: takes(z.strictObject({ number: z.int().optional() })) },
      responses: gives(LatestAudit),
    },
    (c) => {
      c.var.study.closeAudit(c.req.valid("json").number);
      return c.json({ audit: c.var.study.audit() }, 200);
    },
  );
}
