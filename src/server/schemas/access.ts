import { z } from "@hono/zod-openapi";

export const Viewer = z.object({
  role: z.enum(["local", "organiser", "judge"]),
  study: z.string().optional(),
  judge: z.string().optional(),
  canStart: z.boolean(),
  hasWorkspace: z.boolean().describe("Whether this viewer can build and choose models."),
});

export const JudgeLinks = z.object({ links: z.array(z.object({ judge: z.string(), link: z.string() })) });

export const Paths = z.object({
  shell: z.enum(["posix", "powershell"]),
  model: z.string().optional(),
  studies: z.array(z.string()),
  folder: z.string().optional().describe("Where new studies are kept, and a workspace's models."),
});
