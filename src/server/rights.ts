/** What each viewer may do with a study. */

import type { MiddlewareHandler } from "hono";
import { fold, quoted } from "../wording.js";
import type { Variables } from "./api.js";
import type { Viewer } from "./links.js";
import { Refusal } from "./refusal.js";

export function maySee(viewer: Viewer, study: string): boolean {
  return viewer.role !== "judge" || viewer.study === study;
}

export function requireStudyAccess(viewer: Viewer, study: string): void {
  if (!maySee(viewer, study)) throw new Refusal("forbidden", "Your link is for another study.");
}

export const organiserOnly: MiddlewareHandler<{ Variables: Variables }> = (context, next) => {
  if (context.var.viewer.role === "judge") throw new Refusal("forbidden", "Only the organiser may do this.");
  return next();
};

/** The judge whose verdicts a request reads or gives. In a team, the link decides that, and never the request. */
export function judgeFor(viewer: Viewer, named: string | undefined): string | undefined {
  if (viewer.role === "local") return named;
  if (viewer.role !== "judge")
    throw new Refusal("forbidden", "The organiser's link is not for judging. Open a judge's own link.");
  if (named === undefined || fold(named) === fold(viewer.judge)) return viewer.judge;
  throw new Refusal("forbidden", `Your link is for ${quoted(viewer.judge)}, not for ${quoted(named)}.`);
}
