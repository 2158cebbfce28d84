/** Who is asking, and the links that let others in. */

import { relative, sep } from "node:path";
import { z } from "@hono/zod-openapi";
import { type Api, gives, type Services, takes } from "../api.js";
import { organiserOnly } from "../rights.js";
import { JudgeLinks, Paths, Viewer } from "../schemas/access.js";
import { Text } from "../schemas/common.js";
import { InStudy } from "../schemas/studies.js";

/** A path as it is typed in the folder where the server was started. */
function asTyped(path: string): string {
  const near = relative(".", path);
  return near.split(sep)[0] === ".." || near.startsWith("-") ? path : near || ".";
}

export function addAccessRoutes(api: Api, { studies, links, workspace }: Services): void {
  api.openapi(
    { method: "get", path: "/viewer", summary: "Tell who is asking", responses: gives(Viewer) },
    (c) => {
      const organises = c.var.viewer.role !== "judge";
      const canStart = organises && studies.canStart;
      return c.json({ ...c.var.viewer, canStart, hasWorkspace: organises && workspace !== undefined }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/paths",
      summary: "Tell where the model and the studies are, for the commands that the page shows (organiser)",
      middleware: organiserOnly,
      responses: gives(Paths),
    },
    (c) =>
      c.json(
        {
          shell: process.platform === "win32" ? ("powershell" as const) : ("posix" as const),
          model: c.var.model && asTyped(c.var.model),
          studies: studies.paths.map(asTyped),
          folder: studies.folder && asTyped(studies.folder),
        },
        200,
      ),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/links",
      summary: "List the judges' secret links, if this is a team's server (organiser)",
      middleware: organiserOnly,
      request: { params: InStudy },
      responses: gives(JudgeLinks),
    },
    (c) => c.json({ links: links.forJudges(c.req.valid("param").study) }, 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/links/revoke",
      summary: "End one judge's link, and make a new one. Their verdicts stay (organiser)",
      middleware: organiserOnly,
      request: { params: InStudy, body: takes(z.strictObject({ judge: Text })) },
      responses: gives(JudgeLinks),
    },
    (c) => {
      links.revoke(c.var.study, c.req.valid("json").judge);
      return c.json({ links: links.forJudges(c.req.valid("param").study) }, 200);
    },
  );
}
