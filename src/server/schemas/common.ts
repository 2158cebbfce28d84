import { z } from "@hono/zod-openapi";
import { LIMITS } from "../limits.js";

export const Text = z.string().trim().min(1).max(LIMITS.term);

/** A number in a query string. An empty one is a mistake, not zero. */
export function queryNumber(schema: z.ZodNumber): z.ZodOptional<z.ZodType<number>> {
  const read = (text: unknown): unknown => (typeof text === "string" && text.trim() ? Number(text) : text);
  return z.preprocess(read, schema).optional();
}

/** A query parameter that may be repeated. */
export function queryList<Item>(item: z.ZodType<Item>): z.ZodOptional<z.ZodType<Item[]>> {
  return z.preprocess((given) => [given].flat(), z.array(item).max(LIMITS.items)).optional();
}

export const QueryList = queryList(Text);

export const Failure = z.object({ code: z.string(), message: z.string() }).openapi("Failure");

export const warnings = z
  .array(z.string())
  .describe("Notes on input that is legal, but may not be what was meant.");

export const Example = z
  .object({
    document: z.string(),
    sentence: z.string(),
    highlights: z
      .array(z.tuple([z.int(), z.int()]))
      .describe("Start and end of each match, in UTF-16 units of the sentence."),
  })
  .openapi("Example");

export const Upload = z
  .strictObject({
    name: Text.describe("Tells the format, and names the file in messages. It is never used as a path."),
    base64: z.base64().max(4 * Math.ceil(LIMITS.uploadBytes / 3)),
    encoding: Text.optional(),
  })
  .openapi("Upload");
