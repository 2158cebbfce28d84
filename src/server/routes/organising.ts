/** What only a study's organiser may do. */

import { z } from "@hono/zod-openapi";
import { EXTENTS } from "../../studies/rounds.js";
import { type Api, gives, type Services, takes } from "../api.js";
import { LIMITS } from "../limits.js";
import { organiserOnly } from "../rights.js";
import { Text, warnings } from "../schemas/common.js";
import {
  AcceptedPattern,
  Closing,
  InStudy,
  JudgeLinks,
  LatestAudit,
  Relation,
  Ruling,
  Settings,
  Settlement,
} from "../schemas/studies.js";

export function addOrganisingRoutes(api: Api, { threads, links }: Services): void {
  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/links",
      summary: "List the judges' secret links, if this is a team's server (organiser)",
      middleware: organiserOnly,
      request: { params: InStudy },
      responses: gives(JudgeLinks),
    },
    (c) =>
      c.json({ links: links?.forJudges(c.req.valid("param").study, c.var.study.settings.judges) ?? [] }, 200),
  );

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
        body: takes(z.strictObject({ seed: Text, extent: z.enum(EXTENTS).optional() })),
      },
      responses: gives(Closing),
    },
    (c) => {
      const { seed, extent } = c.req.valid("json");
      return c.json(c.var.study.closeEarly(seed, extent), 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/configure",
      summary: "Change the number of rounds, or where other people's events count (organiser)",
      middleware: organiserOnly,
      request: {
        params: InStudy,
        body: takes(
          z.strictObject({ rounds: z.int(), countOthers: z.array(Text).max(LIMITS.items) }).partial(),
        ),
      },
      responses: gives(z.object({ settings: Settings })),
    },
    (c) => {
      c.var.study.configure(c.req.valid("json"));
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
          }),
        ),
      },
      responses: gives(z.object({ added: AcceptedPattern, warnings })),
    },
    async (c) => c.json(await threads.studies.run("add", { path: c.var.path, ...c.req.valid("json") }), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/audit",
      summary: "Draw an audit, in place of any earlier one (organiser)",
      middleware: organiserOnly,
      request: {
        params: InStudy,
        body: takes(z.strictObject({ matched: z.int(), unmatched: z.int(), randomSeed: z.int() }).partial()),
      },
      responses: gives(LatestAudit.extend({ warnings })),
    },
    async (c) =>
      c.json(await threads.studies.run("audit", { path: c.var.path, ...c.req.valid("json") }), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/audit/close",
      summary: "End the audit without waiting (organiser)",
      middleware: organiserOnly,
      request: { params: InStudy, body: takes(z.strictObject({})) },
      responses: gives(LatestAudit),
    },
    (c) => {
      c.var.study.closeAudit();
      return c.json({ audit: c.var.study.audit() }, 200);
    },
  );
}
