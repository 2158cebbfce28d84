import { z } from "@hono/zod-openapi";
import { toCsv } from "../../formats/table/write.js";
import { MEASURE_NAMES } from "../../measures/registry.js";
import { type Api, attachment, gives, givesFile, takes } from "../api.js";
import { LIMITS } from "../limits.js";
import { QueryList, queryNumber, Text } from "../schemas/common.js";
import { Comparison, Completions, Info, Neighbours, Synonyms, Understood } from "../schemas/explore.js";

const Texts = z.array(Text).max(LIMITS.items);

const measureOptions = {
  measure: z.enum(MEASURE_NAMES).optional(),
  gamma: queryNumber(z.number().min(0).max(1)),
};

export function addExploreRoutes(api: Api): void {
  api.openapi(
    { method: "get", path: "/info", summary: "Describe the model", responses: gives(Info) },
    async (c) =>
      // The schema leaves out the paths of the model's inputs.
      c.json(Info.parse(await c.var.threads.completion.run("info", {})), 200),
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
      const { completions } = await c.var.threads.completion.run(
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
      responses: gives(Understood),
    },
    async (c) => {
      const { term, narrower } = await c.var.threads.completion.run(
        "term",
        c.req.valid("query"),
        c.req.raw.signal,
      );
      return c.json({ term, narrower }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/synonyms",
      summary: "List what else the corpus calls a term, with the evidence",
      request: { query: z.strictObject({ term: Text, top: queryNumber(z.int().min(1).max(100)) }) },
      responses: gives(Synonyms),
    },
    // The first call builds the ranker, which must not hold up the other look-ups.
    async (c) =>
      c.json(await c.var.threads.evaluation.run("synonyms", c.req.valid("query"), c.req.raw.signal), 200),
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
    async (c) =>
      c.json(await c.var.threads.queries.run("similar", c.req.valid("query"), c.req.raw.signal), 200),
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
    async (c) =>
      c.json(await c.var.threads.queries.run("compare", c.req.valid("query"), c.req.raw.signal), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/term-list",
      summary: "Write terms, with each concept's synonyms, as a CSV file that `patterns match` reads",
      request: {
        body: takes(
          z
            .strictObject({
              category: Text,
              terms: Texts.default([]),
              under: Texts.default([]).describe("Concepts that come with everything under them."),
              spellings: Texts.default([]).describe(
                "Written as they are, without the dictionary's synonyms.",
              ),
            })
            .refine(
              ({ terms, under, spellings }) => terms.length + under.length + spellings.length > 0,
              "Give a term.",
            ),
        ),
      },
      responses: givesFile("text/csv"),
    },
    async (c) => {
      const { category, terms, under, spellings } = c.req.valid("json");
      const listed = await c.var.threads.completion.run("spellings", { terms, under });
      const rows = [...new Set([...listed.spellings, ...spellings])].map((term) => [term, category]);
      return attachment(toCsv([["term", "category"], ...rows]), "text/csv");
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/dictionary-rows",
      summary: "Write a term's accepted synonyms as rows to add to the dictionary",
      request: { body: takes(z.strictObject({ term: Text, synonyms: Texts.min(1) })) },
      responses: givesFile("text/csv"),
    },
    async (c) =>
      attachment(
        toCsv((await c.var.threads.completion.run("dictionaryRows", c.req.valid("json"))).rows),
        "text/csv",
      ),
  );
}
