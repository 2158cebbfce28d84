import { z } from "@hono/zod-openapi";
import { DATE_ORDERS } from "../../formats/dates.js";
import { JOB_STATES } from "../../workspace/jobs.js";
import { LIMITS } from "../limits.js";
import { Failure, Text, warnings } from "./common.js";

export const InModel = z.object({ model: Text });

/** A column's name is taken as it is, spaces included. */
const Column = z.string().min(1).max(LIMITS.term);

export const Columns = z
  .strictObject({
    textColumn: z.array(Column).max(LIMITS.items),
    idColumn: Column,
    groupBy: Column,
    orderColumn: Column,
    dateColumn: Column,
    dateOrder: z.enum(DATE_ORDERS),
    keepColumns: z.array(Column).max(LIMITS.items),
  })
  .partial();

export const Job = z
  .object({
    id: z.string(),
    kind: z.enum(["build", "add", "remove"]),
    model: z.string(),
    state: z.enum(JOB_STATES),
    stage: z.string(),
    done: z.number().describe("The share of the stage that is done, from 0 to 1."),
    summary: z.string().optional(),
    warnings,
    failure: Failure.optional(),
  })
  .openapi("Job");

export const Contents = z.object({
  models: z.array(
    z.object({
      model: z.string(),
      documents: z.int().optional(),
      inputs: z.array(z.string()),
      dictionaries: z.array(z.string()),
      columns: Columns.optional().describe("Those that the model was built with."),
      studies: z.array(z.string()),
      failure: Failure.optional().describe("Why the model cannot be read."),
    }),
  ),
  otherStudies: z.array(z.string()).describe("Those whose model is not in the workspace."),
  jobs: z.array(Job),
  warnings,
});

export const UploadIds = z.array(Text).max(LIMITS.files).describe("The ids of uploads.");

export const NewDocuments = Columns.extend({
  files: UploadIds.min(1),
  encoding: Text.optional(),
  skipBad: z.boolean().optional(),
});

export const Preview = z.object({
  file: z.string(),
  format: z.string(),
  hasColumns: z.boolean().describe("False for a format such as PubMed's, which leaves nothing to choose."),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string())),
  guesses: z.object({ text: Column, id: Column, patient: Column, date: Column, order: Column }).partial(),
  warnings,
});

const Values = z.array(Text).min(1).max(LIMITS.items);

export const Removal = z
  .strictObject({ ids: Values, notes: Values, where: z.record(Column, Values) })
  .partial();
