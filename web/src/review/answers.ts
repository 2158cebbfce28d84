/** The answers of the study routes that only the Review views read. */

import type { z } from "zod";
import type * as studies from "../../../src/server/schemas/studies.js";

export type Audits = z.infer<typeof studies.Audits>;
export type Judged = z.infer<typeof studies.Judged>;
export type JudgedCandidate = Judged["judged"][number];
export type OwnVerdicts = z.infer<typeof studies.OwnVerdicts>;
export type Receipts = z.infer<typeof studies.Receipts>;
export type Seed = z.infer<typeof studies.Seed>;
export type Settings = z.infer<typeof studies.Settings>;
