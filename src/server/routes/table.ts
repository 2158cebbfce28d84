/** The table that a study's list gives on its model's documents. It would tell a judge what an audit hides. */

import { z } from "@hono/zod-openapi";
import { TABLE_FORMATS } from "../../formats/table/write-parts.js";
import { type Api, gives, givesFile } from "../api.js";
import { LIMITS } from "../limits.js";
import { organiserOnly } from "../rights.js";
import { queryNumber, Text } from "../schemas/common.js";
import { InStudy } from "../schemas/studies.js";
import { TableFilters, TablePage } from "../schemas/table.js";

const MEDIA_TYPES = {
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  parquet: "application/vnd.apache.parquet",
};

export function addTableRoutes(api: Api): void {
  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/table",
      summary: "Count the documents of each category, and list some that have a match (organiser)",
      middleware: organiserOnly,
      request: {
        params: InStudy,
        query: TableFilters.extend({
          category: Text.optional(),
          skip: queryNumber(z.int().min(0)),
          top: queryNumber(z.int().min(1).max(LIMITS.items)),
        }),
      },
      responses: gives(TablePage),
    },
    async (c) =>
      c.json(
        await c.var.threads.tables.run(
          "tablePage",
          { study: c.var.path, ...c.req.valid("query") },
          c.req.raw.signal,
        ),
        200,
      ),
  );

  api.openapi(
    {
      method: "get",
      path: "/studies/{study}/table/file",
      summary: "Write the whole table, as `patterns match` does (organiser)",
      middleware: organiserOnly,
      request: {
        params: InStudy,
        query: TableFilters.extend({ format: z.enum(TABLE_FORMATS), by: z.enum(["document", "mention"]) }),
      },
      responses: givesFile(...Object.values(MEDIA_TYPES)),
    },
    async (c) => {
      const query = c.req.valid("query");
      const { file } = await c.var.threads.tables.run(
        "tableFile",
        { study: c.var.path, ...query },
        c.req.raw.signal,
      );
      return new Response(file, {
        headers: { "Content-Type": MEDIA_TYPES[query.format], "Content-Disposition": "attachment" },
      });
    },
  );
}
