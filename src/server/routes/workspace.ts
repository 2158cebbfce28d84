/** Uploads, and the making, changing and deleting of models and studies. All of it is the organiser's. */

import { z } from "@hono/zod-openapi";
import { rememberedColumns } from "../../documents/input-record.js";
import { MedsemError } from "../../errors.js";
import { readManifest } from "../../model/manifest.js";
import { buildDemo } from "../../workspace/demo.js";
import type { Job } from "../../workspace/jobs.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type Api, gives, type Services, takes } from "../api.js";
import { LIMITS } from "../limits.js";
import { failureOf, withoutFolder } from "../refusal.js";
import { organiserOnly } from "../rights.js";
import { Text } from "../schemas/common.js";
import { InStudy } from "../schemas/studies.js";
import * as schemas from "../schemas/workspace.js";
import { limitedBody } from "../uploads.js";

export const UPLOAD_PATH = "/workspace/uploads";

const Nothing = z.strictObject({});
const NewName = z.strictObject({ name: Text });
const Started = z.object({ job: schemas.Job });

export function addWorkspaceRoutes(api: Api, { workspace: served, studies }: Services): void {
  const workspace = (): Workspace => {
    if (served) return served;
    throw new MedsemError(
      "unsupported",
      "This server has no workspace. Start it with `medsem serve --workspace FOLDER`.",
    );
  };

  api.openapi(
    {
      method: "get",
      path: "/workspace",
      summary: "List the workspace's models, their studies, and the jobs (organiser)",
      middleware: organiserOnly,
      responses: gives(schemas.Contents),
    },
    (c) => c.json({ ...listContents(workspace()), jobs: workspace().jobs.all.map(viewJob) }, 200),
  );

  api.openapi(
    {
      method: "post",
      path: UPLOAD_PATH,
      summary: "Send a file, as the request's body. It is erased once used, or after 15 minutes (organiser)",
      middleware: organiserOnly,
      request: {
        query: z.strictObject({ name: Text.describe("Tells the format, and names the file in messages.") }),
        body: { content: { "application/octet-stream": { schema: { type: "string", format: "binary" } } } },
      },
      responses: gives(z.object({ upload: z.string() })),
    },
    async (c) => {
      const { name } = c.req.valid("query");
      return c.json({ upload: await workspace().uploads.receive(name, limitedBody(c.req.raw, name)) }, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/workspace/discard",
      summary: "Erase uploads that will not be used (organiser)",
      middleware: organiserOnly,
      request: { body: takes(z.strictObject({ files: schemas.UploadIds })) },
      responses: gives(Nothing),
    },
    (c) => {
      workspace().uploads.discard(c.req.valid("json").files);
      return c.json({}, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/workspace/preview",
      summary: "Give an upload's first rows, and a guess at what its columns hold (organiser)",
      middleware: organiserOnly,
      request: { body: takes(z.strictObject({ file: Text, encoding: Text.optional() })) },
      responses: gives(schemas.Preview),
    },
    async (c) => {
      const { file, encoding } = c.req.valid("json");
      const path = workspace().uploads.pathOf(file);
      return c.json(await c.var.threads.evaluation.run("preview", { path, encoding }, c.req.raw.signal), 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/workspace/models",
      summary: "Start to build a model from uploads (organiser)",
      middleware: organiserOnly,
      request: {
        body: takes(
          schemas.NewDocuments.extend({
            name: Text,
            dictionary: schemas.UploadIds.optional(),
            language: Text.optional(),
            dictionaryEncoding: Text.optional(),
          }),
        ),
      },
      responses: gives(Started),
    },
    (c) => {
      const { name, ...options } = c.req.valid("json");
      return c.json({ job: viewJob(workspace().build(name, options)) }, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/workspace/demo",
      summary: "Start to build the demo's models (organiser)",
      middleware: organiserOnly,
      request: { body: takes(Nothing) },
      responses: gives(z.object({ jobs: z.array(schemas.Job) })),
    },
    (c) => c.json({ jobs: buildDemo(workspace()).map(viewJob) }, 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/workspace/jobs/{job}/cancel",
      summary: "Stop a job if it has not ended, and take it off the list (organiser)",
      middleware: organiserOnly,
      request: { params: z.object({ job: Text }), body: takes(Nothing) },
      responses: gives(Started),
    },
    async (c) => c.json({ job: viewJob(await workspace().jobs.cancel(c.req.valid("param").job)) }, 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/workspace/models/{model}/add",
      summary: "Start to add uploads to a model (organiser)",
      middleware: organiserOnly,
      request: { params: schemas.InModel, body: takes(schemas.NewDocuments) },
      responses: gives(Started),
    },
    (c) => c.json({ job: viewJob(workspace().add(c.req.valid("param").model, c.req.valid("json"))) }, 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/workspace/models/{model}/remove",
      summary: "Start to remove documents, or single notes of groups (organiser)",
      middleware: organiserOnly,
      request: {
        params: schemas.InModel,
        body: takes(schemas.Removal),
      },
      responses: gives(Started),
    },
    (c) => {
      const removal = c.req.valid("json");
      return c.json({ job: viewJob(workspace().remove(c.req.valid("param").model, removal)) }, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/workspace/models/{model}/rename",
      summary: "Rename a model. Its studies follow it (organiser)",
      middleware: organiserOnly,
      request: { params: schemas.InModel, body: takes(NewName) },
      responses: gives(Nothing),
    },
    async (c) => {
      await workspace().rename(c.req.valid("param").model, c.req.valid("json").name);
      return c.json({}, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/workspace/models/{model}/delete",
      summary: "Delete a model and its studies, which must all be named (organiser)",
      middleware: organiserOnly,
      request: {
        params: schemas.InModel,
        body: takes(z.strictObject({ studies: z.array(Text).max(LIMITS.items) })),
      },
      responses: gives(Nothing),
    },
    async (c) => {
      await workspace().delete(c.req.valid("param").model, c.req.valid("json").studies);
      return c.json({}, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/rename",
      summary: "Rename a study of the server's folder. Its judges' links stay good (organiser)",
      middleware: organiserOnly,
      request: { params: InStudy, body: takes(NewName) },
      responses: gives(Nothing),
    },
    async (c) => {
      await studies.rename(c.req.valid("param").study, c.req.valid("json").name);
      return c.json({}, 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/studies/{study}/delete",
      summary: "Delete a study of the server's folder, with its verdicts (organiser)",
      middleware: organiserOnly,
      request: { params: InStudy, body: takes(Nothing) },
      responses: gives(Nothing),
    },
    async (c) => {
      await studies.delete(c.req.valid("param").study);
      return c.json({}, 200);
    },
  );
}

function viewJob({ error, warnings, ...job }: Job): z.infer<typeof schemas.Job> {
  return { ...job, warnings: warnings.map(withoutFolder), failure: error && failureOf(error) };
}

function listContents(workspace: Workspace): Omit<z.infer<typeof schemas.Contents>, "jobs"> {
  const warnings = new Set<string>();
  const studiesOf = (model: string | undefined): string[] =>
    workspace.studiesOf(model, (message) => warnings.add(withoutFolder(message))).map(([name]) => name);
  const models = workspace.models.map((model) => {
    const listed = { model, studies: studiesOf(model) };
    try {
      const { documents, inputs, dictionaries } = readManifest(workspace.folderOf(model));
      const remembered = rememberedColumns(inputs);
      const columns = remembered && { ...remembered, textColumn: [remembered.textColumn ?? []].flat() };
      return { ...listed, documents, inputs: inputs.map(({ file }) => file), dictionaries, columns };
    } catch (error) {
      return { ...listed, inputs: [], dictionaries: [], failure: failureOf(error as Error) };
    }
  });
  return { models, otherStudies: studiesOf(undefined), warnings: [...warnings] };
}
