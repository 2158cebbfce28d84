import { z } from "@hono/zod-openapi";
import { toCsv } from "../../formats/table/write.js";
import { MEASURE_NAMES } from "../../measures/registry.js";
import { type Api, attachment, gives, givesFile, type Services, takes } from "../api.js";
import { LIMITS } from "../limits.js";
import { QueryList, queryNumber, Text } from "../schemas/common.js";
import { Comparison, Completions, Info, Neighbours, Term } from "../schemas/explore.js";

const measureOptions = {
  measure: z.enum(MEASURE_NAMES).optional(),
  gamma: queryNumber(z.number().min(0).max(1)),
};

export function addExploreRoutes(api: Api, { threads }: Services): void {
  api.openapi(
    { method: "get", path: "/info", summary: "Describe the model", responses: gives(Info) },
    async (c) =>
      // The schema leaves out the paths of the model's inputs.
      c.json(Info.parse({ ...(await threads.completion.run("info", {})), measures: MEASURE_NAMES }), 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/complete",
      summary: "List the terms that begin with some text",
      request: { query: z.strictObject({ text: Text, top: queryNumber(z.int().min(1).max(100)) }) },
      responses: gives(Completions),
    },
    async (c) => {
      const { completions } = await threads.completion.run(
        "complete",
        c.req.valid("query"),
        c.req.raw.signal,
      );
      return c.json({ completions }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/term",
      summary: "Tell how a term is understood, with near spellings if it is unknown",
      request: { query: z.strictObject({ term: Text }) },
      responses: gives(z.object({ term: Term })),
    },
    async (c) => {
      const { term } = await threads.completion.run("term", c.req.valid("query"), c.req.raw.signal);
      return c.json({ term }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/similar",
      summary: "List the terms most like one",
      request: {
        query: z.strictObject({
          term: Text,
          top: queryNumber(z.int().min(1).max(LIMITS.items)),
          types: QueryList,
          minDocuments: queryNumber(z.int().min(1)),
          ...measureOptions,
        }),
      },
      responses: gives(Neighbours),
    },
    async (c) => c.json(await threads.queries.run("similar", c.req.valid("query"), c.req.raw.signal), 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/compare",
      summary: "Score two terms, with the evidence",
      request: {
        query: z.strictObject({
          a: Text,
          b: Text,
          contexts: queryNumber(z.int().min(0).max(100)),
          examples: queryNumber(z.int().min(0).max(20)),
          ...measureOptions,
        }),
      },
      responses: gives(Comparison),
    },
    async (c) => c.json(await threads.queries.run("compare", c.req.valid("query"), c.req.raw.signal), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/term-list",
      summary: "Write terms, with each concept's synonyms, as a CSV file that `patterns match` reads",
      request: {
        body: takes(z.strictObject({ category: Text, terms: z.array(Text).min(1).max(LIMITS.items) })),
      },
      responses: givesFile("text/csv"),
    },
    async (c) => {
      const { category, terms } = c.req.valid("json");
      const { spellings } = await threads.completion.run("spellings", { terms });
      return attachment(
        toCsv([["term", "category"], ...spellings.map((term) => [term, category])]),
        "text/csv",
      );
    },
  );
}
