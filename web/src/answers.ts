/** The API's answers, as its schemas describe them. */

import type { z } from "zod";
import type * as common from "../../src/server/schemas/common.js";
import type * as explore from "../../src/server/schemas/explore.js";

export type Example = z.infer<typeof common.Example>;
export type Info = z.infer<typeof explore.Info>;
export type Term = z.infer<typeof explore.Term>;
export type Completions = z.infer<typeof explore.Completions>;
export type Neighbours = z.infer<typeof explore.Neighbours>;
export type Neighbour = Neighbours["neighbours"][number];
export type Comparison = z.infer<typeof explore.Comparison>;
