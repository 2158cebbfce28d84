/** The API's answers, as its schemas describe them. */

import type { z } from "zod";
import type * as access from "../../src/server/schemas/access.js";
import type * as common from "../../src/server/schemas/common.js";
import type * as explore from "../../src/server/schemas/explore.js";
import type * as studies from "../../src/server/schemas/studies.js";
import type * as table from "../../src/server/schemas/table.js";
import type * as texts from "../../src/server/schemas/texts.js";
import type * as workspace from "../../src/server/schemas/workspace.js";

export type Example = z.infer<typeof common.Example>;
export type Info = z.infer<typeof explore.Info>;
export type Term = z.infer<typeof explore.Term>;
export type Completions = z.infer<typeof explore.Completions>;
export type Neighbours = z.infer<typeof explore.Neighbours>;
export type Neighbour = Neighbours["neighbours"][number];
export type Comparison = z.infer<typeof explore.Comparison>;

export type Viewer = z.infer<typeof access.Viewer>;
export type Studies = z.infer<typeof studies.Studies>;
export type Seeds = z.infer<typeof studies.Seeds>;
export type Status = z.infer<typeof studies.Status>;
export type SeedStatus = Status["seeds"][number];
export type Round = z.infer<typeof studies.Round>;
export type Verdict = z.infer<typeof studies.Verdict>;
export type Relation = z.infer<typeof studies.Relation>;
export type Accepted = z.infer<typeof studies.Accepted>;
export type JudgeLinks = z.infer<typeof access.JudgeLinks>;
export type LatestAudit = z.infer<typeof studies.LatestAudit>;
export type Audit = NonNullable<LatestAudit["audit"]>;
export type AuditItems = z.infer<typeof studies.AuditItems>;
export type Report = z.infer<typeof studies.Report>;

export type TablePage = z.infer<typeof table.TablePage>;
export type Paths = z.infer<typeof access.Paths>;
export type Contents = z.infer<typeof workspace.Contents>;
export type Job = z.infer<typeof workspace.Job>;
export type Columns = z.infer<typeof workspace.Columns>;
export type Preview = z.infer<typeof workspace.Preview>;
export type MarkedDocument = z.infer<typeof texts.MarkedDocument>;
export type Linked = z.infer<typeof texts.Linked>;
export type Marks = z.infer<typeof texts.Marks>;
export type Mark = Marks["marks"][number];
export type SearchResults = z.infer<typeof texts.SearchResults>;
export type Findings = z.infer<typeof texts.Findings>;
export type Audits = z.infer<typeof studies.Audits>;
export type Judged = z.infer<typeof studies.Judged>;
export type JudgedCandidate = Judged["judged"][number];
export type OwnVerdicts = z.infer<typeof studies.OwnVerdicts>;
export type Receipts = z.infer<typeof studies.Receipts>;
export type Seed = z.infer<typeof studies.Seed>;
export type Settings = z.infer<typeof studies.Settings>;
