/** The built page and the API behind it, inside the guards. */

import { unescape as percentDecode } from "node:querystring";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { except } from "hono/combine";
import { MedsemError, type Warn } from "../errors.js";
import { builtFile, VERSION } from "../package.js";
import type { Study } from "../studies/study.js";
import { type Api, createApi, type Services, type Variables } from "./api.js";
import { forbidCaching, limitBody, refuseForeigners, setPolicy } from "./guards.js";
import type { Viewer } from "./links.js";
import { answerError } from "./refusal.js";
import { maySee, requireStudyAccess } from "./rights.js";
import { addAccessRoutes } from "./routes/access.js";
import { addDocumentRoutes } from "./routes/documents.js";
import { addExploreRoutes } from "./routes/explore.js";
import { addJudgingRoutes } from "./routes/judging.js";
import { addOrganisingRoutes } from "./routes/organising.js";
import { addStudyRoutes } from "./routes/studies.js";
import { addTableRoutes } from "./routes/table.js";
import { addTextRoutes } from "./routes/texts.js";
import { addWorkspaceRoutes, UPLOAD_PATH } from "./routes/workspace.js";
import type { Threads } from "./threads.js";

export interface AppOptions {
  /** The folder of the one model, where there is no workspace. */
  model?: string;
  threads: Threads;
  /** What a request's Host may be, besides the proxy's. */
  names: readonly string[];
  proxy?: URL;
  onWarning?: Warn;
}

const ROUTES = [
  addAccessRoutes,
  addWorkspaceRoutes,
  addDocumentRoutes,
  addExploreRoutes,
  addTextRoutes,
  addTableRoutes,
  addStudyRoutes,
  addJudgingRoutes,
  addOrganisingRoutes,
];

export function createApp(services: Services, options: AppOptions): Hono {
  const app = new Hono();
  app.use(setPolicy, forbidCaching, refuseForeigners(options.names, options.proxy));
  app.route("/api", assembleApi(services, options));
  app.get("*", serveStatic({ root: builtFile("web") }));
  app.onError((error, context) => answerError(error, context, options.onWarning));
  app.notFound((context) =>
    answerError(
      new MedsemError("not-found", "There is nothing here. /api/openapi.json lists the routes."),
      context,
    ),
  );
  return app;
}

function assembleApi(services: Services, options: AppOptions): Api {
  const api = createApi();
  api.openAPIRegistry.registerComponent("securitySchemes", "secret", {
    type: "http",
    scheme: "bearer",
    description: "The `secret` in your link.",
  });
  // Before the check of links, since the description holds nothing of the corpus.
  api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: {
      title: "medsem",
      version: VERSION,
      description: "In a workspace, the header `Medsem-Model` names a request's model, percent-encoded.",
    },
    servers: [{ url: "/api" }],
    security: [{ secret: [] }],
  });
  api.use(identify(services, options), except(`/api${UPLOAD_PATH}`, limitBody));
  api.use("/studies/:study/*", async (context, next) => {
    const name = context.req.param("study");
    requireStudyAccess(context.var.viewer, name);
    context.set("path", services.studies.pathOf(name));
    context.set("study", services.studies.open(name));
    await context.var.study.dropRemovedText();
    context.set("model", context.var.study.modelPath);
    context.set("threads", options.threads.on(context.var.model));
    await next();
  });
  for (const add of ROUTES) add(api, services);
  return api;
}

/** Finds who is asking, and about which model. */
function identify(
  { links, studies, workspace }: Services,
  options: AppOptions,
): MiddlewareHandler<{ Variables: Variables }> {
  const modelFor = (viewer: Viewer, named: string | undefined): string | undefined => {
    if (!workspace) return options.model;
    // A judge reads the model of their study and no other, whatever the request says.
    if (viewer.role === "judge") return studies.open(viewer.study).modelPath;
    return named === undefined ? undefined : workspace.folderOf(named);
  };
  return async (context, next) => {
    const viewer = links.holderOf(context.req.header("authorization"));
    const header = context.req.header("medsem-model");
    const named = header && percentDecode(header);
    const model = modelFor(viewer, named);
    const isListed = (study: Study): boolean =>
      !workspace || named === undefined || viewer.role === "judge" || workspace.modelOf(study) === named;
    context.set("viewer", viewer);
    context.set("model", model);
    context.set("threads", options.threads.on(model));
    context.set("listStudies", (onWarning: Warn) => {
      const visible = studies.openAll(onWarning, (name) => maySee(viewer, name));
      return new Map([...visible].filter(([, study]) => isListed(study)));
    });
    await next();
  };
}
