/** The built page and the API behind it, inside the guards. */

import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { MedsemError, type Warn } from "../errors.js";
import { builtFile, VERSION } from "../package.js";
import { type Api, createApi, type Services } from "./api.js";
import { forbidCaching, limitBody, refuseForeigners, setPolicy } from "./guards.js";
import { answerError } from "./refusal.js";
import { requireSight } from "./rights.js";
import { addExploreRoutes } from "./routes/explore.js";
import { addJudgingRoutes } from "./routes/judging.js";
import { addOrganisingRoutes } from "./routes/organising.js";
import { addStudyRoutes } from "./routes/studies.js";
import { addTextRoutes } from "./routes/texts.js";

export interface AppOptions {
  /** What a request's Host may be, besides the proxy's. */
  names: readonly string[];
  proxy?: URL;
  onWarning?: Warn;
}

export function createApp(services: Services, { names, proxy, onWarning }: AppOptions): Hono {
  const app = new Hono();
  app.use(setPolicy, forbidCaching, refuseForeigners(names, proxy));
  app.route("/api", assembleApi(services));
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

function assembleApi(services: Services): Api {
  const { links, shelf } = services;
  const api = createApi();
  api.openAPIRegistry.registerComponent("securitySchemes", "secret", {
    type: "http",
    scheme: "bearer",
    description: "On a team's server, the `secret` in your link.",
  });
  // Before the check of links, since the description holds nothing of the corpus.
  api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "medsem", version: VERSION },
    servers: [{ url: "/api" }],
    security: links ? [{ secret: [] }] : [],
  });
  api.use(async (context, next) => {
    context.set("viewer", links?.holderOf(context.req.header("authorization")) ?? { role: "local" });
    await next();
  }, limitBody);
  api.use("/studies/:study/*", async (context, next) => {
    const name = context.req.param("study");
    requireSight(context.var.viewer, name);
    context.set("path", shelf.pathOf(name));
    context.set("study", shelf.open(name));
    await next();
  });
  for (const add of [addExploreRoutes, addTextRoutes, addStudyRoutes, addJudgingRoutes, addOrganisingRoutes])
    add(api, services);
  return api;
}
