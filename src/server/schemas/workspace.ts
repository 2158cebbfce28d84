import { z } from "@hono/zod-openapi";

export const Paths = z.object({
  shell: z.enum(["posix", "powershell"]),
  model: z.string().optional(),
  studies: z.array(z.string()),
  studyFolder: z.string().optional().describe("Where new studies are kept."),
});
