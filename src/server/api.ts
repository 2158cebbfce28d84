/** What the routes share. */

import { OpenAPIHono, type z } from "@hono/zod-openapi";
import { MedsemError, type Warn } from "../errors.js";
import type { Study } from "../studies/study.js";
import type { StudyDirectory } from "../workspace/study-directory.js";
import type { Workspace } from "../workspace/workspace.js";
import { describeIssue } from "./invalid.js";
import type { Links, Viewer } from "./links.js";
import { Failure } from "./schemas/common.js";
import type { ModelThreads } from "./threads.js";

export interface Services {
  studies: StudyDirectory;
  links: Links;
  /** Set by `serve --workspace`. */
  workspace?: Workspace;
}

export interface Variables {
  viewer: Viewer;
  /** The folder of the request's model. Under /studies/{study}, it is the study's own. */
  model: string | undefined;
  /** They work on that model. */
  threads: ModelThreads;
  /** Opens the studies that this viewer may see, by name. In a workspace, those of the request's model. */
  listStudies(onWarning: Warn): Map<string, Study>;
  /** Under /studies/{study}: the study, and the path of its file. */
  study: Study;
  path: string;
}

export type Api = OpenAPIHono<{ Variables: Variables }>;

export function createApi(): Api {
  return new OpenAPIHono({
    defaultHook: (result) => {
      if (!result.success) throw new MedsemError("bad-option", describeIssue(result.error.issues[0]));
    },
  });
}

interface Json<Schema> {
  description: string;
  content: { "application/json": { schema: Schema } };
}

function json<Schema extends z.ZodType>(description: string, schema: Schema): Json<Schema> {
  return { description, content: { "application/json": { schema } } };
}

const FAILURE = json("What went wrong, and what to do next.", Failure);

export function takes<Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: true } {
  return { ...json("The request.", schema), required: true };
}

export function gives<Schema extends z.ZodType>(
  schema: Schema,
): { 200: Json<Schema>; default: typeof FAILURE } {
  return { 200: json("The answer.", schema), default: FAILURE };
}

/** The responses of a route that gives a file to save. */
export function givesFile(...types: string[]): Record<string, { description: string }> {
  const content = Object.fromEntries(types.map((type) => [type, { schema: { type: "string" } }]));
  const file = { description: "The file.", content };
  return { 200: file, default: FAILURE };
}

export function attachment(content: string, type: string): Response {
  return new Response(content, {
    headers: { "Content-Type": `${type}; charset=utf-8`, "Content-Disposition": "attachment" },
  });
}
