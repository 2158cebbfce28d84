/** The built page and the API behind it, inside the guards. */

import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { MedsemError, type Warn } from "../errors.js";
import { builtFile, VERSION } from "../package.js";
import { type Api, createApi, type Services } from "./api.js";
import { forbidCaching, limitBody, refuseForeigners, setPolicy } from "./guards.js";
import { answerError } from "./refusal.js";
import { maySee, requireStudyAccess } from "./rights.js";
import { addDocumentRoutes } from "./routes/documents.js";
import { addExploreRoutes } from "./routes/explore.js";
import { addJudgingRoutes } from "./routes/judging.js";
import { addOrganisingRoutes } from "./routes/organising.js";
import { addStudyRoutes } from "./routes/studies.js";
import { addTextRoutes } from "./routes/texts.js";
import { addWorkspaceRoutes } from "./routes/workspace.js";
import type { Threads } from "./threads.js";

export interface AppOptions {
  /** The model's folder. */
  model: string;
  threads: Threads;
  /** What a request's Host may be, besides the proxy's. */
  names: readonly string[];
  proxy?: URL;
  onWarning?: Warn;
}

export function createApp(services: Services, options: AppOptions): Hono {
  const { names, proxy, onWarning } = options;
  const app = new Hono();
  app.use(setPolicy, forbidCaching, refuseForeigners(names, proxy));
  app.route("/api", assembleApi(services, options));
  app.get("*", serveStatic({ root: builtFile("web") }));
  app.onError((error, context) => answerError(error, context, onWarning));
  app.notFound((context) =>
    answerError(
      new MedsemError("not-found", "There is nothing here. /api/openapi.json lists the routes."),
      context,
    ),
  );
  return app;
}

function assembleApi(services: Services, { model, threads }: AppOptions): Api {
  const { links, studies } = services;
  const api = createApi();
  api.openAPIRegistry.registerComponent("securitySchemes", "secret", {
    type: "http",
    scheme: "bearer",
    description: "The `secret` in your link.",
  });
  // Before the check of links, since the description holds nothing of the corpus.
  api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "medsem", version: VERSION },
    servers: [{ url: "/api" }],
    security: [{ secret: [] }],
  });
  api.use(async (context, next) => {
    const viewer = links.holderOf(context.req.header("authorization"));
    context.set("viewer", viewer);
    context.set("model", model);
    context.set("threads", threads.on(model));
    context.set("listStudies", (onWarning: Warn) =>
      studies.openAll(onWarning, (name) => maySee(viewer, name)),
    );
    await next();
  }, limitBody);
  api.use("/studies/:study/*", async (context, next) => {
    const name = context.req.param("study");
    requireStudyAccess(context.var.viewer, name);
    context.set("path", studies.pathOf(name));
    context.set("study", studies.open(name));
    context.set("model", context.var.study.modelPath);
    context.set("threads", threads.on(context.var.model));
    await next();
  });
  for (const add of [
    addWorkspaceRoutes,
    addDocumentRoutes,
    addExploreRoutes,
    addTextRoutes,
    addStudyRoutes,
    addJudgingRoutes,
    addOrganisingRoutes,
  ])
    add(api, services);
  return api;
}
