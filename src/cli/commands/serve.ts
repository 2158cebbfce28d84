import type { Command } from "commander";
import type { ServeOptions, Serving } from "../../server/serve.js";
import { defineCommand, toNumber } from "../options.js";
import { type JsonFlag, print, table, warn } from "../output.js";

export function register(program: Command): void {
  defineCommand(
    program,
    "serve [model]",
    "work in the browser: on one model, or in a workspace where the page builds them",
    "medsem serve --workspace my-work",
    "medsem serve notes.model --studies studies",
    "medsem serve notes.model --study events.study --host 127.0.0.1 --url https://medsem.example.org",
  )
    .option("--workspace <folder>", "start without a model, and keep models and studies in this folder")
    .option("--study <file>", "a study to review")
    .option("--studies <folder>", "a folder of studies, where those started in the page are kept")
    .option("--port <n>", "the port; 0 takes any that is free (default: 7411)", toNumber)
    .option("--host <address>", "listen here for a team, who each get their own secret link")
    .option("--url <address>", "with --host: where the team finds the server, behind a proxy or tunnel")
    .action(async (folder: string | undefined, flags: ServeOptions & JsonFlag) => {
      const { serve } = await import("../../server/serve.js");
      const { close, ...serving } = await serve(folder, { ...flags, onWarning: warn });
      const stopped = new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));
      print(flags, serving, render);
      await stopped;
      await close();
    });
}

function render({ url, link, links }: Omit<Serving, "close">): string[] {
  if (!links) return ["Open this secret link in your browser. Press Ctrl+C to stop.", link];
  const rows = links.judges.map(({ study, judge, link }) => [judge, study, link]);
  return [
    `Serving a team at ${url} until you press Ctrl+C. Send each person their own link, and no other.`,
    "",
    ...table(["Who", "Study", "Link"], [["(organiser)", "", links.organiser], ...rows]),
  ];
}
