import { useEffect } from "preact/hooks";
import type { Contents, Job } from "../answers.js";
import { type Asked, useAnswer } from "../requests.js";

const PROGRESS_MS = 400;

export function isActive({ state }: Job): boolean {
  return state === "waiting" || state === "running";
}

/** The workspace's models and jobs. It asks often while a job runs. */
export function useContents(): Asked<Contents> {
  const asked = useAnswer<Contents>("workspace", { live: true });
  useEffect(() => {
    const timer = asked.answer?.jobs.some(isActive) ? setTimeout(asked.reload, PROGRESS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [asked.answer]);
  return asked;
}

export function modelRoute(model: string, action: string): string {
  return `workspace/models/${encodeURIComponent(model)}/${action}`;
}
