/** The server's files. */

import { relative, sep } from "node:path";
import { type Api, gives, type Services } from "../api.js";
import { organiserOnly } from "../rights.js";
import { Paths } from "../schemas/workspace.js";

/** A path as it is typed in the folder where the server was started. */
function asTyped(path: string): string {
  const near = relative(".", path);
  return near.startsWith(`..${sep}`) || near.startsWith("-") ? path : near;
}

export function addWorkspaceRoutes(api: Api, { studies }: Services): void {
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
          studyFolder: studies.folder && (asTyped(studies.folder) || "."),
        },
        200,
      ),
  );
}
